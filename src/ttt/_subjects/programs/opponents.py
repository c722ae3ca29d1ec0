"""Finds who answers the person's moves: the program, with which mark, or a second person."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ttt._subjects.programs.places import FirstMoves
from ttt._subjects.programs.reading import CELLS, Reading
from ttt._subjects.programs.runs import Route, Runner
from ttt._subjects.programs.screen import Flooded, Frame, Seen

# A first and a second move for each opening. A program seldom replies on the edges 5 and 7.
_TWO_MOVES = [(first, 5 if first == 7 else 7) for first in (1, 3, 5, 7, 0, 2, 4, 6, 8)]


class Opponent(NamedTuple):
    """With both fields empty, nobody was seen to answer."""

    mark: str | None = None  # the program's
    is_a_person: bool = False
    reading: Reading | None = None  # for a game with that person, if their mark is plain


class _SecondMove(NamedTuple):
    mark: str | None = None  # that its own cell got, if the move was plainly taken
    others: frozenset[str] = frozenset()  # the symbols that came to the other cells with it


def find_opponent(runner: Runner, route: Route, first_moves: FirstMoves) -> Opponent:
    """A game is for two people only if no opening gets a reply, and each takes a second mark."""
    likely, reading = _likely_marks(first_moves), first_moves.reading
    if len(likely) == 1:
        return Opponent(likely[0])
    second_marks = set()
    for move in _second_moves(runner, route, reading):
        if move.mark == reading.persons and len(move.others) == 1:
            return Opponent(min(move.others))
        second_marks.add(None if move.others else move.mark)
    if likely:
        return Opponent(likely[0])
    is_one_sided = reading.view.shows_whose_mark and reading.persons in second_marks
    is_a_person = not (None in second_marks or is_one_sided or _shows_a_reply(first_moves))
    marks = second_marks if reading.view.shows_whose_mark else {"theirs"}
    if is_a_person and len(marks) == 1:
        return Opponent(None, True, reading.with_programs_mark(str(marks.pop())))
    return Opponent(is_a_person=is_a_person)


def _likely_marks(first_moves: FirstMoves) -> list[str]:
    """The program's mark is on most boards, and never on more than its opening and its reply."""
    boards, persons = first_moves.after, first_moves.reading.persons
    boards_with = Counter(symbol for frame in boards for symbol in dict.fromkeys(frame))
    return [
        symbol
        for symbol, count in boards_with.most_common()
        if symbol != persons and count > len(boards) / 2
        if all(frame.count(symbol) <= 2 for frame in boards)
        if not _may_be_a_cells_number(symbol, boards, persons)
    ]


def _may_be_a_cells_number(symbol: str, boards: Sequence[Frame], persons: str) -> bool:
    """A number is only ever on one cell, and is gone when the person takes that."""
    places = {cell for frame in boards for cell in CELLS if frame[cell] == symbol}
    return len(places) == 1 and any(frame[min(places)] == persons for frame in boards)


def _shows_a_reply(first_moves: FirstMoves) -> bool:
    """Whether any cell that the person has not taken differs between two of the boards."""
    columns = zip(*first_moves.before, *first_moves.after, strict=True)
    return any(len(set(symbols) - {first_moves.reading.persons}) > 1 for symbols in columns)


def _second_moves(runner: Runner, route: Route, reading: Reading) -> Iterator[_SecondMove]:
    for first, second in _TWO_MOVES:
        before = after = None
        with suppress(Flooded), runner.follow(route, reading.keypad) as run:
            before = _board_with(first, reading, reading.press(run, first))
            after = _board_with(first, reading, reading.press(run, second))
        if before and after and before[second] != after[second]:
            changed = [cell for cell in CELLS if cell != second and before[cell] != after[cell]]
            yield _SecondMove(after[second], frozenset(after[cell] for cell in changed))
        else:
            yield _SecondMove()


def _board_with(cell: int, reading: Reading, seen: Sequence[Seen]) -> Frame | None:
    """The last one with the person's mark there. None if a reply may have been prevented."""
    if any(each.state == "crashed" or each.excuse for each in seen):
        return None
    boards = [frame for frame in reading.frames(seen) if frame[cell] == reading.persons]
    return boards[-1] if boards else None
