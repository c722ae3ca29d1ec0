"""Finds the move in what a call left behind.

An answer is written `FORM@PLACE`. The place starts at `return`, `board` (the argument, afterwards)
or a global's name, and goes on by `:KEY`; `:row+col` takes two keys as a pair.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from ttt._guessing.reading import FORMS, Reading
from ttt._model.game import Game
from ttt._model.strategy import Answer
from ttt._running.runners import answer_from, shown


def form_and_path(answer: str) -> tuple[str, list[str]]:
    form, _, place = answer.partition("@")
    return form, (place or "return").split(":")


def _members(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        return {str(index): item for index, item in enumerate(value)}
    return (
        {str(key): item for key, item in value.get("dict", ())} if isinstance(value, dict) else {}
    )


def _roots(reply: Mapping[str, Any]) -> dict[str, Any]:
    return {"return": reply.get("value"), "board": reply.get("board"), **reply.get("read", {})}


def _follow(value: Any, path: Sequence[str]) -> Any:
    for step in path:
        found = [_members(value).get(key) for key in step.split("+")]
        value = found if found[1:] else found[0]
    return value


def _number(value: Any) -> int | None:
    if isinstance(value, str) and value.isascii() and value.isdigit():
        return int(value)
    return value if type(value) is int else None


def _flattened(value: Any) -> list[Any]:
    if isinstance(value, dict) and "dict" in value:
        return [item for _, item in sorted(value["dict"], key=lambda pair: _key_order(pair[0]))]
    if isinstance(value, str):
        return list(value)
    if not isinstance(value, list):
        return []
    nested = all(isinstance(row, list) or (isinstance(row, str) and row[2:]) for row in value)
    return [cell for row in value for cell in row] if nested else value


def _key_order(key: Any) -> list[int]:
    return [_number(part) or 0 for part in (key if isinstance(key, list) else [key])]


def _changed_cell(value: Any, reading: Reading, board: str, side: str) -> int | None:
    before, after = reading.cells(board, side), _flattened(value)[reading.board == "keypad" :]
    if reading.keys:
        after = [_members(value).get(key) for key in reading.keys]
    if len(after) != len(before):
        return None
    own = reading.own_and_other(side)[0]
    if reading.board.startswith("string"):
        before, own = list(map(str, before)), str(own)
    changed = [cell for cell in range(len(before)) if before[cell] != after[cell]]
    return changed[0] if len(changed) == 1 and after[changed[0]] == own else None


def _cell(value: Any, form: str, game: Game) -> int | None:
    base = form.endswith("1")
    if form.startswith("cell"):
        number = _number(value)
        return None if number is None else number - base
    if not isinstance(value, list) or len(value) != 2:
        return None
    row, column = map(_number, value if form.startswith("row") else value[::-1])
    if row is None or column is None:
        return None
    on_board = 0 <= row - base < game.height and 0 <= column - base < game.width
    return (row - base) * game.width + column - base if on_board else None


def cells_in(
    reply: Mapping[str, Any], answer: str, reading: Reading, board: str, side: str, game: Game
) -> list[int | None]:
    form, path = form_and_path(answer)
    value = _follow(_roots(reply).get(path[0]), path[1:])
    if form == "board":
        return [_changed_cell(value, reading, board, side)]
    if reading.keys:
        return [reading.keys.index(value) if value in reading.keys and form == "cell" else None]
    if form.startswith("cells"):
        return [_cell(item, form, game) for item in value] if isinstance(value, list) else []
    several = isinstance(value, dict) and "set" in value
    return [_cell(item, form, game) for item in (value["set"] if several else [value])]


def read_answer(
    reply: Mapping[str, Any], reading: Reading, board: str, side: str, game: Game
) -> Answer:
    cells = cells_in(reply, reading.answer, reading, board, side, game)
    if cells and all(cell is not None and 0 <= cell < game.cells for cell in cells):
        return answer_from(cells, "", game)
    root = form_and_path(reading.answer)[1][0]
    return answer_from(cells, f"{shown(_roots(reply).get(root))} (as {reading.answer})", game)


def _places(value: Any, place: str, depth: int) -> Iterator[str]:
    yield place
    members = _members(value)
    if depth and len(members) <= 6:
        for key, item in members.items():
            yield from _places(item, f"{place}:{key}", depth - 1)
        numbers = [key for key, item in members.items() if _number(item) is not None]
        if isinstance(value, dict) or len(members) > 2:
            yield from (f"{place}:{a}+{b}" for a, b in combinations(numbers, 2))


def possible_answers(reply: Mapping[str, Any]) -> Iterator[str]:
    """Every way that this reply might hold a move, the plainest first."""
    for root, value in _roots(reply).items():
        if root == "board":
            yield "board@board"
        elif value is not None:
            for place in _places(value, root, 2):
                yield from (form if place == "return" else f"{form}@{place}" for form in FORMS)
