"""A recorded strategy, or as much of it as fits, in the form that `static/record.js` reads.

An entry is a board whose free cells are letters: w, d or l for what that move is worth to the
engine under perfect play, or u if that was not worked out. Capitals are the moves it may take.

    XlllDllll      it takes the centre, the only move that draws
    XUuuOuuuX!0    it takes 1, or fails as fault 0 says
    XLllDllll~2    it takes 1 or 4, with the weights in chances 2

An engine that remembers also has `exceptions`: the games in which it does only a part of what the
board's entry allows. "0 4 8": [2, -1] is that after those moves it takes 2, or fails.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from ttt import engine
from ttt._boards import boards_along
from ttt._checks.game_log import fault_in
from ttt._model.game import Game
from ttt._model.results import Side
from ttt._model.strategy import Answer, Strategy, pack, unpack
from ttt._report.failures import without_frames
from ttt._report.words import FAULT_VERBS

MAX_BYTES = 1_500_000
MAX_GAMES = 30_000  # of an engine that remembers
_MAX_FAULTS = 100
_FAULT = -1


class Excerpt(NamedTuple):
    side: str
    entries: str  # separated by spaces
    faults: list[str]
    chances: list[str]
    kept: int  # the number of entries
    depth: int | None  # in a part, the most marks on a board that is sure to be kept


def record_for_a_page(
    side: Side, along: Iterable[str] = (), playable: bool = False
) -> dict[str, Any] | None:
    """None if it has no record, or too many games to tell apart."""
    if side.strategy is None or len(side.games) > MAX_GAMES:
        return None
    part = excerpt(side.strategy, along, playable)
    return {**part._asdict(), "exceptions": _exceptions(side, side.strategy)}


def _exceptions(side: Side, strategy: Strategy) -> dict[str, list[int]]:
    played: dict[tuple[str, str], set[int]] = {}  # by the board, and the game that led there
    for start, moves in side.games:
        set_up = [start] if "X" in start else []
        for ply, board in enumerate(boards_along(start, moves)):
            if board in strategy:
                history = " ".join(map(str, [*set_up, *moves[:ply]]))
                reply = moves[ply] if ply < len(moves) else _FAULT
                played.setdefault((board, history), set()).add(reply)
    return {
        history: sorted(replies)
        for (board, history), replies in sorted(played.items())
        if len(replies) < len(strategy[board].cells) + bool(strategy[board].fault)
    }


def excerpt(strategy: Strategy, along: Iterable[str] = (), playable: bool = False) -> Excerpt:
    """The boards `along` a game are kept at any depth. To be `playable` adds values and chances."""
    depth = _depth_that_fits(strategy)
    always_kept = set(map(pack, along))
    entries = []
    faults: dict[str, int] = {}
    chances: dict[str, int] = {}
    for position, answer in strategy.packed.items():
        if depth is not None and _marks_in(position) > depth and position not in always_kept:
            continue
        board = unpack(position, strategy.game.cells)
        entry = _letters(board, answer, strategy.game, playable)
        if fault := fault_in(answer, board):
            kind, detail, _ = fault
            text = f"{FAULT_VERBS[kind]}."
            if len(faults) < _MAX_FAULTS:
                text += f" {without_frames(detail)}"
            entry += f"!{_number_of(text, faults)}"
        if playable and (weights := _weights(board, answer, may_fail=bool(fault))):
            entry += f"~{_number_of(weights, chances)}"
        entries.append(entry)
    return Excerpt(
        strategy.side, " ".join(entries), list(faults), list(chances), len(entries), depth
    )


def _marks_in(position: int) -> int:
    """In a packed board, each mark sets one bit."""
    return position.bit_count()


def _number_of(text: str, numbered: dict[str, int]) -> int:
    """A text that was not seen before gets the next number."""
    return numbered.setdefault(text, len(numbered))


def _depth_that_fits(strategy: Strategy) -> int | None:
    """None if the whole strategy fits."""
    bytes_for_an_entry = strategy.game.cells + len(f"!{_MAX_FAULTS} ")
    room = MAX_BYTES // bytes_for_an_entry
    boards_by_marks = Counter(map(_marks_in, strategy.packed))
    for marks in sorted(boards_by_marks):
        room -= boards_by_marks[marks]
        if room < 0:
            return marks - 1
    return None


def _letters(board: str, answer: Answer, game: Game, with_values: bool) -> str:
    letters = list(board.replace(".", "u"))
    if with_values:
        for cell in engine.free_cells(board):
            letters[cell] = _worth(board, cell, game)
    for cell in answer.cells:
        letters[cell] = letters[cell].upper()
    return "".join(letters)


def _worth(board: str, cell: int, game: Game) -> str:
    opponents_score = engine.score(engine.play(board, cell), game)
    if opponents_score == 0:
        return "d"
    return "w" if opponents_score < 0 else "l"


def _weights(board: str, answer: Answer, may_fail: bool) -> str | None:
    """The chance of each legal move and then of a fault, unless they are equal or unknown."""
    if not answer.chances:
        return None
    pairs = zip(answer.cells, answer.chances, strict=True)
    chances = [chance for cell, chance in pairs if board[cell] == "."]
    if may_fail:
        chances.append(Fraction(1) - sum(chances))
    if len(set(chances)) <= 1:
        return None
    return " ".join(f"{float(chance):.2g}" for chance in chances)
