"""Which values an expression in the file may have, as far as its text shows."""

from collections import defaultdict
from collections.abc import Iterator

from ttt._guessing import names
from ttt._guessing.syntax.nodes import Node

UNKNOWN = "a value that it works out"
DEFAULT = "default"
NOT_SET_YET = {"null", '""'}
_INFINITE_TEXTS = {'"inf"': "inf", '"+inf"': "inf", '"-inf"': "-inf", '"infinity"': "inf"}


class Values:
    """It errs towards more values, and towards `UNKNOWN`."""

    def __init__(self, tree: Node) -> None:
        self.nodes = list(tree.walk())
        self._by_name: defaultdict[tuple[str, str], list[Node]] = defaultdict(list)
        self._assigned: defaultdict[str, list[tuple[Node, Node]]] = defaultdict(list)
        for node in self.nodes:
            self._by_name[node.kind, node.text].append(node)
            if node.kind == "assign":
                for variable, value in _paired(*node.parts):
                    self._assigned[variable.text].append((variable, value))

    def named(self, kind: str, name: str) -> list[Node]:
        return self._by_name.get((kind, name), []) if name else []

    def is_defined(self, name: str) -> bool:
        """Whether the file has a function or a class of this name, so that ttt can read it."""
        return bool(self.named("function", name) or self.named("class", name))

    def of_global(self, name: str) -> list[Node]:
        """The expressions that it is given."""
        return [value for variable, value in self._assigned[name] if not _scope_of(variable)]

    def of(self, node: Node) -> set[str]:
        """Constants are written as in a flag."""
        return {self._constant(origin) for origin in self.origins(node)}

    def origins(self, node: Node) -> list[Node]:
        """Where the value was first written, before variables and calls handed it on."""
        found, seen, waiting = [], {node}, [node]
        while waiting:
            current = waiting.pop()
            sources = list(self._sources(current))
            if not sources:
                found.append(current)
            waiting += [source for source in sources if source not in seen]
            seen.update(sources)
        return found or [Node("other")]

    def _constant(self, origin: Node) -> str:
        match origin:
            case Node(kind="constant"):
                return origin.text
            case Node(kind="name" | "attribute") if origin.text in names.INFINITY:
                return "inf"
            case Node(kind="attribute", text="NEGATIVE_INFINITY"):
                return "-inf"
            case Node(kind="call", text="float", parts=[_, argument]):
                return _INFINITE_TEXTS.get(argument.text.lower(), UNKNOWN)
            case Node(kind="minus", parts=[negated]):
                # Only one step is followed, since `turn = -turn` would go round for ever.
                first, *others = self.origins(negated)
                value = UNKNOWN if others or first.kind == "minus" else self._constant(first)
                return f"-{value}" if value == "inf" or value[0].isdigit() else UNKNOWN
        return UNKNOWN

    def _sources(self, node: Node) -> Iterator[Node]:
        if node.kind == "either":
            yield from node.parts
        elif node.kind == "if":
            _test, *branches = node.parts
            yield from branches
        elif node.kind == "call":
            for function in self.named("function", node.text):
                returns = (each for each in function.walk() if each.kind == "return")
                yield from (value for each in returns for value in each.parts)
        elif node.kind == "attribute":
            yield from (v for each, v in self._assigned[node.text] if not _scope_of(each))
            yield from (keyword.parts[0] for keyword in self.named("keyword", node.text))
        elif node.kind == "name":
            scope = _scope_of(node)
            yield from (v for each, v in self._assigned[node.text] if _scope_of(each) is scope)
            if scope:
                yield from self._passed_to(scope, node.text)

    def _passed_to(self, function: Node, name: str) -> Iterator[Node]:
        calls = self.named("call", function.text)
        for position, parameter in enumerate(function.parameters):
            if parameter.text != name:
                continue
            if not calls:
                yield Node("other")
            for call in calls:
                given = argument(call, position, name)
                yield from [given] if given else parameter.parts or [Node("other")]

    def are_opposites(self, first: Node, second: Node) -> bool:
        """One is worked out from the other, as in `computer = "O" if human == "X" else "X"`.

        Or they are dealt out together, as in `human, computer = marks`.
        """
        lists = [{each.parent for each, _ in self._assigned[n.text]} for n in (first, second)]
        are_dealt_together = any(each and each.kind == "list" for each in lists[0] & lists[1])
        if are_dealt_together and first.text != second.text:
            return not any(self._takes_turns(each) for each in (first, second))
        for one, other in ((first, second), (second, first)):
            values = [one, *(value for _variable, value in self._assigned[one.text])]
            is_worked_out = any(self._may_swap(each, other.text) for each in values)
            if is_worked_out and not self._takes_turns(one):
                return True
        return False

    def _may_swap(self, value: Node, name: str) -> bool:
        """As `other(mark)` and `-mark` do, and `mark.upper()` does not."""
        is_own_function = value.kind == "call" and bool(self.named("function", value.text))
        may_change_it = is_own_function or value.kind in ("if", "minus")
        return may_change_it and bool(name) and value.mentions({name})

    def _takes_turns(self, variable: Node) -> bool:
        """It is worked out from itself, or set in several places, a blank first value aside."""
        assigned = self._assigned[variable.text]
        places = {target for target, value in assigned if value.text not in NOT_SET_YET}
        return len(places) > 1 or any(value.mentions({variable.text}) for _, value in assigned)

    def at(self, node: Node, place: Node, choices: set[str]) -> set[str]:
        """Which of `choices` it may be at a place. Under `if turn == "O"`, `turn` is O."""
        found = self.of(node)
        found = set(choices) if UNKNOWN in found else found & choices
        for outer, branch in place.path_up():
            if outer.kind != "if" or outer.parts[0].kind not in ("equal", "unequal"):
                continue
            test, yes, _no = outer.parts
            left, right = test.parts
            if branch is test or node.kind == "constant" or left.text != node.text:
                continue
            compared = self.of(right)
            if len(compared) == 1 and UNKNOWN not in compared:
                holds = (test.kind == "equal") == (branch is yes)
                found = found & compared if holds else found - compared
        return found


def argument(call: Node, position: int, name: str) -> Node | None:
    """What a call gives to a parameter, or None if it leaves that one out."""
    for index, each in enumerate(call.arguments):
        if each.kind == "keyword":
            if each.text == name:
                return each.parts[0]
        elif index == position or each.kind == "spread":
            return each
    return None


def _paired(target: Node, value: Node) -> Iterator[tuple[Node, Node]]:
    """Each variable in a target, with each value that it may get."""
    if target.kind == "list" and value.kind == "if":
        _test, yes, no = value.parts
        yield from _paired(target, yes)
        yield from _paired(target, no)
    elif target.kind == value.kind == "list" and len(target.parts) == len(value.parts):
        for part, item in zip(target.parts, value.parts, strict=True):
            yield from _paired(part, item)
    else:
        for variable in variables_in(target):
            yield variable, value if variable is target else Node("other")


def variables_in(target: Node) -> list[Node]:
    if target.kind == "list":
        return [variable for part in target.parts for variable in variables_in(part)]
    return [target] if target.kind in ("name", "attribute") else []


def _scope_of(variable: Node) -> Node | None:
    """The function that a variable belongs to. None for a global or an attribute."""
    functions = variable.around("function") if variable.kind == "name" else []
    return next((each for each in functions if variable.text in each.local_names), None)
