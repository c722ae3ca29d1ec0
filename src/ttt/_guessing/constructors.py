"""Builds each class with the arguments that the file's own code gives it."""

from collections import defaultdict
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
    parameters = [p for function in values.named("function", name) for p in function.parameters]
    passed = _passed(values, name, parameters)
    # A player that is built with its mark gets O, unless the file or the user says otherwise.
    marks = ["X", "O"] if given.plays == "X" else ["O", "X"]
    built = Construction([], {}, [])
    for place, its in passed.items():
        is_named = isinstance(place, int) and place < len(parameters)
        label = parameters[int(place)].text if is_named else str(place)
        ours = min(its - _NOT_JSON, default=DEFAULT)
        if label in names.MARK and its <= {"X", "O", UNKNOWN} and marks:
            if given.plays in ("X", "O"):
                its = set()
            ours = ours if len(its) == 1 and ours in marks else marks[0]
            marks.remove(ours)
            its = {"X", "O"} if UNKNOWN in its else its
        if isinstance(place, int) and place > len(built.args):
            ours = DEFAULT  # the argument before it was left out
        if ours != DEFAULT and isinstance(place, int):
            built.args.append(json_or_text(ours))
        elif ours != DEFAULT:
            built.keywords[label] = json_or_text(ours)
        advice = (
            f"Give the value with --set {name}.ATTRIBUTE=VALUE, or build the player at the top "
            f"level, as in player = {name}(...)."
        )
        built.differences.extend(compare(f"{label} in {name}(...)", {ours}, its, advice))
    is_set_by_user = any(setting.startswith(f"{name}.") for setting in given.set)
    return built._replace(differences=[]) if is_set_by_user else built


def _passed(values: Values, name: str, parameters: list[Node]) -> dict[int | str, set[str]]:
    """The values of each argument, by its position or its keyword."""
    calls = [_arguments_of(call) for call in values.named("call", name)]
    needed = [each.text for each in parameters if not each.parts]
    if not calls and len(needed) == 1 and needed[0] in names.MARK:
        return {0: set()}
    passed: dict[int | str, set[str]] = defaultdict(set)
    for place in (place for arguments in calls for place in arguments):
        for arguments in calls:
            passed[place] |= values.of(arguments[place]) if place in arguments else {DEFAULT}
    return passed


def _arguments_of(call: Node) -> dict[int | str, Node]:
    keywords = {each.text: each.parts[0] for each in call.arguments if each.kind == "keyword"}
    positional = [each for each in call.arguments if each.kind != "keyword"]
    return dict([*enumerate(positional), *keywords.items()])
