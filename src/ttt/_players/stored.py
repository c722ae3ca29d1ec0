"""Engines that play what a file says: a strategy, a certificate, or a file from `ttt learn`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ttt import certificate, checker
from ttt._formats.certificate import is_certificate
from ttt._formats.files import decode
from ttt._formats.learned import read_learned
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._players.certified import CertifiedPlayer
from ttt._players.learner.player import Learner


def load(file: str) -> tuple[Callable[[str, str], Any], Game, str]:
    """The move function, its game, and the sides that it can play."""
    path = Path(file)
    try:
        with path.open("rb") as stream:
            head = decode(stream.read(4096)).lstrip()
    except OSError as error:
        raise BadInput(f"{error.strerror}. Check its permissions.") from None
    if head.startswith("{"):
        learner = Learner.from_learned(read_learned(path))
        return learner.move, learner.game, "XO"
    if not is_certificate(path) and "ttt-strategy" not in head.lower():
        raise BadInput(
            "it is no .py, .js, strategy, certificate or learned file. "
            "Run a program in another language with --cmd."
        )
    try:
        stored = certificate.read(path) if is_certificate(path) else checker.read(path)
        if stored.start.strip("."):
            raise BadInput(f"it plays only from {stored.start}. Use ttt check on it.")
        if isinstance(stored, certificate.Certificate):
            certificate.check(stored)
            return CertifiedPlayer(stored).move, Game(*stored.game), certificate.sides(stored)
    except (checker.Unreadable, certificate.Unreadable, certificate.Rejected) as error:
        raise BadInput(str(error)) from None
    game = Game(stored.width, stored.height, stored.k)
    return lambda board, player: set(stored.moves.get(board, ())), game, stored.side
