"""Every call of a function that is worth a probe, those with the best clues first."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any

from ttt._subjects.functions.calls import NUMBERED, SHAPES, Call, Given, token
from ttt._subjects.functions.guessing import names
from ttt._subjects.functions.guessing.clues import Clues
from ttt._subjects.functions.guessing.roles import Arguments, Costs, argument_lists, costs

MAX_COST = 3
Marks = tuple[str, str]
EMPTY_TEXTS = (" ", "", "-", "_", ".", "*", "#", "?", "E", "e")
_USUAL_SHAPES = ("flat", "rows", "string", "tuple", "keypad", "dict")
_PYTHON_SHAPES = ("tuple", "numpy", "dict-pairs", "dict-text")


def candidate_calls(clues: Clues, given: Given, options: Mapping[str, Any]) -> Iterator[list[Call]]:
    """The calls that cost 0, then those that cost 1, and so on."""
    boards = list(_boards(clues, given))
    all_arguments = list(_arguments(clues, given, options))
    seen: set[Call] = set()
    for total in range(MAX_COST + 1):
        calls = dict.fromkeys(
            board._replace(args=call.args, set=_fitting(clues, given, board, call.set))
            for call in all_arguments
            for cost, board in boards
            if call.cost + cost == total and (given.args or _suits(clues, board, call.args))
        )
        yield [call for call in calls if call not in seen]
        seen.update(calls)


def _suits(clues: Clues, board: Call, args: tuple[str, ...]) -> bool:
    """Whether the marks are of the kind that the parameters which get them ask for."""
    kind = "text" if isinstance(board.own_and_other("X")[0], str) else "number"
    roles = zip(clues.function.parameters, args, strict=False)
    return all(each.takes in ("", kind) for each, role in roles if role in ("me", "other"))


def _fitting(clues: Clues, given: Given, board: Call, settings: Sequence[str]) -> tuple[str, ...]:
    """The settings, without any that would put a mark in a variable that holds something else."""

    def fits(setting: str) -> bool:
        name, _, role = setting.partition("=")
        if role not in ("me", "other") or setting in given.set:
            return True
        return token(clues.data.get(name)) in ("null", '""', *board.marks)

    return tuple(filter(fits, settings))


def _boards(clues: Clues, given: Given) -> Iterator[tuple[int, Call]]:
    """Each way to write the board, with its cost, as a call that has no arguments yet."""
    shapes = _shapes(clues) if given.board is None else costs([given.board])
    empties = _empties(clues) if given.empty is None else costs([given.empty])
    pairs = _mark_pairs(clues) if given.marks is None else {given.marks: 0}
    named = clues.named_marks()
    is_all_given = None not in (given.board, given.empty, given.marks)
    for marks, empty, shape in product(pairs, empties, shapes):
        if not is_all_given and not _go_together(shape, empty, marks):
            continue
        # Where a constant names the engine's mark, the other is no candidate however it plays.
        own_marks = named[:1] if named and set(named) == set(marks) else marks
        for plays in [given.plays] if given.plays else ["both", *own_marks]:
            if plays in ("both", *marks):
                call = Call(clues.function.name, shape, empty, marks, plays, args=())
                yield shapes[shape] + empties[empty] + pairs[marks], call


@cache
def _go_together(shape: str, empty: str, marks: Marks) -> bool:
    if empty in marks or (empty.startswith("index") and marks[0] == "1"):
        return False
    cells = Call("", shape, empty, marks, "both", ()).cells("XO.", "X")
    if shape.startswith("string"):
        return all(isinstance(cell, str) and len(cell) == 1 for cell in cells)
    mark, _, blank = cells
    is_mixed = empty in NUMBERED or isinstance(mark, str) != isinstance(blank, str)
    return not (shape.startswith("numpy") and is_mixed and blank is not None)


def _shapes(clues: Clues) -> Costs:
    outline = clues.outline
    found = costs([*clues.boards_with_named_cells(), *_USUAL_SHAPES], SHAPES)
    if outline.is_javascript:
        return {name: cost for name, cost in found.items() if not name.startswith(_PYTHON_SHAPES)}
    if "numpy" in outline.source:
        return found | costs(["numpy", "numpy-flat"])
    has_numpy_method = any(
        n in names.NUMPY_METHOD for n in outline.named_behind(clues.function.name)
    )
    if not has_numpy_method and not re.search(r"\.(any|all|sum|T)\b|\[\w+, ?\w+\]", outline.source):
        del found["numpy"], found["numpy-flat"]
    return found


def _empties(clues: Clues) -> Costs:
    seen = sorted(clues.empty_cells | clues.named_empty_cells())
    written = [token(text) for text in EMPTY_TEXTS if text in clues.outline.strings]
    written += ["null", "0"]
    return costs(seen or written, [*written, '" "', '""', ".", *NUMBERED, "-1"])


def _mark_pairs(clues: Clues) -> dict[Marks, int]:
    letters = clues.outline.letters
    pairs = {
        ("X", "O"): 0 if letters & set("XO") or not letters else 2,
        ("x", "o"): 0 if letters & set("xo") else 2,
        ("1", "-1"): 1 if letters else 0,
        ("1", "2"): 1 if letters else 0,
        ("1", "0"): 2,
        ("X", '"0"'): 2,
        ("true", "false"): 2,
    }
    own_pairs: list[Marks] = []
    for written in filter(None, [*clues.written_pairs(), clues.named_marks()]):
        in_usual_order = next((p for p in [*pairs, *own_pairs] if set(p) == set(written)), written)
        own_pairs.append(in_usual_order)
    others = {pair: cost + 1 if own_pairs else cost for pair, cost in pairs.items()}
    return others | dict.fromkeys(own_pairs, 0)


def _arguments(clues: Clues, given: Given, options: Mapping[str, Any]) -> Iterator[Arguments]:
    calls = argument_lists(clues, options)
    if given.args is not None:
        needs_a_global = "board" not in given.args and not given.set
        fitting = [call.set for call in calls if _sets_the_board(call.set) == needs_a_global]
        calls = [Arguments(0, given.args, settings) for settings in dict.fromkeys(fitting or [()])]
    already_set = tuple(setting.partition("=")[0] + "=" for setting in given.set)
    for call in calls:
        inferred = [setting for setting in call.set if not setting.startswith(already_set)]
        yield call._replace(set=(*inferred, *given.set))


def _sets_the_board(settings: tuple[str, ...]) -> bool:
    return any(setting.endswith("=board") for setting in settings)
