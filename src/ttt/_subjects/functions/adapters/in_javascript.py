"""An adapter in JavaScript."""

import json
from collections.abc import Iterator, Sequence

from ttt._subjects.functions.adapters.plan import Plan
from ttt._subjects.functions.calls import DEFAULT, ROW_SHAPES, value_of

_ROLES = {
    "board": "state",
    "game": "game",
    "me": "me",
    "other": "other",
    "is-x": 'player === "X"',
    "is-o": 'player === "O"',
    "empties": "free.length",
    "filled": "board.length - free.length",
    "inf": "Infinity",
    "-inf": "-Infinity",
    "free": "free",
    DEFAULT: "undefined",
}
_NUMBERED = {
    "index": "cell",
    "index1": "cell + 1",
    "digit": "String(cell)",
    "digit1": "String(cell + 1)",
}
_CELL_IN = """
function cellIn(answer) {
  if (answer instanceof Set) return new Set([...answer].map(cellIn)); // it may play any of these
  return NAMES.indexOf(String(answer));
}"""


def adapter(plan: Plan) -> str:
    body = [f"  {line}" for line in (*_board(plan), *_call(plan))]
    lines = [*_preamble(plan), "", "async function move(board, player) {", *body, "}"]
    if not plan.is_a_probe:
        cells_of = f"\nconst cellsOf = (state) => {_flattened(plan.call.shape)};"
        lines.append(cells_of if plan.call.form == "board" else _CELL_IN)
    return "\n".join(lines).strip() + "\n"


def _path(steps: Sequence[str]) -> str:
    """Code that follows the steps. A name that is no identifier is passed as text."""
    start, *names = steps
    return start + "".join(
        f".{name}" if name.isidentifier() else f"[{json.dumps(name)}]" for name in names
    )


def _preamble(plan: Plan) -> Iterator[str]:
    if plan.call.shape.startswith("dict"):
        yield f"const KEYS = {json.dumps(plan.keys())};"
    if not plan.is_a_probe and plan.call.form != "board":
        names = [",".join(n) if isinstance(n, tuple) else n for n in plan.names_of_cells()]
        yield f"const NAMES = {json.dumps(names)}; // of the cells, in its answer"
    if plan.owner:  # probes share one, since building it may be slow
        shared, new = f"built({json.dumps(plan.owner)})", _path(plan.steps_to(plan.owner))
        yield f"const bot = {shared};" if plan.is_a_probe else f"const bot = new {new}();"


def _board(plan: Plan) -> Iterator[str]:
    call, width = plan.call, plan.game.width
    as_x, as_o = (json.dumps(call.own_and_other(side)) for side in "XO")
    marks = f'player === "X" ? {as_x} : {as_o}' if as_x != as_o else as_x
    yield f"const [me, other] = {marks};"
    empty = _NUMBERED.get(call.empty) or json.dumps(value_of(call.empty))
    yield "const cells = [...board].map((mark, cell) => {"
    yield f'  if (mark === ".") return {empty};'
    yield "  return mark === player ? me : other;"
    yield "});"
    if call.is_sparse:
        yield "for (const cell in cells) if (cells[cell] === null) delete cells[cell];"
    if plan.uses("empties", "filled", "free"):
        yield 'const free = [...cells.keys()].filter((cell) => board[cell] === ".");'
    if call.shape in ROW_SHAPES:
        firsts = list(range(0, plan.game.cells, width))
        yield f"const rows = {firsts}.map((first) => cells.slice(first, first + {width}));"
    yield f"let state = {_state(plan)};"


def _state(plan: Plan) -> str:
    shape = plan.call.shape
    if shape.startswith("dict"):
        return "Object.fromEntries(cells.flatMap((mark, cell) => [[KEYS[cell], mark]]))"
    if shape == "keypad":
        return f"[{json.dumps(plan.call.empty_cell(-1))}, ...cells]"
    if shape.startswith("string"):
        return 'cells.join("")' if shape == "string" else 'rows.map((row) => row.join(""))'
    return "rows" if shape in ROW_SHAPES else "cells"


def _call(plan: Plan) -> Iterator[str]:
    for (*holder, last), role in plan.settings():
        keeps = "state = " if role == "board" else ""
        yield f"{keeps}assign({_path(holder)}, {json.dumps(last)}, {_value(role)});"
    if plan.call.form == "board" and not plan.is_a_probe:
        yield "const before = cellsOf(state);"
    arguments = [
        *map(_value, plan.call.args),
        *([json.dumps(plan.options)] if plan.options else []),
    ]
    call = f"{_path(plan.steps_to(plan.call.function))}({', '.join(arguments)})"
    yield f"const result = await finished({call});"
    if plan.probe_reads is not None:
        values = ", ".join(_path(plan.steps_to(name)) for name in plan.probe_reads)
        yield f"return [result, state, [{values}]];"
    else:
        yield from _answer(plan)


def _value(role: str) -> str:
    return _ROLES.get(role) or json.dumps(value_of(role))


def _answer(plan: Plan) -> Iterator[str]:
    start, *keys = plan.call.place
    whole = {"return": "result", "board": "state"}.get(start) or _path(plan.steps_to(start))
    answer = whole
    for key in keys:
        names = [int(name) if name.isdecimal() else name for name in key.split("+")]
        parts = [f"{answer}?.[{json.dumps(name)}]" for name in names]
        answer = parts[0] if len(parts) == 1 else f"[{', '.join(parts)}]"
    if plan.call.form == "board":
        yield f"const after = cellsOf({answer} ?? []);"
        yield "const changed = [...before.keys()].filter((cell) => after[cell] !== before[cell]);"
        yield "const isItsMove = changed.length === 1 && String(after[changed]) === String(me);"
        yield "const cell = isItsMove ? changed[0] : -1;"
    elif plan.call.form.startswith("cells"):
        yield f"const cell = Array.isArray({answer}) ? cellIn(new Set({answer})) : -1;"
    else:
        yield f"const cell = cellIn({answer});"
    yield "// Where it names no cell, the move is illegal."
    yield f"return cell === -1 ? `${{JSON.stringify({whole})}} (as {plan.call.form})` : cell;"


def _flattened(shape: str) -> str:
    if shape.startswith("dict"):
        return "KEYS.map((key) => state[key])"
    if shape in ROW_SHAPES:
        return "Array.from(state).flatMap((row) => Array.from(row))"
    return "Array.from(state).slice(1)" if shape == "keypad" else "Array.from(state)"
