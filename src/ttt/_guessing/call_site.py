"""What the program does around one of its calls of the function that ttt would check."""

from collections.abc import Iterator
from itertools import chain

from ttt._guessing import names
from ttt._guessing.names import last_part
from ttt._guessing.outline import Outline, sounds_like_a_move
from ttt._guessing.reading import Reading
from ttt._guessing.syntax.nodes import Node
from ttt._guessing.syntax.values import NOT_SET_YET, UNKNOWN, argument, variables_in

_NO_MOVE_YET = {*NOT_SET_YET, "-1"}


class CallSite:
    def __init__(self, outline: Outline, call: Node, reading: Reading) -> None:
        self._values, self._call = outline.values, call
        self._marks, self._reading = set(reading.marks), reading
        self._function_name = last_part(reading.function)
        # The names that the board goes by here.
        settings = (setting.partition("=") for setting in reading.set)
        self._boards = {last_part(name) for name, _, role in settings if role == "board"}
        for role, given in zip(reading.args, call.arguments, strict=False):
            if role == "board":
                self._boards |= _board_names(given)
        self.caller = call.named_function
        *_, file, _all_files = call.around("block")
        self._steps = [
            node
            for node in (self.caller or file).walk()
            if node.kind in ("assign", "call", "return") and node.named_function is self.caller
        ]
        # What it puts down where the answer says: as it is written, and the marks that may be.
        self._written = [] if reading.places_its_own_mark else self._written_at(call)
        self.placed = self._marks_of(self._written, call)

    def _uses(self, origin: Node) -> Iterator[tuple[Node, set[str]]]:
        """Each step that takes up a value, with the names that carry the value by then."""
        inside, carriers = set(origin.statement.walk()), set[str]()
        has_begun = False
        for step in self._steps:
            has_begun = has_begun or step in inside
            if not has_begun or step is origin:
                continue
            if _takes_up(step, origin, carriers):
                yield step, carriers
            if step.kind == "assign" and _takes_up(step.parts[1], origin, carriers):
                targets = {variable.text for variable in variables_in(step.parts[0])}
                carriers = carriers | (targets - self._boards)

    def _written_at(self, origin: Node) -> list[Node]:
        for step, carriers in self._uses(origin):
            if _writes_a_cell(step) and not _takes_up(step.parts[0], origin, carriers):
                continue
            if written := self._marks_written(step):
                return written
        return []

    def _marks_of(self, written: list[Node], origin: Node) -> set[str]:
        found = set()
        for each in written:
            found |= self._values.at(each, each, self._values.at(each, origin, self._marks))
        return found

    def passes_the_rivals_mark(self, position: int, name: str) -> bool:
        """As in `board[best_move(board, human)] = computer`."""
        passed = argument(self._call, position, name)
        if passed is None or not self.placed:
            return False
        marks = self._values.at(passed, self._call, self._marks)
        if len(marks) == len(self.placed) == 1:
            return marks != self.placed
        return any(self._values.are_opposites(passed, each) for each in self._written)

    def _marks_written(self, step: Node) -> list[Node]:
        """The parts of a step that are marks which it puts on a board."""
        suspects = []
        if _writes_a_cell(step):  # board[move] = O
            cell, value = step.parts
            is_a_mark = self._known(value) or value.text in names.MARK
            is_a_mark = is_a_mark or cell.parts[0].mentions(self._boards)
            return [value] if is_a_mark and self._known(value) <= self._marks else []
        if step.kind == "call" and step.text != self._function_name:  # place(board, move, O)
            if self._values.named("function", step.text):
                suspects = step.arguments
        elif step.kind == "assign" and step.parts[0].text in self._boards:
            # board = board[:move] + O + board[move + 1:], in which 1 is no mark
            passed = set(self._call.walk())
            suspects = [n for n in step.parts[1].walk() if n.text.isalpha() and n not in passed]
        return [each for each in suspects if self._known(each) and self._known(each) <= self._marks]

    def _known(self, node: Node) -> set[str]:
        return self._values.of(node) - {UNKNOWN, *NOT_SET_YET}

    def _puts_down(self, step: Node, marks: set[str]) -> bool:
        """Unlike `has_won(board, O)`, which only looks."""
        bodies = self._values.named("function", step.text) if step.kind == "call" else [step]
        writes = any(_writes_a_cell(node) for body in bodies for node in body.walk())
        written = [self._values.at(each, step, self._marks) for each in self._marks_written(step)]
        return writes and any(each and each <= marks for each in written)

    def _prompts(self, node: Node) -> bool:
        seen, waiting = {node}, [node]
        while waiting:
            called = {each.text for each in waiting.pop().walk() if each.kind == "call"}
            if any(name in names.ASKS_THE_PERSON for name in called):
                return True
            more = {each for name in called for each in self._values.named("function", name)} - seen
            seen |= more
            waiting += more
        return False

    @property
    def _own_marks(self) -> set[str]:
        return self.placed or {self._reading.plays} & self._marks

    def is_in_a_bigger_engine(self) -> bool:
        """Whether the caller makes the computer's move, rather than running the game."""
        if self.caller is None or self._prompts(self.caller):
            return False
        uses = [step for step, _carriers in self._uses(self._call)]
        if any(step.kind == "return" for step in uses):
            return True
        rival_marks = self._marks - self._own_marks
        is_told_a_cell = any(each.text in names.CELL for each in self.caller.parameters)
        moves_for_the_rival = any(self._puts_down(step, rival_marks) for step in self._steps)
        if is_told_a_cell or moves_for_the_rival or self._call.around("loop"):
            return False
        if self._reading.places_its_own_mark:
            return sounds_like_a_move(self.caller.text)
        calls = [step.text for step in uses if step.kind == "call"]
        only_shows = calls and not self.placed and all(each in names.ONLY_SHOWS for each in calls)
        return not only_shows

    def has_another_way_to_move(self) -> bool:
        """As with an opening book in the game's loop, or a random move on the easy level."""
        if any(self._corrections()):
            return True
        others = chain(self._other_steps(), self._alternatives())
        return any(self._is_a_move(each) and not self._is_the_persons(each) for each in others)

    def _is_a_move(self, node: Node) -> bool:
        is_the_same_board = node.kind == "name" and node.text in self._boards
        return not is_the_same_board and not self._values.of(node) <= _NO_MOVE_YET

    def _other_steps(self) -> Iterator[Node]:
        """What else is put down as the engine's mark, or takes the place of the answer."""
        uses = dict(self._uses(self._call))
        carriers = set[str]().union(*uses.values())
        is_returned = any(step.kind == "return" for step in uses)
        for step in self._steps:
            if step not in uses and step is not self._call and self._moves_for_the_engine(step):
                yield step
            elif step not in uses and step.kind == "return" and is_returned:
                yield from step.parts
            elif step.kind == "assign" and self._call not in step.walk():
                target, value = step.parts
                replaced = {variable.text for variable in variables_in(target)} & carriers
                is_optional = not set(step.around("if")) <= set(self._call.around("if"))
                is_altered = is_optional and value.mentions(replaced)
                if replaced and (is_altered or not value.mentions(carriers)):
                    yield value

    def _moves_for_the_engine(self, step: Node) -> bool:
        """It puts down the engine's mark, or calls some other function that does."""
        is_another_call = step.kind == "call" and step.text != self._function_name
        functions = self._values.named("function", step.text) if is_another_call else []
        inner_steps = (node for function in functions for node in function.walk())
        return any(self._puts_down(each, self._own_marks) for each in chain([step], inner_steps))

    def _alternatives(self) -> Iterator[Node]:
        """`book` in `book if is_first else best_move(board)`, or in `book or best_move(board)`."""
        for outer, part in self._call.path_up():
            if outer.kind == "block":
                return
            if outer.kind == "either":
                yield from (each for each in outer.parts if each is not part)
            elif outer.kind == "if":
                test, yes, no = outer.parts
                if part is not test:
                    yield no if part is yes else yes

    def _corrections(self) -> Iterator[Node]:
        """Calls that are given the answer, and hand back either it or another move."""
        for step, carriers in self._uses(self._call):
            is_another_call = step.kind == "call" and step.text != self._function_name
            for function in self._values.named("function", step.text) if is_another_call else ():
                answers = {
                    parameter.text
                    for parameter, given in zip(function.parameters, step.arguments, strict=False)
                    if given is self._call or (given.kind == "name" and given.text in carriers)
                }
                returns = (node for node in function.walk() if node.kind == "return")
                results = [each for node in returns for part in node.parts for each in _ends(part)]
                kept = [each for each in results if each.kind == "name" and each.text in answers]
                if kept and any(each not in kept and self._is_a_move(each) for each in results):
                    yield step

    def _is_the_persons(self, choice: Node) -> bool:
        own_names = {each.text for each in self._written}
        written = self._marks_written(choice) or self._written_at(choice)
        marks = self._marks_of(written, choice)
        is_another_variable = len(marks) == 2 and own_names.isdisjoint(w.text for w in written)
        if marks and (is_another_variable or not marks & self._own_marks):
            return True
        # Where its path and the call's part, and the piece of code that it is in from there on.
        around_the_call = {outer for outer, _part in self._call.path_up()}
        fork, branch = next(pair for pair in choice.path_up() if pair[0] in around_the_call)
        test = fork.parts[0]
        is_by_turn = test.kind in ("equal", "unequal") and test.mentions(own_names)
        return (fork.kind == "if" and is_by_turn) or self._prompts(branch)


def _board_names(given: Node) -> set[str]:
    """`board`, in `board[:]` and in `with_move(board, cell)` alike."""
    while given.kind == "call" and given.arguments:
        given = given.arguments[0]
    return {node.text for node in given.walk() if node.text}


def _ends(value: Node) -> list[Node]:
    """The values that an expression chooses among."""
    if value.kind not in ("if", "either"):
        return [value]
    choices = value.parts[1:] if value.kind == "if" else value.parts
    return [end for choice in choices for end in _ends(choice)]


def _takes_up(node: Node, origin: Node, carriers: set[str]) -> bool:
    return node.mentions(carriers) or origin in node.walk()


def _writes_a_cell(node: Node) -> bool:
    return node.kind == "assign" and node.parts[0].kind == "cell"
