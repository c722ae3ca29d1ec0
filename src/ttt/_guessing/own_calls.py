"""What the file's own calls of a function show: the evidence for how the function is meant."""

from collections.abc import Collection

from ttt._guessing.names import last_part
from ttt._guessing.outline import Outline
from ttt._guessing.syntax.nodes import Node
from ttt._guessing.syntax.values import DEFAULT, NOT_SET_YET, UNKNOWN, argument


class OwnCalls:
    def __init__(self, outline: Outline, name: str) -> None:
        self._values = outline.values
        self._name, self._parameters = last_part(name), outline.functions[name].parameters
        # A helper that prompts is the game, started again, and no part of the engine.
        helpers = [each for each in outline.helpers(name) if not outline.prompts(each)]
        self._own_code = {self._name, *map(last_part, helpers)}
        # `board.move(...)` is no call of a plain function `move`.
        has_namesake = any(each.endswith(f".{name}") for each in outline.functions)
        self._kinds = ["name"] if has_namesake else ["name", "attribute"]
        calls = [n for n in self._values.nodes if n.kind == "call" and self.is_outside(n)]
        self.calls = list(filter(self._may_call_it, calls))
        self._is_handed_on = any(map(self._hands_it_on, calls))

    def _may_call_it(self, call: Node) -> bool:
        """By its name, through a variable that it was handed to, or from a table of players."""
        function = call.parts[0]
        if function.kind == "cell":
            tables = self._values.origins(function.parts[0])
            called = [entry for table in tables for entry in table.parts]
        else:
            called = [function, *self._values.origins(function)]
        return any(each.kind in self._kinds and each.text == self._name for each in called)

    def _hands_it_on(self, call: Node) -> bool:
        """To code that ttt cannot read, as in `boards.map(best)` and `best.bind(options)`."""
        function, *arguments = call.parts
        if self._values.is_defined(call.text) or not arguments:
            return False
        given = [each.parts[0] if each.kind == "keyword" else each for each in arguments]
        given += function.parts if function.kind == "attribute" else []
        origins = (origin for each in given for origin in self._values.origins(each))
        return any(o.kind in ("function", *self._kinds) and o.text == self._name for o in origins)

    def may_pass_more(self, options: Collection[str]) -> bool:
        """Than its parameters take, and than the user gave as options."""
        known = {*options, *(parameter.name for parameter in self._parameters)}
        return self._is_handed_on or any(
            each.text not in known if each.kind == "keyword" else position >= len(self._parameters)
            for call in self.calls
            for position, each in enumerate(call.arguments)
        )

    def is_outside(self, node: Node) -> bool:
        """Of the function and its helpers."""
        return not any(function.text in self._own_code for function in node.around("function"))

    def program_uses(self, name: str) -> bool:
        """Whether the file mentions a function outside this one and its helpers."""
        name = last_part(name)
        mentions = self._values.named("name", name) + self._values.named("attribute", name)
        return any(self.is_outside(each) and not each.is_assigned for each in mentions)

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
        found = set(marks or [UNKNOWN]) if self._is_handed_on else set()
        for call in self.calls:
            given = argument(call, position, self._parameters[position].name)
            if given is None:
                found.add(self.default(position))
            elif marks and self._values.of(given) <= {*marks, UNKNOWN, *NOT_SET_YET}:
                found |= self._values.at(given, call, set(marks))
            else:
                found |= self._values.of(given)
        # A test may cut the search short, and says nothing of what a real caller passes.
        if self._parameters[position].optional and any(map(_is_in_a_test, self.calls)):
            found.add(self.default(position))
        return found

    def _lists_in(self, which: slice) -> list[Node]:
        arguments = (each for call in self.calls for each in call.arguments[which])
        origins = (origin for each in arguments for origin in self._values.origins(each))
        return [origin for origin in origins if origin.kind == "list"]

    def is_given_a_list(self) -> bool:
        return bool(self._lists_in(slice(1)))

    def is_given_the_real_board(self, position: int) -> bool:
        """A variable as it is, and not a copy made in the call."""
        given = (argument(call, position, self._parameters[position].name) for call in self.calls)
        return any(each and each.kind in ("name", "attribute") for each in given)

    def fillings(self) -> list[set[str]]:
        """What each board that the function is given holds at first."""
        return list(map(self._items_of, dict.fromkeys(self._lists_in(slice(None)))))

    def empty_cells(self) -> set[str]:
        return {items.pop() for items in self.fillings() if len(items) == 1} - {UNKNOWN}

    def _items_of(self, node: Node) -> set[str]:
        if node.kind != "list":
            return self._values.of(node)
        return {item for part in node.parts for item in self._items_of(part)}


def _is_in_a_test(call: Node) -> bool:
    return any(outer.parts[0].mentions({"assert", "expect"}) for outer in call.around("call"))
