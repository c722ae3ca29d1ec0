"""Finds where the move may be, in all that a probe has left behind."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

from ttt._model.game import Game
from ttt._subjects.functions.calls import FORMS, Call
from ttt._subjects.runtimes.protocol import Value

Outcome = Mapping[str, Value]  # by place: `return`, `board`, and each global that was read
_MAX_MEMBERS = 6  # anything larger is no move with its score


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


def _cells_of_board(value: Value, call: Call) -> list[Any]:
    if call.named_keys:
        return [_members(value).get(key) for key in call.named_keys]
    if isinstance(value, dict):
        pairs = value.get("dict", [])
        pairs = sorted(pairs, key=lambda pair: _key_order(pair[0]))
        return [item for _key, item in pairs]
    cells = list(value) if isinstance(value, str | list) else []
    if all(isinstance(row, list) or (isinstance(row, str) and len(row) > 2) for row in cells):
        cells = [cell for row in cells for cell in row]
    return cells[1:] if call.board == "keypad" else cells


def _changed_cell(value: Value, call: Call, board: str, side: str) -> int | None:
    before, after = call.cells(board, side), _cells_of_board(value, call)
    if len(after) != len(before):
        return None
    own, _other = call.own_and_other(side)
    if call.board.startswith("string"):
        before, own = list(map(str, before)), str(own)
    changed = [cell for cell in range(len(before)) if before[cell] != after[cell]]
    return changed[0] if len(changed) == 1 and after[changed[0]] == own else None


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


def cells_in(outcome: Outcome, call: Call, board: str, side: str, game: Game) -> list[int | None]:
    form, (start, *keys) = call.form, call.place
    value = outcome.get(start)
    for key in keys:
        members = _members(value)
        value = [members.get(each) for each in key.split("+")] if "+" in key else members.get(key)
    if form == "board":
        return [_changed_cell(value, call, board, side)]
    if names := call.named_keys:
        return [names.index(value) if value in names and form == "cell" else None]
    if form.startswith("cells"):
        return [_cell(item, form, game) for item in value] if isinstance(value, list) else []
    if isinstance(value, dict) and "set" in value:
        return [_cell(item, form, game) for item in value["set"]]
    return [_cell(value, form, game)]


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
    for start, value in outcome.items():
        if start == "board":
            yield "board@board"
        elif value is not None:
            for place in _places(value, start, depth=2):
                yield from (form if place == "return" else f"{form}@{place}" for form in FORMS)
