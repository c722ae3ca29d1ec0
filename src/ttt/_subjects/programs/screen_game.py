"""One game against the running program. X is whoever moves first, whatever mark it draws."""

import copy
from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

from ttt import engine
from ttt._model.choices import Moves
from ttt._model.closable import Closable
from ttt._model.obstacles.of_programs import EndedEarly
from ttt._subjects.programs.reading import CELLS, Reading
from ttt._subjects.programs.replies import Exchange, ReplyReader, misread
from ttt._subjects.programs.runs import Input, ProgramRun, Route, Runner
from ttt._subjects.programs.screen import Frame

EMPTY_BOARD = "." * 9


class NotAnOpening(Exception):
    """The board has more than one mark already."""


class ScreenGame(Closable):
    def __init__(self, run: ProgramRun, reading: Reading, since: int = 0) -> None:
        """The run is waiting for the person's first move. The game began at input `since`."""
        self.run = run
        self.reading = reading
        self.board = EMPTY_BOARD
        self.moves: Moves = ()
        self.side = "O"
        self.is_broken_off = False  # by a fault or an obstacle
        # A frame with no free cell is a numbered key, or a decoration.
        boards = [f for f in reading.frames(run.seen[since:]) if len(reading.marked(f)) < 9]
        marked = reading.marked(boards[-1]) if boards else set()
        if len(marked) > 1:
            raise NotAnOpening
        for cell in marked:
            self.side = "X"
            self._add(cell)
            if boards[-1][cell] == reading.persons:
                self.reading = reading.with_marks_swapped()

    def close(self) -> None:
        self.run.close()

    @property
    def is_over(self) -> bool:
        return self.is_broken_off or engine.is_over(self.board)

    def as_opening(self) -> "Opening":
        """Call it before the person's first move."""
        rolls = "/".join(seen.rolls.script for seen in self.run.seen)
        return Opening(self.run.route, self.reading, self.moves, rolls)

    def fork(self) -> "ScreenGame | None":
        run = self.run.fork()
        if run is None:
            return None
        twin = copy.copy(self)
        twin.run = run
        return twin

    def play(self, cell: int, script: str = "e") -> Exchange:
        """Makes the person's move, and reads the reply."""
        exchange = self._take_turn(cell, script)
        if exchange.reply is not None:
            self._add(exchange.reply)
        self.is_broken_off = bool(exchange.fault or exchange.obstacle)
        return exchange

    def play_out(self, order: Sequence[int] = CELLS) -> list[Exchange]:
        """Plays to the end, each time on the first cell of `order` that is free."""
        exchanges = []
        while not self.is_over:
            exchanges.append(self.play(next(cell for cell in order if cell not in self.moves)))
        return exchanges

    def mark_of(self, ply: int) -> str:
        is_the_programs = "XO"[ply % 2] == self.side
        return self.reading.programs if is_the_programs else self.reading.persons

    def is_overwritten(self, frame: Frame) -> bool:
        """Whether it shows one player's cell with the other's mark."""
        marks = {self.reading.persons, self.reading.programs}
        return any(frame[cell] in marks - {self.mark_of(n)} for n, cell in enumerate(self.moves))

    def goes_on_with(self, free: Sequence[int]) -> bool:
        """Tries the first of these cells, to see if the program takes the game to be going on."""
        return self.reading.probe(self.run, free[:1], set(self.moves)) is not None

    def _add(self, cell: int) -> None:
        self.board = engine.play(self.board, cell)
        self.moves = (*self.moves, cell)

    def _take_turn(self, cell: int, script: str) -> Exchange:
        state = self.run.latest.state
        is_last_cell = self.board.count(".") == 1
        would_win = engine.winner(engine.play(self.board, cell)) is not None
        if is_last_cell and self._is_spared(cell, would_win):
            self._add(cell)
            return Exchange((), was_made_for_the_person=True)
        if state == "ended":
            return Exchange((), obstacle=EndedEarly(self.moves))
        seen = self.reading.press(self.run, cell, script)
        if not self.reading.frames_with({*self.moves, cell}, seen):
            if state == "crashed" and (would_win or is_last_cell):
                return misread(seen, self.moves, "it had crashed")
            if would_win and not self._has_ended_unseen(cell):
                return misread(seen, self.moves, "it did not take the winning move")
        self._add(cell)
        if engine.is_over(self.board):
            return Exchange(seen)
        return ReplyReader(self.run, self.reading, self.board, self.moves, seen).read()

    def _is_spared(self, last_cell: int, would_win: bool) -> bool:
        """Whether the program has filled the last cell for the person, or called the draw early."""
        latest = self.run.seen[-len(self.reading.keys[last_cell]) :]
        is_filled = bool(self.reading.frames_with(set(CELLS), latest))
        return is_filled or (self.run.latest.state == "ended" and not would_win)

    def _has_ended_unseen(self, winning_cell: int) -> bool:
        others = [cell for cell in engine.free_cells(self.board) if cell != winning_cell]
        return self.reading.view.may_omit_last_move and not self.goes_on_with(others)


class Opening(NamedTuple):
    """A route through the menus to the person's first move, with one outcome of each roll."""

    route: Route
    reading: Reading
    moves: Moves  # the program's first move, if it begins
    rolls: str  # the exact ones that the route takes, with a "/" between its inputs

    @property
    def side(self) -> str:
        return "X" if self.moves else "O"

    def with_scripts(self, scripts: Sequence[str]) -> "Opening":
        """One for each input. Any that are missing are empty."""
        inputs = zip(self.route, chain(scripts, repeat("")), strict=False)
        return self._replace(route=tuple(Input(done.action, script) for done, script in inputs))

    def begin(self, runner: Runner) -> ScreenGame:
        return begin_game(runner, self.route, self.reading)


def begin_game(runner: Runner, route: Route, reading: Reading) -> ScreenGame:
    """Raises NotAnOpening."""
    with runner.follow(route, reading.keypad).closed_on_error() as run:
        return ScreenGame(run, reading)
