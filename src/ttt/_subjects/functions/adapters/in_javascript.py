"""An adapter in JavaScript."""

import json
from collections.abc import Iterator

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
    if plan.probe_reads is None and plan.call.form == "board":
        lines += ["", f"const cellsOf = (state) => {_flattened(plan.call.shape)};"]
    elif plan.probe_reads is None:
        lines.append(_CELL_IN)
    return "\n".join(lines).strip() + "\n"


def _preamble(plan: Plan) -> Iterator[str]:
    if plan.call.shape.startswith("dict"):
        yield f"const KEYS = {json.dumps(plan.keys())};"
    if plan.probe_reads is None and plan.call.form != "board":
        names = [",".join(n) if isinstance(n, tuple) else n for n in plan.names_of_cells()]
        yield f"const NAMES = {json.dumps(names)}; // of the cells, in its answer"
    if plan.owner:  # probes share one, since building it may be slow
        is_a_probe = plan.probe_reads is not None
        built = f'built("{plan.owner}")' if is_a_probe else f"new engine.{plan.owner}()"
        yield f"const bot = {built};"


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
    for name, _, role in (setting.partition("=") for setting in plan.call.set):
        holder, _, last = plan.path_to(name).rpartition(".")
        keeps = "state = " if role == "board" else ""
        yield f'{keeps}assign({holder}, "{last}", {_value(role)});'
    if plan.call.form == "board" and plan.probe_reads is None:
        yield "const before = cellsOf(state);"
    arguments = [
        *map(_value, plan.call.args),
        *([json.dumps(plan.options)] if plan.options else []),
    ]
    call = f"{plan.path_to(plan.call.function)}({', '.join(arguments)})"
    yield f"const result = await finished({call});"
    if plan.probe_reads is not None:
        yield f"return [result, state, [{', '.join(map(plan.path_to, plan.probe_reads))}]];"
    else:
        yield from _answer(plan)


def _value(role: str) -> str:
    return _ROLES.get(role) or json.dumps(value_of(role))


def _answer(plan: Plan) -> Iterator[str]:
    start, *keys = plan.call.place
    whole = {"return": "result", "board": "state"}.get(start) or plan.path_to(start)
    answer = whole
    for key in keys:
        parts = [f"{answer}?.[{json.dumps(each)}]" for each in key.split("+")]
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
