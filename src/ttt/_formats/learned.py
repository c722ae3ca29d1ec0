"""The learned file: JSON with a checksum. Reading it runs no code."""

import hashlib
import json
import re
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ttt._formats.files import read_json, write_file
from ttt._model.errors import BadInput
from ttt._model.game import Game, parse_game
from ttt.engine import free_cells

KIND = "ttt-learner"
FORMAT = 1
MAX_MB = 16
MAX_CELLS = 12  # exact odds walk nearly every position, and 4x4 has 87 times as many as 4x3

_AboveZero = Annotated[int, msgspec.Meta(gt=0)]


class _Version(msgspec.Struct):
    format: _AboveZero


class PatternCounts(msgspec.Struct, rename="upper"):
    """For each side, how often each board occurred in the games that it won."""

    x: dict[str, _AboveZero]
    o: dict[str, _AboveZero]


class Learned(msgspec.Struct):
    game: str
    games: int  # how many it was trained on
    seed: int
    patterns: PatternCounts
    struck: dict[str, list[int]]  # by board, the cells that it was taught to avoid

    def __post_init__(self) -> None:
        game = _game_to_learn(self.game)
        for board in (*self.patterns.x, *self.patterns.o, *self.struck):
            if len(board) != game.cells or board.strip("XO."):
                raise ValueError(f"{board[:40]!r} is no board of {game}")
        for board, cells in self.struck.items():
            if not set(cells) < set(free_cells(board)):
                raise ValueError(f"the moves struck on {board} must be some of its free cells")


def _game_to_learn(name: str) -> Game:
    try:
        game = parse_game(name)
    except BadInput:
        game = None
    if game is None or game.cells > MAX_CELLS:
        raise ValueError(f"{name[:40]!r} is no game that ttt learns")
    return game


def _checksum(document: dict[str, Any]) -> str:
    """Of the values and not their layout, so that a reformatted file still opens."""
    content = {key: value for key, value in document.items() if key != "sha256"}
    text = json.dumps(content, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def is_learned_file(head: str) -> bool:
    return bool(re.match(rf'\s*\{{\s*"kind"\s*:\s*"{KIND}"', head))


def write_learned(path: Path, learned: Learned) -> None:
    document = {"kind": KIND, "format": FORMAT, **msgspec.to_builtins(learned)}
    text = json.dumps({**document, "sha256": _checksum(document)}, indent=0)
    write_file(path, text + "\n", is_learned_file)


def read_learned(path: Path) -> Learned:
    document = read_json(path, MAX_MB)
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise BadInput(f"{path} is JSON, but not from ttt learn. Give a file that ttt learn wrote.")
    try:
        version = msgspec.convert(document, _Version).format
        if version > FORMAT:
            raise BadInput(
                f"{path} has format {version}, newer than the {FORMAT} that this ttt reads. "
                "Upgrade ttt."
            )
        learned = msgspec.convert(document, Learned)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _damaged(path, str(error)) from None
    if document.get("sha256") != _checksum(document):
        raise _damaged(path, "its checksum does not match its content")
    return learned


def _damaged(path: Path, cause: str) -> BadInput:
    return BadInput(f"{path} is damaged: {cause}. Write it again with ttt learn.")
