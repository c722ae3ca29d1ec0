"""Whether the program plays with a variant of the engine, which it makes in code that is not run.

ttt judges the player that is there once the file has loaded. A copy of it, or a second one from the
same class or factory, may have another depth or another mark.
"""

from ttt._guessing.outline import Outline
from ttt._guessing.own_calls import OwnCalls
from ttt._guessing.syntax.nodes import Node


def variant_maker(outline: Outline, function: str) -> str | None:
    """What makes a variant, such as `replace` or a subclass. None if nothing does."""
    player, own_calls = _Player(outline, function), OwnCalls(outline, function)
    # A player that is there after loading is no variant: it is weighed as an engine of its own.
    loaded = {making for name in outline.functions for making in _makings(outline, name)}
    for node in filter(player.may_be_varied_by, outline.values.nodes):
        is_loaded = node in loaded or node.parent in loaded
        if own_calls.is_outside(node) and not is_loaded and not player.makes_all(own_calls.calls):
            return node.text or "..."
    return None


def _owner_of(function: str) -> str:
    return function.partition(".")[0]


def _makings(outline: Outline, function: str) -> list[Node]:
    """The expressions that make a function, or the object that a method belongs to."""
    name, values = _owner_of(function), outline.values
    return values.named("call", name) if values.named("class", name) else values.of_global(name)


class _Player:
    def __init__(self, outline: Outline, function: str) -> None:
        self._values = outline.values
        self._is_an_object = "." in function
        self._makings = _makings(outline, function)
        self._origins = {origin for each in self._makings for origin in self._values.origins(each)}
        self._recipes = self._classes_and_factories(_owner_of(function))

    def _classes_and_factories(self, name: str) -> set[str]:
        called = {each.text for each in self._makings if each.kind == "call"}
        found = set(filter(self._values.is_defined, called))
        for node in self._values.nodes:  # a base comes before its subclasses
            is_in_the_family = node.text == name or any(base.text in found for base in node.parts)
            if node.kind == "class" and is_in_the_family:
                found.add(node.text)
        return found

    def may_be_varied_by(self, node: Node) -> bool:
        if node.kind == "call" and node.text in self._recipes and node.parts[0].kind != "call":
            return not any(_read_alike(node, making) for making in self._makings)
        return self._is_an_object and any(map(self._may_be, self._copied_by(node)))

    def _copied_by(self, node: Node) -> list[Node]:
        """By `{...ai}`, or by any function that ttt cannot read and whose result is kept."""
        if node.kind == "spread":
            return node.parts
        if node.kind != "call" or self._values.is_defined(node.text):
            return []
        is_kept = node.statement.kind == "return" or node.statement.parts != [node]
        return node.arguments if is_kept else []

    def _may_be(self, value: Node) -> bool:
        return not self._origins.isdisjoint(self._values.origins(value))

    def makes_all(self, calls: list[Node]) -> bool:
        """Whether each call is of this very object. Then a variant never moves."""
        receivers = [owner for call in calls for owner in call.parts[0].parts]
        origins = {origin for each in receivers for origin in self._values.origins(each)}
        return self._is_an_object and origins <= self._origins


def _read_alike(first: Node, second: Node) -> bool:
    return [each.text for each in first.walk()] == [each.text for each in second.walk()]
