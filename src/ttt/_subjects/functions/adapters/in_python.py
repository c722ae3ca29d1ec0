"""An adapter in Python."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from keyword import iskeyword

from ttt._subjects.functions.adapters.plan import Plan
from ttt._subjects.functions.calls import DEFAULT, ROW_SHAPES, value_of

_ROLES = {
    "board": "state",
    "game": "game",
    "me": "me",
    "other": "other",
    "is-x": 'player == "X"',
    "is-o": 'player == "O"',
    "empties": 'board.count(".")',
    "filled": 'len(board) - board.count(".")',
    "inf": 'float("inf")',
    "-inf": 'float("-inf")',
    "free": '[cell for cell, mark in enumerate(board) if mark == "."]',
}
_NUMBERED = {"index": "cell", "index1": "cell + 1", "digit": "str(cell)", "digit1": "str(cell + 1)"}
_SHAPES = {
    "flat": "cells",
    "rows": "rows",
    "string": '"".join(map(str, cells))',
    "tuple": "tuple(cells)",
    "tuple-rows": "tuple(map(tuple, rows))",
    "string-rows": '["".join(map(str, row)) for row in rows]',
    "numpy": "numpy.array(rows)",
    "numpy-flat": "numpy.array(cells)",
}
_PART = """

def part(whole, name):
    return whole[name] if isinstance(whole, dict) else getattr(whole, name)"""


def adapter(plan: Plan) -> str:
    keyword = "async def" if plan.function.is_async else "def"
    body = [*_board(plan), *_call(plan)]
    lines = [*_preamble(plan), "", "", f"{keyword} move(board, player):", *_indented(body)]
    if not plan.is_a_probe:
        lines += _helpers(plan)
    return "\n".join(lines).strip() + "\n"


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _path(steps: Sequence[str]) -> str:
    """Code that follows the steps. A name that Python could not spell is passed as text."""
    code, *names = steps
    for name in names:
        is_plain = name.isidentifier() and not iskeyword(name)
        code = f"{code}.{name}" if is_plain else f"getattr({code}, {name!r})"
    return code


def _preamble(plan: Plan) -> Iterator[str]:
    if plan.call.shape.startswith("numpy"):
        yield "import numpy\n"
    if plan.call.shape.startswith("dict"):
        yield f"KEYS = {plan.keys()!r}"
    if not plan.is_a_probe and plan.call.form != "board":
        yield f"NAMES = {plan.names_of_cells()!r}  # of the cells, in its answer"
    if plan.function.for_the_class:
        yield "bots = {}  # one for each side"
    elif plan.owner:  # probes share one, since building it may be slow
        new = f"{_path(plan.steps_to(plan.owner))}()"
        yield f"bot = built({plan.owner!r})" if plan.is_a_probe else f"bot = {new}"


def _board(plan: Plan) -> Iterator[str]:
    call, width = plan.call, plan.game.width
    as_x, as_o = (call.own_and_other(side) for side in "XO")
    marks = f'{as_x!r} if player == "X" else {as_o!r}' if as_x != as_o else repr(as_x)
    yield f"me, other = {marks}"
    empty = _NUMBERED.get(call.empty) or repr(value_of(call.empty))
    yield "cells = ["
    yield f'    me if mark == player else other if mark != "." else {empty}'
    yield "    for cell, mark in enumerate(board)"
    yield "]"
    if call.shape in ROW_SHAPES:
        yield f"rows = [cells[first : first + {width}] for first in range(0, len(cells), {width})]"
    if call.shape == "keypad":
        yield f"state = [{call.empty_cell(-1)!r}, *cells]"
    elif call.shape in _SHAPES:
        yield f"state = {_SHAPES[call.shape]}"
    elif call.is_sparse:
        yield "state = {key: cell for key, cell in zip(KEYS, cells) if cell is not None}"
    else:
        yield "state = dict(zip(KEYS, cells))"


def _call(plan: Plan) -> Iterator[str]:
    if count := plan.function.for_the_class:
        values = ", ".join(map(_value, plan.call.args[:count]))
        yield "if player not in bots:"
        yield f"    bots[player] = {_path(['engine', plan.owner])}({values})"
        yield "bot = bots[player]"
    for (*holder, last), role in plan.settings():
        keeps = "state = " if role == "board" else ""
        yield f"{keeps}assign({_path(holder)}, {last!r}, {_value(role)})"
    if plan.call.form == "board" and not plan.is_a_probe:
        yield "before = cells_of(state)"
    waits = "await " if plan.function.is_async else ""
    function = _path(plan.steps_to(plan.call.function))
    yield f"result = {waits}{function}({', '.join(_arguments(plan))})"
    if plan.probe_reads is not None:
        places = map(plan.steps_to, plan.probe_reads)
        values = ", ".join(f"getattr({_path(holder)}, {last!r}, None)" for *holder, last in places)
        yield f"return [result, state, [{values}]]"
    else:
        yield from _answer(plan)


def _value(role: str) -> str:
    return _ROLES.get(role) or repr(value_of(role))


def _arguments(plan: Plan) -> Iterator[str]:
    """After one that is left to its default, the rest must go by keyword."""
    options, by_keyword = dict(plan.options), False
    first = plan.function.for_the_class
    for parameter, role in zip_longest(plan.function.parameters[first:], plan.call.args[first:]):
        by_keyword |= role in (DEFAULT, None) or bool(parameter and parameter.by_keyword)
        if role not in (DEFAULT, None):
            options.pop(parameter.name if parameter else "", None)
            yield f"{parameter.name}={_value(role)}" if parameter and by_keyword else _value(role)
    if options:
        yield f"**{options!r}"


def _answer(plan: Plan) -> Iterator[str]:
    start, *keys = plan.call.place
    whole = {"return": "result", "board": "state"}.get(start) or _path(plan.steps_to(start))
    answer = whole
    for key in keys:
        parts = [
            f"{answer}[{int(name)}]" if name.isdecimal() else f"part({answer}, {name!r})"
            for name in key.split("+")
        ]
        answer = parts[0] if len(parts) == 1 else f"({', '.join(parts)})"
    yield "try:"
    if plan.call.form == "board":
        yield f"    after = cells_of({answer})"
        yield "    (cell,) = [cell for cell in range(len(board)) if after[cell] != before[cell]]"
        yield "    if after[cell] in (me, str(me)):"
        yield "        return cell"
    elif plan.call.form.startswith("cells"):
        yield f"    return {{cell_in(each) for each in {answer}}}"
    else:
        yield f"    return cell_in({answer})"
    yield "except (AttributeError, LookupError, TypeError, ValueError):"
    yield "    pass"
    yield f'return str({whole}) + " (as {plan.call.form})"  # no cell, so this move is illegal'


def _helpers(plan: Plan) -> Iterator[str]:
    yield "\n"
    if plan.call.form == "board":
        yield "def cells_of(state):"
        yield f"    return {_flattened(plan.call.shape)}"
    else:
        is_a_pair = isinstance(plan.names_of_cells()[0], tuple)
        yield "def cell_in(answer):"
        yield "    if isinstance(answer, set | frozenset):  # it may play any of these"
        yield "        return set(map(cell_in, answer))"
        yield f"    return NAMES.index({'tuple(map(str, answer))' if is_a_pair else 'str(answer)'})"
    if not all(name.isdecimal() for key in plan.call.place[1:] for name in key.split("+")):
        yield _PART


def _flattened(shape: str) -> str:
    if shape.startswith("dict"):
        return "[state.get(key) for key in KEYS]"
    if shape in ROW_SHAPES:
        return "[cell for row in state for cell in row]"
    return "list(state[1:])" if shape == "keypad" else "list(state)"
