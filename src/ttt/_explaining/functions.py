"""The function behind an engine, which can be asked about any board, and the files that hold it."""

from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from ttt._explaining.choices import Choice
from ttt._explaining.source import Source, ancestors, text_of
from ttt._explaining.watching.adapter import AdapterWriter
from ttt._explaining.watching.boards import Naming, Spelling, left_by
from ttt._subjects.functions.engine import Engine


class Watched(NamedTuple):
    """A function that a program was seen to call for its moves."""

    source: Source
    node: Node
    writer: AdapterWriter
    answer: Naming | tuple[str, Spelling]

    @property
    def names_the_move(self) -> bool:
        """Or else it places it."""
        return isinstance(self.answer, Naming)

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
            if text_of(call.children[0]).rpartition(".")[2] == self.writer.name
            and self.node not in ancestors(call)
        ]


class Function(NamedTuple):
    engine: Engine
    sources: Sequence[Source] = ()  # a built-in engine or a command has none
    watched: Watched | None = None  # if the subject is a program

    def has_made(self, blunder: Choice | None) -> bool:
        """A program may have played another move than the one that it chose."""
        if self.watched is None or blunder is None:
            return True
        was_called = any(call.board == blunder.board for call in self.watched.writer.calls)
        return was_called and (
            blunder.faulty or self.watched.cell_on(blunder.board) in blunder.played
        )
