"""The learned file: versioned JSON with a checksum. Reading it runs no code."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ttt._errors import BadInput
from ttt._files import claim_file, read_json, read_text, write_file
from ttt._game import Game, parse_game
from ttt._learning.player import Learner
from ttt._learning.training import check_size
from ttt.engine import free_cells

KIND, FORMAT = "ttt-learner", 1
MAX_MB = 16


def _is_ours(head: str) -> bool:
    return bool(re.match(rf'\s*\{{\s*"kind"\s*:\s*"{KIND}"', head))


def checksum(document: dict[str, Any]) -> str:
    """Of the values and not their layout, so that a reformatted file still opens."""
    content = {key: value for key, value in document.items() if key != "sha256"}
    text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def claim(path: Path) -> None:
    claim_file(path, _is_ours)


@contextmanager
def restored_if_interrupted(path: Path) -> Iterator[None]:
    """The new file is verified where it is saved, so the earlier one is held until that ends."""
    earlier = read_text(path, MAX_MB) if path.exists() else None
    try:
        yield
    except KeyboardInterrupt:
        if earlier is not None:
            write_file(path, earlier, _is_ours)
        raise


def save_learner(path: Path, learner: Learner, games: int, seed: int) -> None:
    document = {
        "kind": KIND,
        "format": FORMAT,
        "game": str(learner.game),
        "games": games,
        "seed": seed,
        "patterns": {
            side: dict(sorted(patterns.counts.items()))
            for side, patterns in learner.patterns.items()
        },
        "struck": {board: sorted(cells) for board, cells in sorted(learner.struck.items())},
    }
    text = json.dumps(document | {"sha256": checksum(document)}, indent=0)
    write_file(path, text + "\n", _is_ours)


def _damaged(path: Path, cause: str) -> BadInput:
    return BadInput(f"{path} is damaged: {cause}. Write it again with ttt learn.")


def load_learner(path: Path) -> Learner:
    document = read_json(path, MAX_MB)
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise BadInput(f"{path} is JSON, but not from ttt learn. Give a file that ttt learn wrote.")
    version = document.get("format")
    if type(version) is not int or version < 1:
        raise _damaged(path, "it has no format number")
    if version > FORMAT:
        raise BadInput(
            f"{path} has format {version}, newer than the {FORMAT} that this ttt reads. "
            "Upgrade ttt."
        )
    learner = _learner_in(path, document)
    if document.get("sha256") != checksum(document):
        raise _damaged(path, "its checksum does not match its content")
    return learner


def _learner_in(path: Path, document: dict[str, Any]) -> Learner:
    match document:
        case {
            "game": str(name),
            "patterns": {"X": dict(as_x), "O": dict(as_o)},
            "struck": dict(struck),
        }:
            game = _game_named(path, name)
        case _:
            raise _damaged(path, "it lacks its game, its patterns or its struck moves")
    is_board = re.compile(f"[XO.]{{{game.cells}}}").fullmatch
    for board in (*as_x, *as_o, *struck):
        if not is_board(board):
            raise _damaged(path, f"{board[:40]!r} is no board of {game}")
    for board, count in (*as_x.items(), *as_o.items()):
        if type(count) is not int or count < 1:
            raise _damaged(path, f"the count of {board} is not a whole number above 0")
    for board, cells in struck.items():
        are_cells = isinstance(cells, list) and all(type(cell) is int for cell in cells)
        if not are_cells or not set(cells) < set(free_cells(board)):
            raise _damaged(path, f"the moves struck on {board} must be some of its free cells")
    return Learner(game, {"X": as_x, "O": as_o}, struck)


def _game_named(path: Path, name: str) -> Game:
    try:
        game = parse_game(name)
        check_size(game, games=0)
    except BadInput:
        raise _damaged(path, f"{name[:40]!r} is no game that ttt learns") from None
    return game
