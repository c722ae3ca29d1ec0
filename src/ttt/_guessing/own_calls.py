"""What the file's own calls of a function show: the evidence for how the function is meant."""

from ttt._guessing.names import last_part
from ttt._guessing.outline import Outline
from ttt._guessing.syntax.nodes import Node
from ttt._guessing.syntax.values import DEFAULT, UNKNOWN, argument

NOT_SET_YET = {"null", '""'}


class OwnCalls:
    def __init__(self, outline: Outline, name: str) -> None:
        self._values = outline.values
        self._name, self._parameters = last_part(name), outline.functions[name].parameters
        # A helper that prompts is the game, started again, and no part of the engine.
        helpers = [each for each in outline.helpers(name) if not outline.prompts(each)]
        self._own_code = {self._name, *map(last_part, helpers)}
        # `board.move(...)` is no call of a plain function `move`.
        has_namesake = any(each.endswith(f".{name}") for each in outline.functions)
        self.calls = [
            call
            for call in self._outside("call", self._name)
            if not (has_namesake and call.parts[0].kind == "attribute")
        ]

    def _outside(self, kind: str, name: str) -> list[Node]:
        """Nodes that are not in the function, nor in its helpers."""
        return [
            node
            for node in self._values.named(kind, name)
            if not any(function.text in self._own_code for function in node.around("function"))
        ]

    def program_uses(self, name: str) -> bool:
        name = last_part(name)
        mentions = self._outside("name", name) + self._outside("attribute", name)
        return any(not each.is_assigned for each in mentions)

    def default(self, position: int) -> str:
        """A parameter's default, if that is a constant."""
        name = self._parameters[position].name
        found = {
            value
            for function in self._values.named("function", self._name)
            for parameter in function.parameters
            if parameter.text == name and parameter.parts
            for value in self._values.of(parameter.parts[0])
        }
        return found.pop() if len(found) == 1 and UNKNOWN not in found else DEFAULT

    def passed(self, position: int, marks: tuple[str, ...] = ()) -> set[str]:
        """The values that a parameter is given. With `marks`, it is known to take one of those."""
        found = set()
        for call in self.calls:
            given = argument(call, position, self._parameters[position].name)
            if given is None:
                found.add(self.default(position))
            elif marks and self._values.of(given) <= {*marks, UNKNOWN, *NOT_SET_YET}:
                found |= self._values.at(given, call, set(marks))
            else:
                found |= self._values.of(given)
        return found

    def empty_cells(self) -> set[str]:
        """What fills each blank board that the function is given."""
        arguments = (each for call in self.calls for each in call.parts if each.kind != "constant")
        origins = (origin for each in arguments for origin in self._values.origins(each))
        fillings = [self._items_of(origin) for origin in origins if origin.kind == "list"]
        return {items.pop() for items in fillings if len(items) == 1} - {UNKNOWN}

    def _items_of(self, node: Node) -> set[str]:
        if node.kind != "list":
            return self._values.of(node)
        return {item for part in node.parts for item in self._items_of(part)}
