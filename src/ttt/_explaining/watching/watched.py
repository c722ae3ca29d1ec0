"""A function that a program was seen to call for its moves."""

from typing import NamedTuple

from tree_sitter import Node

from ttt._explaining.source import Source, name_called
from ttt._explaining.watching.adapter import AdapterWriter
from ttt._explaining.watching.boards import Naming, Placing, left_by
from ttt._subjects.runtimes.javascript.rewriting.syntax import ancestors
from ttt.engine import to_move


class Watched(NamedTuple):
    source: Source
    node: Node
    writer: AdapterWriter
    answer: Naming | Placing

    @property
    def names_the_move(self) -> bool:
        """Or else it places it."""
        return isinstance(self.answer, Naming)

    @property
    def adapter(self) -> str:
        return self.writer.text(self.answer)

    @property
    def side(self) -> str:
        return to_move(self.writer.calls[0].board)

    @property
    def can_be_saved(self) -> bool:
        """Only the real call may be. One in JavaScript needs all its scripts joined."""
        return self.source.is_python and self.writer.is_exact

    def cell_on(self, board: str) -> int | None:
        """What it chose there while it was watched, if it was."""
        for call in self.writer.calls:
            if call.board == board:
                if isinstance(self.answer, Naming):
                    return self.answer.cell_in(left_by(call))
                return call.reply
        return None

    def calls_in(self, source: Source) -> list[Node]:
        """Those that other functions make of it."""
        return [
            call
            for call in source.of_type("call", "call_expression")
            if name_called(call) == self.writer.name and self.node not in ancestors(call)
        ]
