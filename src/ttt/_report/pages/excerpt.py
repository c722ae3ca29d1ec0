"""A recorded strategy, or as much of it as fits, in the form that `static/record.js` reads.

An entry is a board whose free cells are letters: w, d or l for what that move is worth to the
engine under perfect play, or u if that was not worked out. Capitals are the moves it may take.

    XlllDllll      it takes the centre, the only move that draws
    XUuuOuuuX!0    it takes 1, or fails as fault 0 says
    XLllDllll~2    it takes 1 or 4, with the weights in chances 2
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from ttt import engine
from ttt._model.strategy import Answer, Strategy, pack, unpack
from ttt._model.text import one_line
from ttt._verifying.replaying import fault_in

MAX_BYTES = 1_500_000
_MAX_FAULTS = 100
_FAULT_VERBS = {"crash": "crashes", "illegal": "plays an illegal move"}


class Excerpt(NamedTuple):
    side: str
    entries: str
    faults: list[str]
    chances: list[str]
    kept: int
    depth: int | None  # in a part, the most marks on a board that is sure to be kept


def _depth_that_fits(strategy: Strategy) -> int | None:
    room = MAX_BYTES // (strategy.game.cells + len(f"!{_MAX_FAULTS} "))
    if len(strategy) <= room:
        return None
    by_marks, depth = Counter(map(int.bit_count, strategy.packed)), 0
    while (room := room - by_marks[depth]) >= 0:
        depth += 1
    return depth - 1


def _worth(board: str, cell: int, strategy: Strategy) -> str:
    score = engine.score(engine.play(board, cell), strategy.game)
    return "w" if score < 0 else "l" if score > 0 else "d"


def _gist(detail: str) -> str:
    """An error without the frames of its traceback."""
    lines = (line for line in detail.splitlines() if not line.startswith((" ", "Traceback")))
    return one_line(" ".join(lines), 160)


def _weights(board: str, answer: Answer, faulty: bool) -> str | None:
    """The chance of each legal move and then of a fault, unless they are equal or unknown."""
    if not answer.chances:
        return None
    pairs = zip(answer.cells, answer.chances, strict=True)
    chances = [chance for cell, chance in pairs if board[cell] == "."]
    if faulty:
        chances.append(Fraction(1) - sum(chances))
    return " ".join(f"{float(p):.2g}" for p in chances) if len(set(chances)) > 1 else None


def excerpt(strategy: Strategy, along: Iterable[str] = (), playable: bool = False) -> Excerpt:
    """The boards `along` a game are kept at any depth. To be `playable` adds values and chances."""
    depth, wanted = _depth_that_fits(strategy), set(map(pack, along))
    entries, faults, chances = [], dict[str, int](), dict[str, int]()
    for position, answer in strategy.packed.items():
        if depth is not None and position.bit_count() > depth and position not in wanted:
            continue
        board = unpack(position, strategy.game.cells)
        letters = list(board.replace(".", "u"))
        for cell in engine.free_cells(board) if playable else ():
            letters[cell] = _worth(board, cell, strategy)
        for cell in answer.cells:
            letters[cell] = letters[cell].upper()
        if fault := fault_in(answer, board):
            text = f"{_FAULT_VERBS[fault[0]]}."
            if len(faults) < _MAX_FAULTS:
                text += f" {_gist(fault[1])}"
            letters.append(f"!{faults.setdefault(text, len(faults))}")
        if playable and (weights := _weights(board, answer, bool(fault))):
            letters.append(f"~{chances.setdefault(weights, len(chances))}")
        entries.append("".join(letters))
    return Excerpt(strategy.side, " ".join(entries), [*faults], [*chances], len(entries), depth)
