"""Finds the move in what a call left behind.

An answer is written `FORM@PLACE`. The place starts at `return`, `board` (the argument, afterwards)
or a global's name, and goes on by `:KEY`; `:row+col` takes two keys as a pair.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from ttt._guessing.reading import FORMS, SPARSE, Reading
from ttt._model.game import Game
from ttt._model.strategy import Answer
from ttt._running.protocol import Outcome, Value
from ttt._running.runners import answer_from, shown

_MAX_MEMBERS = 6  # anything larger is no move with its score


def _parts_of(answer: str) -> tuple[str, str, list[str]]:
    """The form, where the place starts, and the keys."""
    form, _, place = answer.partition("@")
    start, *keys = (place or "return").split(":")
    return form, start, keys


def globals_read_by(answer: str) -> set[str]:
    _form, start, _keys = _parts_of(answer)
    return {start} - {"return", "board"}


def _starts(outcome: Outcome) -> dict[str, Value]:
    return {"return": outcome.value, "board": outcome.board, **outcome.read}


def _members(value: Value) -> dict[str, Value]:
    if isinstance(value, list):
        return {str(index): item for index, item in enumerate(value)}
    if isinstance(value, dict):
        return {str(key): item for key, item in value.get("dict", ())}
    return {}


def _number(value: Value) -> int | None:
    if isinstance(value, str) and value.isascii() and value.isdigit():
        return int(value)
    return value if type(value) is int else None


def _key_order(key: Value) -> tuple[int, ...]:
    key = key.get("tuple") if isinstance(key, dict) else key
    return tuple(_number(part) or 0 for part in (key if isinstance(key, list) else [key]))


def _cells_left_out(pairs: list[Any], reading: Reading, game: Game) -> list[Any]:
    """The key and the empty value of each cell that a sparse dict lacks."""
    blank: Any = reading.with_every_cell().build_board("." * game.cells, "X", game)
    played = {_key_order(key) for key, _item in pairs}
    return [(key, empty) for key, empty in blank["dict"] if _key_order(key) not in played]


def _cells_of_board(value: Value, reading: Reading, game: Game) -> list[Any]:
    if reading.keys:
        return [_members(value).get(key) for key in reading.keys]
    if isinstance(value, dict):
        pairs = value.get("dict", [])
        if reading.board.startswith(SPARSE + "dict"):
            pairs = pairs + _cells_left_out(pairs, reading, game)
        pairs = sorted(pairs, key=lambda pair: _key_order(pair[0]))
        return [item for _key, item in pairs]
    cells = list(value) if isinstance(value, str | list) else []
    if all(isinstance(row, list) or (isinstance(row, str) and len(row) > 2) for row in cells):
        cells = [cell for row in cells for cell in row]
    return cells[1:] if reading.board == "keypad" else cells


def _changed_cell(value: Value, reading: Reading, board: str, side: str, game: Game) -> int | None:
    before, after = reading.cells(board, side), _cells_of_board(value, reading, game)
    if len(after) != len(before):
        return None
    own, _other = reading.own_and_other(side)
    if reading.board.startswith("string"):
        before, own = list(map(str, before)), str(own)
    changed = [cell for cell in range(len(before)) if before[cell] != after[cell]]
    return changed[0] if len(changed) == 1 and after[changed[0]] == own else None


def spoils_the_board(
    outcome: Outcome, reading: Reading, board: str, side: str, cell: int, game: Game
) -> bool:
    """Whether a mark came or went on the board that it was given, beside its own move."""
    before, after = reading.cells(board, side), _cells_of_board(outcome.board, reading, game)
    marks = reading.own_and_other(side)
    return len(after) == len(before) and any(
        old != new and (old in marks or new in marks)
        for place, (old, new) in enumerate(zip(before, after, strict=True))
        if place != cell
    )


def _cell(value: Value, form: str, game: Game) -> int | None:
    first = 1 if form.endswith("1") else 0
    if form.startswith("cell"):
        number = _number(value)
        return None if number is None else number - first
    if not isinstance(value, list) or len(value) != 2:
        return None
    row, column = map(_number, value if form.startswith("row") else reversed(value))
    if row is None or column is None:
        return None
    row, column = row - first, column - first
    is_on_the_board = 0 <= row < game.height and 0 <= column < game.width
    return row * game.width + column if is_on_the_board else None


def cells_in(
    outcome: Outcome, reading: Reading, board: str, side: str, game: Game
) -> list[int | None]:
    form, start, keys = _parts_of(reading.answer)
    value = _starts(outcome).get(start)
    for key in keys:
        members = _members(value)
        value = [members.get(each) for each in key.split("+")] if "+" in key else members.get(key)
    if form == "board":
        return [_changed_cell(value, reading, board, side, game)]
    if reading.keys:
        return [reading.keys.index(value) if value in reading.keys and form == "cell" else None]
    if form.startswith("cells"):
        return [_cell(item, form, game) for item in value] if isinstance(value, list) else []
    if isinstance(value, dict) and "set" in value:
        return [_cell(item, form, game) for item in value["set"]]
    return [_cell(value, form, game)]


def read_answer(outcome: Outcome, reading: Reading, board: str, side: str, game: Game) -> Answer:
    _form, start, _keys = _parts_of(reading.answer)
    said = f"{shown(_starts(outcome).get(start))} (as {reading.answer})"
    return answer_from(cells_in(outcome, reading, board, side, game), said, game)


def _places(value: Value, place: str, depth: int) -> Iterator[str]:
    yield place
    members = _members(value)
    if depth == 0 or len(members) > _MAX_MEMBERS:
        return
    for key, item in members.items():
        yield from _places(item, f"{place}:{key}", depth - 1)
    if isinstance(value, dict) or len(members) > 2:
        numbers = [key for key, item in members.items() if _number(item) is not None]
        yield from (f"{place}:{first}+{second}" for first, second in combinations(numbers, 2))


def possible_answers(outcome: Outcome) -> Iterator[str]:
    """Every way that this outcome might hold a move, the plainest first."""
    for start, value in _starts(outcome).items():
        if start == "board":
            yield "board@board"
        elif value is not None:
            for place in _places(value, start, depth=2):
                yield from (form if place == "return" else f"{form}@{place}" for form in FORMS)
