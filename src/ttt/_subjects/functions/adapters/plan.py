"""What an adapter must do, in terms that are the same for Python and JavaScript."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ttt._model.game import Game
from ttt._subjects.functions.calls import Call
from ttt._subjects.runtimes.protocol import Function


class Plan(NamedTuple):
    call: Call
    function: Function
    game: Game
    options: Mapping[str, Any]
    # A probe gives back all that may hold the move: the result, the board, and these variables.
    probe_reads: Sequence[str] | None = None

    @property
    def is_a_probe(self) -> bool:
        return self.probe_reads is not None

    @property
    def owner(self) -> str:
        """The class that must be built first, if there is one."""
        return self.call.function.partition(".")[0] if self.function.needs_instance else ""

    def steps_to(self, name: str) -> list[str]:
        """The adapter's own variable, and then the attributes that lead to a dotted name."""
        first, *rest = name.split(".")
        return ["bot", *rest] if rest and first == self.owner else ["engine", first, *rest]

    def settings(self) -> Iterator[tuple[list[str], str]]:
        """The steps to each variable that is set before the call, and its role."""
        for setting in self.call.set:
            name, _, role = setting.partition("=")
            yield self.steps_to(name), role

    def uses(self, *roles: str) -> bool:
        settings = (role for _, role in self.settings())
        return not set(roles).isdisjoint([*self.call.args, *settings])

    def names_of_cells(self) -> list[Any]:
        """How the function names each cell in its answer: as text, or as a pair of texts."""
        form, first = self.call.form, 1 if self.call.form.endswith("1") else 0
        if self.call.named_keys:
            return self.call.named_keys
        if form.startswith("cell"):
            return [str(cell + first) for cell in range(self.game.cells)]
        places = (divmod(cell, self.game.width) for cell in range(self.game.cells))
        pairs = [(str(row + first), str(column + first)) for row, column in places]
        return pairs if form.startswith("row") else [(column, row) for row, column in pairs]

    def keys(self) -> list[Any]:
        """Those of a board that is a dict."""
        shape, cells = self.call.shape, range(self.game.cells)
        first = 0 if shape in ("dict0", "dict-pairs") else 1
        if shape.startswith("dict-pairs"):
            places = (divmod(cell, self.game.width) for cell in cells)
            return [(row + first, column + first) for row, column in places]
        numbers = [str(cell + first) if shape == "dict-text" else cell + first for cell in cells]
        return self.call.named_keys or numbers
