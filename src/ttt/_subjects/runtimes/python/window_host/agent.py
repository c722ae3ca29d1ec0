"""Carries out ttt's commands. `pointer_messages.py` describes them, and the reports.

The program stays in charge of its own loop. Wherever it would wait for the person, it takes the
agent's next step instead.
"""

import builtins
import os
import re
import runpy
import sys
import threading
import traceback
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import msgspec

from ttt._subjects.runtimes.pointer_messages import (
    Appearance,
    Area,
    Command,
    Observation,
    RollsTaken,
    Survey,
)
from ttt._subjects.runtimes.python.chance import numpy_generators
from ttt._subjects.runtimes.python.chance.origins import is_ttt, own_traceback
from ttt._subjects.runtimes.python.chance.watcher import watcher
from ttt._subjects.runtimes.python.line import Line
from ttt._subjects.runtimes.python.window_host.clock import clock, real_sleep
from ttt._subjects.runtimes.python.window_host.dialogs import Dialogs, likely_answers
from ttt._subjects.runtimes.python.window_host.messages import Launch, WindowReport
from ttt._subjects.runtimes.python.window_host.toolkit import Clickable, Step, Toolkit
from ttt._subjects.workspace.inside import entering


class Agent:
    def __init__(self, line: Line, toolkit: Toolkit) -> None:
        self.areas: tuple[Area, ...] = ()
        self.is_in_game = False
        self._reads_words = False
        self._line = line
        self._toolkit = toolkit
        request = self._answer(toolkit.can_fork, may_fork=True)
        self._launch = msgspec.json.decode(request, type=Launch)
        self._dialogs = Dialogs(self.take_step)
        self._words: list[str] = []  # that were shown since the last report
        self._steps: Iterator[Step] = iter(())
        self._observations: list[Observation] = []
        self._error = ""
        self._error_may_be_ours = False
        self._has_ended = False
        self._selected: tuple[str, ...] = ()  # it still holds once its menu has gone
        self._threads_before_the_game: set[threading.Thread] = set()
        self._last_cell: int | None = None  # the one whose mark ends the game
        self._last_cell_when_free: Appearance = frozenset()
        self._last_picture: bytes | None = None  # taken as soon as that mark shows

    def run(self) -> None:
        start = self._launch.start
        program = Path(entering.place_of(self._launch.program))
        sys.path.insert(0, str(program.parent))
        sys.argv = [program.name]
        clock.install(before_sleep=self.observe)
        vars(builtins)["input"] = lambda words="": self.ask(words, likely_answers(str(words)))
        threading.excepthook = lambda raised: self.note_error(raised.exc_value or SystemExit())
        self._begin(start)
        self._steps = self._serve(start)
        try:
            runpy.run_path(str(program), run_name="__main__")
        except BaseException as error:
            self.note_error(error)
        self._has_ended = True
        while True:
            next(self._steps)  # with no program left, there is nothing for a step to do

    def take_step(self) -> None:
        next(self._steps)()

    def ask(self, question: str, answers: list[str]) -> str:
        """In a game the last answer is given at once. Before it, ttt chooses."""
        self.observe()
        self._words.append(str(question))
        return self._dialogs.show(str(question), answers[-1:] if self.is_in_game else answers)

    def note_words(self, *lines: str) -> None:
        if self._reads_words:
            self._words += [line for line in lines if line not in self._words]

    def note_error(self, error: BaseException) -> None:
        if not isinstance(error, SystemExit):
            folder = f"{Path(self._launch.program).parent}{os.sep}"
            self._error = self._error or own_traceback(error).replace(folder, "")
            raisers = traceback.extract_tb(error.__traceback__)[-1:]
            self._error_may_be_ours |= any(is_ttt(each.filename) for each in raisers)

    def observe(self) -> None:
        """Looks at the board, and keeps what it sees if that is new."""
        board = self._board()
        if self._reads_words:
            self.note_words(*self._toolkit.words())
        if not self._observations or self._observations[-1].board != board:
            self._observations.append(Observation(board, _rolls_taken()))
        if self._last_cell is None or self._last_picture is not None or not board:
            return
        if board[self._last_cell] != self._last_cell_when_free:
            self._last_picture = self._toolkit.picture() if self._launch.setup.faithful else b""

    def _board(self) -> tuple[Appearance, ...]:
        if self._dialogs.is_open:
            return ()
        return self._toolkit.board()

    def _serve(self, command: Command) -> Iterator[Step]:
        while True:
            yield from self._come_to_rest(command.patience)
            command = self._next_command(self._report(command))
            self._begin(command)
            yield from self._steps_of(command)

    def _next_command(self, answer: WindowReport | bytes) -> Command:
        while True:
            line = self._answer(answer, self._toolkit.can_fork)
            command: Command | None = msgspec.json.decode(line, type=Command | None)
            if command:
                return command
            answer = self._last_picture or self._toolkit.picture()

    def _answer(self, answer: object, may_fork: bool) -> bytes:
        """Returns the next request."""
        with self._toolkit.paused():
            self._line.send(msgspec.json.encode(answer))
            return self._line.receive(may_fork and sys.platform == "linux") or self._line.leave()

    def _begin(self, command: Command) -> None:
        self.areas, self._reads_words = command.areas, command.reads_words
        if command.kind == "wait":
            return
        watcher.begin(command.script, self._launch.setup.most_branches)
        if not self.is_in_game:
            self._threads_before_the_game = set(threading.enumerate())
        self.is_in_game = command.kind in ("cell", "point")

    def _steps_of(self, command: Command) -> Iterable[Step]:
        if self._has_ended:
            return []
        if command.kind == "control":
            chosen = self._clickables().get(command.words)
            return chosen.steps if chosen else []
        if command.kind == "point" and min(command.point) >= 0 and not self._dialogs.is_open:
            return self._toolkit.click_point(command.point)
        if command.kind == "cell" and self._board():
            return self._click_cell(command)
        return []

    def _click_cell(self, command: Command) -> Iterator[Step]:
        hover, *press_and_release = self._toolkit.click_cell(command.cell)
        yield hover
        if command.ends_game and (board := self._board()):
            self._last_cell, self._last_cell_when_free = command.cell, board[command.cell]
        yield from press_and_release

    def _come_to_rest(self, patience: float) -> Iterator[Step]:
        deadline = clock.skipped + 4 * patience
        quiet_until = clock.skipped + patience
        board = None
        while True:
            while self._is_thinking_in_a_thread():
                yield from self._toolkit.pass_time(clock.skipped)
                yield partial(real_sleep, 0.002)
            self.observe()
            if self._observations[-1].board != board:
                board, quiet_until = self._observations[-1].board, clock.skipped + patience
            if self._has_ended or self._dialogs.is_open or self._last_picture is not None:
                return
            steps = self._toolkit.pass_time(min(quiet_until, deadline))
            if not steps:
                return
            yield from steps

    def _is_thinking_in_a_thread(self) -> bool:
        new_threads = set(threading.enumerate()) - self._threads_before_the_game
        return self.is_in_game and bool(new_threads) and not self._has_ended

    def _clickables(self) -> dict[str, Clickable]:
        """By their words, which are made distinct."""
        if self._has_ended:
            return {}
        by_words: dict[str, Clickable] = {}
        for clickable in self._dialogs.clickables() or self._toolkit.clickables():
            words = first_words = re.sub(r"\s+", " ", clickable.words).strip()
            count = 1
            while words in by_words:
                count += 1
                words = f"{first_words} ({count})"
            by_words[words] = clickable
        return by_words

    def _survey(self) -> Survey:
        clickables = self._clickables()
        states = [(words, clickable.state) for words, clickable in clickables.items()]
        # A drawn board is in the drawing, which is the same whether or not its places are known.
        board = [] if self.areas else list(map(sorted, self._observations[-1].board))
        selected = tuple(words for words, each in clickables.items() if each.is_selected)
        self._selected = selected or self._selected
        state = (states, board, self._dialogs.answered, self._selected)
        return Survey(
            controls=tuple(clickables),
            state=str(zlib.crc32(repr(state).encode())),
            surface=None if self._dialogs.is_open else self._toolkit.surface(),
            drawing=str(zlib.crc32(self._toolkit.drawing())),
            selected=self._selected,
        )

    def _report(self, command: Command) -> WindowReport:
        at_rest = Observation(self._observations[-1].board, _rolls_taken())
        report = WindowReport(
            observations=(*self._observations, at_rest),
            survey=None if command.kind in ("cell", "wait") else self._survey(),
            dialogs=tuple(self._words),
            error=self._error,
            error_may_be_ours=self._error_may_be_ours,
            is_idle=self._toolkit.is_idle(),
            has_ended=self._has_ended,
        )
        self._observations, self._words, self._error = [], [], ""
        return report


def _rolls_taken() -> RollsTaken:
    numpy_generators.check()
    rolls = watcher.rolls
    assert rolls
    return RollsTaken(tuple(rolls.widths), rolls.replay_script(), rolls.capped, watcher.source)
