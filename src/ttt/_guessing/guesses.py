"""Every reading of a function worth a probe, each with a cost: the lower, the better the clues."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, product
from typing import Any

from ttt._guessing.clues import BOARD, MARK, OTHER, OWN, Clues, Function, words
from ttt._guessing.reading import NUMBERED, SHAPES, Reading, token

MAX_COST = 3
_MAX_ARGUMENT_LISTS = 16
_CELL = re.compile(r"[ijxyrce]|idx|index|id|cell|square|spot|row|col(umn)?|move|event")
_FLAGS = ("true", "false", "is-x", "is-o")
Costed = list[tuple[int, Any]]


def _depths(clues: Clues, function: Function, name: str) -> Costed:
    if re.search(rf"\b{name}\s*\+\s*1", function.source) or (
        re.search(r"depth\s*\+\s*1", clues.code_behind(function))
        and not re.search(rf"\b{name}\s*-\s*1", function.source)
        and not re.search("max|limit", words(name))
    ):
        return [(0, "0"), (1, "filled")]
    return [(0, str(clues.game.cells)), (0, "empties"), (1, "0")]


def _mark_roles(function: Function, position: int) -> Costed:
    said = words(function.parameters[position].name)
    rival_named = any(OWN.search(words(each.name)) for each in function.parameters)
    is_other = OTHER.search(said) or (rival_named and not OWN.search(said))
    rest = ["default"] if function.parameters[position].optional else _FLAGS
    return [(0, "other" if is_other else "me"), *((1, role) for role in rest)]


def _roles(clues: Clues, function: Function, position: int) -> Costed:
    parameter, cells = function.parameters[position], str(clues.game.cells)
    said, passed = words(parameter.name), clues.constants_passed(function, position)
    is_flag = re.search(r"maxi|mini|^is |^(max|min)( player| turn)?$", said) and "depth" not in said
    is_mark = any(each.search(said) for each in (MARK, OWN, OTHER)) and not re.search(
        "depth|num|count", said
    )
    tested = clues.compared_with(function, position)
    counts = said.startswith("turn") and tested and clues.literals & set("XOxo")
    if is_mark and not is_flag and not counts:
        return _mark_roles(function, position)
    if (
        re.search(r"depth|level|ply|plies|^d$", said)
        and not (passed or (tested and "level" in said))
        and not parameter.optional
    ):
        return _depths(clues, function, parameter.name)
    # Readings that cost the same are rivals: if they play differently, none is chosen.
    rules: list[tuple[object, Sequence[str]]] = [
        (said == "game", ["game"]),
        (parameter.optional, passed or ["default"]),
        (is_flag, _FLAGS),
        (said in ("alpha", "a", "beta", "b"), ["-inf" if said[:1] == "a" else "inf"]),
        (passed, passed),
        (re.search("avail|free|legal|moves|options", said) and not tested, ["free"]),
        (tested, [*tested, *(["filled"] if counts else []), cells]),
    ]
    if _CELL.fullmatch(said) and not parameter.optional:
        return []  # it is told where to play, so it makes the person's move
    if roles := next((roles for applies, roles in rules if applies), None):
        return [(0, role) for role in roles]
    return [(0, "me"), *((1, role) for role in ("other", cells, "0", "true", "filled"))]


def _argument_lists(clues: Clues, function: Function, options: Mapping[str, Any]) -> Costed:
    """Each entry is the arguments and the globals to set."""
    parameters, boards = function.parameters, clues.boards_for(function)
    named = [n for n, each in enumerate(parameters) if BOARD.search(words(each.name))]
    unnamed = [n for n, each in enumerate(parameters) if not each.optional][:2]
    unnamed = [n for n in unnamed if not (boards and _CELL.fullmatch(words(parameters[n].name)))]
    settings, found = clues.settings_for(function), []
    homes: list[tuple[int, int, tuple[str, ...]]] = [(0, n, ()) for n in named[:1]] or [
        (int(n > 0 or bool(boards)), n, ()) for n in unnamed
    ]
    homes += [(cost + 1, n, (f"{board}=board",)) for cost, n, _ in homes for board in boards[:1]]
    homes += [(2 if named else 0, -1, (f"{board}=board",)) for board in boards[:3]]
    for cost, home, board_setting in homes:
        choices = [
            [(0, "board")] if n == home
            else [(0, token(options[each.name]))] if each.name in options
            else _roles(clues, function, n)
            for n, each in enumerate(parameters)
        ]  # fmt: skip
        for picked in islice(product(*choices), 200):
            args = [role for _, role in picked]
            while args[-1:] == ["default"]:
                args.pop()
            total = cost + sum(each for each, _ in picked)
            found.append((total, (tuple(args), board_setting + settings)))
    return sorted(found, key=lambda costed: costed[0])[:_MAX_ARGUMENT_LISTS]


def _marks(clues: Clues, function: Function, given: Mapping[str, Any]) -> Costed:
    """Each entry is the two marks and which of them the engine plays."""
    named = clues.named_marks(function)
    pairs = [(0, given["marks"])] if "marks" in given else list(clues.mark_pairs())
    if named and "marks" not in given:
        usual = [pair for _, pair in pairs if set(pair) == set(named)]
        pairs = [(0, (usual or [named])[0]), *((cost + 1, pair) for cost, pair in pairs)]
    found = []
    for cost, pair in pairs:
        # Where a constant names the engine's mark, the other one is no candidate however it plays.
        own = [named[0]] if named and set(named) == set(pair) else pair
        for plays in [given["plays"]] if "plays" in given else ("both", *own):
            if plays in ("both", *pair):
                found.append((cost, (pair, plays)))
    return found


def _shapes(clues: Clues, javascript: bool) -> Costed:
    numpy = 0 if "numpy" in clues.source else None
    usual = ("flat", "rows", "string", "tuple", "keypad", "dict")
    costs: dict[str, int | None] = {shape: int(shape not in usual) for shape in SHAPES}
    costs |= {"numpy": numpy, "numpy-flat": numpy}
    if numpy is None and re.search(
        r"\.(flatten|reshape|diagonal|ravel|shape|any\(|all\(|sum\(|T\b)|\[\w+, ?\w+\]",
        clues.source,
    ):
        costs |= {"numpy": 1, "numpy-flat": 1}
    costs |= dict.fromkeys(clues.own_keys(), 0)
    absent = r"tuple|numpy|dict-(pairs|text)" if javascript else "$^"
    return [
        (c, shape) for shape, c in costs.items() if c is not None and not re.match(absent, shape)
    ]


@cache
def _coherent(shape: str, empty: str, marks: tuple[str, str]) -> bool:
    if empty in marks or (empty.startswith("index") and marks[0] == "1"):
        return False
    cells = Reading("", shape, empty, marks, "both", ()).cells("XO.", "X")
    if shape.startswith("string"):
        return all(isinstance(cell, str) and len(cell) == 1 for cell in cells)
    mixed = empty in NUMBERED or isinstance(cells[0], str) != isinstance(cells[2], str)
    return not (shape.startswith("numpy") and mixed and cells[2] is not None)


def _calls(
    clues: Clues, function: Function, given: Mapping[str, Any], options: Mapping[str, Any]
) -> Costed:
    calls, own_settings = _argument_lists(clues, function, options), given.get("set", ())
    if "args" in given:
        as_global = "board" not in given["args"] and not own_settings
        settings = [s for _, (_, s) in calls if any(e.endswith("=board") for e in s) == as_global]
        calls = [(0, (given["args"], each)) for each in dict.fromkeys(settings or [()])]
    overridden = tuple(setting.partition("=")[0] + "=" for setting in own_settings)
    return [
        (
            cost,
            (
                args,
                (*(each for each in inferred if not each.startswith(overridden)), *own_settings),
            ),
        )
        for cost, (args, inferred) in calls
    ]


def guesses(
    clues: Clues,
    function: Function,
    given: Mapping[str, Any],
    options: Mapping[str, Any],
    javascript: bool,
) -> Iterator[list[Reading]]:
    """The readings that cost 0, then those that cost 1, and so on."""
    shapes = [(0, given["board"])] if "board" in given else _shapes(clues, javascript)
    empties = [(0, given["empty"])] if "empty" in given else list(clues.empties())
    boards = [
        (shape[0] + empty[0] + marks[0], (shape[1], empty[1], *marks[1]))
        for shape, empty, marks in product(shapes, empties, _marks(clues, function, given))
        if {"board", "empty", "marks"} <= given.keys() or _coherent(shape[1], empty[1], marks[1][0])
    ]
    calls, seen = _calls(clues, function, given, options), set[Reading]()
    for total in range(MAX_COST + 1):
        readings = dict.fromkeys(
            Reading._make((function.name, *board, *call, "cell"))
            for call_cost, call in calls
            for board_cost, board in boards
            if call_cost + board_cost == total
        )
        yield [reading for reading in readings if reading not in seen]
        seen.update(readings)
