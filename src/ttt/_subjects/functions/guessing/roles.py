"""What each parameter might be for. A role is one item of `--args`.

Every suggestion has a cost: the lower, the better the clues for it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product
from typing import Any, NamedTuple

from ttt._subjects.functions.calls import DEFAULT, token
from ttt._subjects.functions.guessing import names
from ttt._subjects.functions.guessing.clues import Clues
from ttt._subjects.functions.guessing.trial import WILD_COST
from ttt._subjects.runtimes.protocol import Parameter

Costs = dict[str, int]
_FLAGS = ("true", "false", "is-x", "is-o")
_MAX_COMBINATIONS, _MAX_ARGUMENT_LISTS = 200, 16


class Arguments(NamedTuple):
    cost: int
    args: tuple[str, ...]
    set: tuple[str, ...]


def costs(likely: Iterable[str], less_likely: Iterable[str] = ()) -> Costs:
    found = dict.fromkeys(likely, 0)
    return found | {each: 1 for each in less_likely if each not in found}


def argument_lists(clues: Clues, options: Mapping[str, Any]) -> list[Arguments]:
    roles = [
        costs([token(options[each.name])]) if each.name in options else _roles(clues, position)
        for position, each in enumerate(clues.function.parameters)
    ]
    settings, found = tuple(clues.settings()), []
    for board_cost, board_position, board_setting in _places_for_the_board(clues):
        choices = list(roles)
        if board_position is not None:
            choices[board_position] = costs(["board"])
        for picked in islice(product(*(each.items() for each in choices)), _MAX_COMBINATIONS):
            args = [role for role, _cost in picked]
            while args and args[-1] == DEFAULT:
                args.pop()
            cost = board_cost + sum(cost for _role, cost in picked)
            found.append(Arguments(cost, tuple(args), board_setting + settings))
    return sorted(found, key=lambda each: each.cost)[:_MAX_ARGUMENT_LISTS]


def _places_for_the_board(clues: Clues) -> Iterator[tuple[int, int | None, tuple[str, ...]]]:
    """A cost, the parameter that takes the board, and the global that is set to it."""
    function, boards = clues.function, clues.boards()
    parameters = list(enumerate(function.parameters))[function.for_the_class :]
    named = [position for position, each in parameters if each.name in names.BOARD]
    positions = dict.fromkeys(named[:1], 0)
    if not named:
        for position, each in parameters[:2]:
            if not each.optional and not (boards and each.name in names.CELL):
                positions[position] = 1 if position > function.for_the_class or boards else 0
    for position, cost in positions.items():
        yield cost, position, ()
        if boards:
            yield cost + 1, position, (f"{boards[0]}=board",)
    for board in boards[:3]:
        yield (2 if named else 0), None, (f"{board}=board",)


def _roles(clues: Clues, position: int) -> Costs:
    """Only those that the parameter's annotation, default or use allows."""
    parameter = clues.function.parameters[position]
    if position < clues.function.for_the_class and not _takes_a_mark(clues, parameter.name):
        return {}  # it may be a level, which ttt must not choose
    roles = _roles_by_use(clues, parameter)
    return {role: cost for role, cost in roles.items() if _allows(parameter, role)}


def _allows(parameter: Parameter, role: str) -> bool:
    if role == DEFAULT or not parameter.takes:
        return True
    if role in ("me", "other"):  # a mark may be text or a number
        return parameter.takes in ("text", "number")
    if role in _FLAGS:
        return parameter.takes == "flag"
    return parameter.takes == ("text" if role.startswith('"') else "number")


def _roles_by_use(clues: Clues, parameter: Parameter) -> Costs:
    name = parameter.name
    if name == "game":
        return costs(["game"])
    if name in names.CELL and not parameter.optional:
        return {}  # it is told where to play, so it makes the person's move
    is_a_flag = name in names.MAXIMISING and name not in names.DEPTH
    if is_a_flag or (parameter.takes == "flag" and not parameter.optional):
        return costs([DEFAULT] if parameter.optional else _FLAGS)
    flags = dict.fromkeys(_FLAGS if _is_tested_alone(clues, name) else (), 1)
    if _takes_a_mark(clues, name):
        has_own_mark = any(each.name in names.OWN for each in clues.function.parameters)
        is_other = name in names.OTHER or (has_own_mark and name not in names.OWN)
        return costs(["other" if is_other else "me"], [DEFAULT] * parameter.optional) | flags
    return costs([DEFAULT]) if parameter.optional else flags | _roles_by_name(clues, name)


def _is_tested_alone(clues: Clues, name: str) -> bool:
    """As in `if turn:` and `turn ? a : b`, and not only compared with something."""
    name = re.escape(name)
    test = rf"(\b(if|not)\b\s*\(?|!)\s*{name}\s*([:),]|else\b)|\b{name}\s*\?"
    return bool(re.search(test, clues.outline.code_behind(clues.function.name)))


def _takes_a_mark(clues: Clues, name: str) -> bool:
    is_named_so = name in names.MARK or name in names.OWN or name in names.OTHER
    return is_named_so and name not in names.NOT_A_MARK and not _counts_turns(clues, name)


def _counts_turns(clues: Clues, name: str) -> bool:
    has_letters = bool(clues.outline.strings & set("XOxo"))
    return name in names.TURN_NUMBER and has_letters and bool(_compared_with(clues, name))


def _roles_by_name(clues: Clues, name: str) -> Costs:
    compared, all_cells = _compared_with(clues, name), str(clues.game.cells)
    if name in names.DEPTH and not (compared and name in names.LEVEL):
        counts_down = re.search(rf"\b{name}\s*-\s*1", clues.function.source) or name in names.LIMIT
        code = clues.outline.code_behind(clues.function.name)
        if re.search(rf"\b({name}|depth)\s*\+\s*1", code) and not counts_down:
            return costs(["0"], ["filled"])
        return costs([all_cells, "empties"], ["0"])
    if name in names.ALPHA or name in names.BETA:
        return costs(["-inf" if name in names.ALPHA else "inf"])
    if _counts_turns(clues, name):
        return costs([*compared, "filled", all_cells])
    if compared:
        is_a_word = compared[0].startswith('"')
        return costs([*compared, token("anything else") if is_a_word else all_cells])
    if name in names.FREE_CELLS:
        return costs(["free"])
    return costs(["me"], ["other"]) | dict.fromkeys([all_cells, "0", "filled"], WILD_COST)


def _compared_with(clues: Clues, name: str) -> list[str]:
    """The numbers and words, other than marks, that a parameter is tested against."""
    test = rf"""\b{re.escape(name)}\s*(?:[=!]=+|[<>]=?)\s*(?:(\d+)\b|["'](\w\w+)["'])"""
    return [number or token(word) for number, word in re.findall(test, clues.function.source)]
