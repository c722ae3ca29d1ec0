"""A cache whose key lacks a parameter is sound only while all its callers pass the same value.

A hint for the person may call the engine's search with the other mark, in code that is not run.
"""

from collections.abc import Iterator

from ttt._guessing.clues import Clues
from ttt._guessing.differences import compare
from ttt._guessing.names import last_part
from ttt._guessing.syntax.nodes import Node
from ttt._guessing.syntax.values import DEFAULT, Values, argument
from ttt._model.obstacles.of_guessing import SuppliedOtherwise
from ttt._running.protocol import Value

_EMPTY_TABLE: Value = {"dict": []}
_ADVICE = "Both fill one cache, so make that value a part of its key."


def filled_otherwise(clues: Clues) -> Iterator[SuppliedOtherwise]:
    values = clues.outline.values
    caches = {last_part(name) for name, value in clues.data.items() if value == _EMPTY_TABLE}
    for name in sorted(map(last_part, clues.outline.helpers(clues.function.name))):
        for helper in values.named("function", name):
            calls = [call for call in values.named("call", name) if call.named_function != helper]
            by_program = list(filter(clues.own_calls.is_outside, calls))
            by_engine = [call for call in calls if call not in by_program]
            for position, parameter in enumerate(helper.parameters):
                if by_engine and caches & _tables_without(parameter.text, helper):
                    ours = _passed(values, by_engine, position, parameter.text)
                    its = ours | _passed(values, by_program, position, parameter.text)
                    yield from compare(f"{parameter.text} in {name}", ours, its, _ADVICE)


def _passed(values: Values, calls: list[Node], position: int, name: str) -> set[str]:
    given = (argument(call, position, name) for call in calls)
    return {value for each in given for value in (values.of(each) if each else [DEFAULT])}


def _tables_without(parameter: str, function: Node) -> set[str]:
    """Those that a function fills under a key which is not made from the parameter."""
    tables, made_from_it = set(), {parameter}
    for node in function.walk():
        match node:
            case (
                Node(kind="assign", parts=[Node(kind="cell", parts=[table, key]), _])
                | Node(kind="call", text="set", parts=[Node(parts=[table]), key, _])
            ):
                if not key.mentions(made_from_it):
                    tables.add(table.text)
            case Node(kind="assign", parts=[target, value]) if value.mentions(made_from_it):
                made_from_it.add(target.text)
    return tables
