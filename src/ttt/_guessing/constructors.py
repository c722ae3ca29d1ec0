"""Builds each class with the arguments that the file's own code gives it."""

from itertools import product
from typing import Any, NamedTuple

from ttt._guessing import names
from ttt._guessing.differences import compare
from ttt._guessing.outline import Outline
from ttt._guessing.reading import Given
from ttt._guessing.syntax.nodes import Node
from ttt._guessing.syntax.values import DEFAULT, UNKNOWN, Values
from ttt._model.arguments import json_or_text
from ttt._model.obstacles.of_guessing import SuppliedOtherwise

_NOT_JSON = {UNKNOWN, DEFAULT, "inf", "-inf"}
Place = int | str  # of an argument: its position, or its keyword


class Construction(NamedTuple):
    args: list[Any]
    keywords: dict[str, Any]
    differences: list[SuppliedOtherwise]


def constructions(outline: Outline, given: Given) -> dict[str, Construction]:
    """By the name of the class."""
    classes = {name.partition(".")[0] for name in outline.functions if "." in name}
    if "class" in outline.source:
        classes |= {node.text for node in outline.values.nodes if node.kind == "class"}
    return {name: _construction(outline.values, name, given) for name in sorted(classes)}


def _construction(values: Values, name: str, given: Given) -> Construction:
    parameters = _constructors_parameters(values, name)
    # A player that is built with its mark gets O, unless the file or the user says otherwise.
    free_marks = ["X", "O"] if given.plays == "X" else ["O", "X"]
    advice = (
        f"Give the value with --set {name}.ATTRIBUTE=VALUE, or build the player at the top level, "
        f"as in player = {name}(...)."
    )
    built = Construction([], {}, [])
    for place, its in _passed(values, name, parameters).items():
        label = _label(place, parameters)
        ours = min(its - _NOT_JSON, default=DEFAULT)
        if label in names.MARK and its <= {"X", "O", UNKNOWN} and free_marks:
            its = _marks_passed(its, given)
            ours = next((mark for mark in free_marks if mark in its), free_marks[0])
            free_marks.remove(ours)
        if isinstance(place, str) and ours != DEFAULT:
            built.keywords[place] = json_or_text(ours)
        elif place == len(built.args) and ours != DEFAULT:
            built.args.append(json_or_text(ours))
        else:
            ours = DEFAULT  # it is not known, or the argument before it was not
        built.differences.extend(compare(f"{label} in {name}(...)", {ours}, its, advice))
    is_set_by_user = any(setting.startswith(f"{name}.") for setting in given.set)
    return built._replace(differences=[]) if is_set_by_user else built


def _constructors_parameters(values: Values, name: str) -> list[Node]:
    """A class with no constructor has that of its base."""
    if constructors := values.named("function", name):
        return [parameter for each in constructors for parameter in each.parameters]
    bases = [base for each in values.named("class", name) for base in each.parts[:-1]]
    inherited = bases and bases[0].kind == "name" and bases[0].text != name
    return _constructors_parameters(values, bases[0].text) if inherited else []


def _label(place: Place, parameters: list[Node]) -> str:
    if isinstance(place, str):
        return place
    return parameters[place].text if place < len(parameters) else f"argument {place + 1}"


def _marks_passed(values: set[str], given: Given) -> set[str]:
    if given.plays in ("X", "O"):
        return set()  # the user has chosen
    return {"X", "O"} if UNKNOWN in values else values


def _passed(values: Values, name: str, parameters: list[Node]) -> dict[Place, set[str]]:
    calls = [_arguments_of(call) for call in values.named("call", name)]
    needed = [each.text for each in parameters if not each.parts]
    if not calls and len(needed) == 1 and needed[0] in names.MARK:
        return {0: set()}
    passed: dict[Place, set[str]] = {place: set() for arguments in calls for place in arguments}
    for place, arguments in product(passed, calls):
        passed[place] |= values.of(arguments[place]) if place in arguments else {DEFAULT}
    return passed


def _arguments_of(call: Node) -> dict[Place, Node]:
    keywords = [(each.text, each.parts[0]) for each in call.arguments if each.kind == "keyword"]
    positional = [each for each in call.arguments if each.kind != "keyword"]
    return dict([*enumerate(positional), *keywords])
