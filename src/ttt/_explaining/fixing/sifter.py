"""Tries edited sources quickly, in one process. It proves nothing: `verify` judges a survivor."""

import time
from collections.abc import Iterable, Iterator, Sequence

from ttt import engine
from ttt._checks.exhaustive import Walk
from ttt._explaining.choices import Choice, choice_of
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.strategy import Answer
from ttt._players.simple import worth_of_moves
from ttt._processes.memory import megabytes_of
from ttt._subjects.functions.runners import HostedRunner
from ttt._subjects.runtimes.javascript.rewriting.files import rewrite

_SCRIPT = "s0"  # one sample of the engine's rolls
_MAX_MEGABYTES = 500
# An edit may well bring in an endless loop, so a move gets little more time than a search needs.
_SMALL_BOARD = 4  # free cells
_SECONDS_ON_A_SMALL_BOARD = 0.1
_TIMES_AS_LONG_FOR_EACH_CELL = 4


class OutOfTime(Exception):
    """The time for the whole search is over."""


class Sifter:
    def __init__(self, runner: HostedRunner, game: Game, deadline: float, is_python: bool) -> None:
        self._runner = runner
        self._game = game
        self._deadline = deadline
        self._is_python = is_python
        self._killers: list[str] = []  # boards on which earlier edits failed, the latest first
        self._was_slow = False
        self._usual: tuple[str, Choice] | None = None  # the source unedited, and one of its moves

    def load(self, source: str) -> bool:
        self._seconds_left()
        self._drop_a_swollen_process()
        try:
            runnable = source if self._is_python else rewrite(source, "main").code
            return self._runner.child.reload(runnable)
        except (GaveUp, BadInput):
            return False

    def _drop_a_swollen_process(self) -> None:
        process = self._runner.child.process
        if self._was_slow and process and megabytes_of(process.tree.leader.pid) > _MAX_MEGABYTES:
            self._runner.child.stop()
        self._was_slow = False

    def _seconds_left(self) -> float:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise OutOfTime
        return left

    def _answer(self, board: str) -> Answer:
        more_cells = max(0, board.count(".") - _SMALL_BOARD)
        enough = _SECONDS_ON_A_SMALL_BOARD * _TIMES_AS_LONG_FOR_EACH_CELL**more_cells
        limit, began = min(enough, self._seconds_left()), time.monotonic()
        try:
            (run,) = self._runner.run(engine.to_move(board), [board], [_SCRIPT], limit)
        except (GaveUp, BadInput):
            return Answer(())
        self._was_slow |= time.monotonic() - began > _SECONDS_ON_A_SMALL_BOARD
        return run.answer

    def choice_on(self, board: str) -> Choice:
        return choice_of(board, self._answer(board), worth_of_moves(board, self._game))

    def note_what_is_usual(self, original: str, board: str) -> None:
        self.load(original)
        self._usual = original, self.choice_on(board)

    def first_mistake(self, source: str, boards: Sequence[str]) -> Choice | None:
        """An earlier edit may have spoiled the process, as `Math = 0` does. Then it is replaced."""
        mistake = self._first_mistake(source, boards)
        if mistake and mistake.faulty and self._is_spoiled():
            self._runner.child.stop()
            return self._first_mistake(source, boards)
        return mistake

    def _is_spoiled(self) -> bool:
        assert self._usual
        original, choice = self._usual
        return not self.load(original) or self.choice_on(choice.board) != choice

    def _first_mistake(self, source: str, boards: Sequence[str]) -> Choice | None:
        """Most edits fail where earlier ones did, so the small ones among those are asked first."""
        if not self.load(source):
            return choice_of(boards[0], Answer(()), worth_of_moves(boards[0], self._game))
        for board in (*self._killers, *boards):
            choice = self.choice_on(board)
            if not choice.is_perfect:
                if board.count(".") <= _SMALL_BOARD + 1:
                    self._killers = list(dict.fromkeys([board, *self._killers]))
                return choice
        return None

    def holds_on(self, boards: Iterable[str]) -> bool:
        return not any(self.choice_on(board).is_blunder for board in boards)

    def never_loses_from_the_start(self, side: str) -> bool:
        walk = Walk(self._game, side)

        def ask(boards: Iterable[str]) -> Iterator[Answer]:
            for board in boards:
                # Once it has a bad line, an answer with no move ends each of its lines.
                yield Answer(()) if walk.bad_line else self._answer(board)

        return walk.run(ask).bad_line is None
