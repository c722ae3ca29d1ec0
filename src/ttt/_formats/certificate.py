"""The certificate file. Its reader is in `ttt.certificate`, which must run when copied out."""

import re
from collections.abc import Iterator
from pathlib import Path

from ttt import certificate
from ttt._formats.files import decode, explaining_os_errors
from ttt._model.errors import BadInput
from ttt._model.game import Game

FORMAT = 1
FILE_NAME = "certificate.txt"
_ITEMS = {2: " {}-{}", 3: " {},{}>{}"}


def certificate_text(proof: certificate.Certificate) -> Iterator[str]:
    game = Game(*proof.game)
    rows = re.compile(f".{{1,{game.width}}}").findall
    yield f"ttt-certificate {FORMAT} {game}\n"
    yield f"{proof.value} from {'/'.join(rows(proof.start))}\n"
    for side, (move, number) in proof.openings.items():
        yield f"{side} {'' if move is None else move}>{number}\n"
    for number, node in proof.nodes.items():
        items = "".join(_ITEMS[len(item)].format(*item) for item in node.items)
        yield f"{number} {'/'.join(rows(node.pattern))} {node.reason}{items}\n"


def is_certificate(path: Path) -> bool:
    with explaining_os_errors("read", path), path.open("rb") as file:
        return bool(re.search(r"(?im)^\s*ttt-certificate", decode(file.read(4096))))


def read_certificate(path: Path) -> certificate.Certificate:
    try:
        return certificate.read(path)
    except certificate.Unreadable as error:
        raise BadInput(f"Cannot read {path}: {error}. Correct it, or write it again.") from None
