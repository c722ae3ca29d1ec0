"""The function behind an engine, which can be asked about any board, and the files that hold it."""

from collections.abc import Sequence
from typing import NamedTuple

from ttt._explaining.choices import Choice
from ttt._explaining.source import Source
from ttt._explaining.watching.watched import Watched
from ttt._subjects.functions.engine import Engine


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
