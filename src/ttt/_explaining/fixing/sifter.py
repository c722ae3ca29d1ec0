"""Tries edited sources quickly, in one process. It proves nothing: `verify` judges a survivor."""

import time
from collections.abc import Iterable, Iterator, Sequence

from ttt import engine
from ttt._checks.exhaustive import Walk
from ttt._explaining.choices import Choice, choice_of
from ttt._model.claims import Claim
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.strategy import Answer
from ttt._model.subject import ONE_SAMPLE
from ttt._players.simple import worth_of_moves
from ttt._processes.memory import megabytes_of
from ttt._subjects.functions.runners import HostedRunner
from ttt._subjects.runtimes.protocol import Reload

_MAX_MEGABYTES = 500
# An edit may well bring in an endless loop, so a move gets little more time than a search needs.
_SMALL_BOARD = 4  # free cells
_SECONDS_ON_A_SMALL_BOARD = 0.1
_TIMES_AS_LONG_FOR_EACH_CELL = 4


class OutOfTime(Exception):
    """The time for the whole search is over."""


class Sifter:
    def __init__(self, runner: HostedRunner, game: Game, claim: Claim, deadline: float) -> None:
        self._runner = runner
        self._game = game
        self._claim = claim
        self._deadline = deadline
        self._killers: list[str] = []  # boards on which earlier edits failed, the latest first
        self._was_slow = False
        self._usual: tuple[Reload, Choice] | None = None  # the engine unedited, and one move
        self._failing_game: Sequence[str] = ()
        self._asked_first: Sequence[str] = ()

    def begin(self, unedited: Reload, blunder: str, failing_game: Sequence[str]) -> bool:
        """False unless it goes wrong here too. With a memory, that may take the whole game."""
        self._failing_game = failing_game
        self.load(unedited)
        self._usual = unedited, self.choice_on(blunder)
        if self._usual[1].is_perfect:
            self._asked_first = failing_game
            return self._first_mistake(unedited, [blunder]) is not None
        return True

    def load(self, edit: Reload) -> bool:
        self.seconds_left()
        self._drop_a_swollen_process()
        try:
            return self._runner.child.reload(edit)
        except (GaveUp, BadInput):
            return False

    def _drop_a_swollen_process(self) -> None:
        process = self._runner.child.process
        if self._was_slow and process and megabytes_of(process.tree.leader.pid) > _MAX_MEGABYTES:
            self._runner.child.stop()
        self._was_slow = False

    def seconds_left(self) -> float:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise OutOfTime
        return left

    def _answer(self, board: str) -> Answer:
        more_cells = max(0, board.count(".") - _SMALL_BOARD)
        enough = _SECONDS_ON_A_SMALL_BOARD * _TIMES_AS_LONG_FOR_EACH_CELL**more_cells
        limit, began = min(enough, self.seconds_left()), time.monotonic()
        try:
            (run,) = self._runner.run(engine.to_move(board), [board], [ONE_SAMPLE], limit)
        except (GaveUp, BadInput):
            return Answer(())
        self._was_slow |= time.monotonic() - began > _SECONDS_ON_A_SMALL_BOARD
        return run.answer

    def _choice(self, board: str, answer: Answer) -> Choice:
        return choice_of(board, answer, worth_of_moves(board, self._game), self._claim)

    def choice_on(self, board: str) -> Choice:
        return self._choice(board, self._answer(board))

    def first_mistake(self, edit: Reload, boards: Sequence[str]) -> Choice | None:
        """An earlier edit may have spoiled the process, as `Math = 0` does. Then it is replaced."""
        mistake = self._first_mistake(edit, boards)
        if mistake and mistake.faulty and self._is_spoiled():
            self._runner.child.stop()
            return self._first_mistake(edit, boards)
        return mistake

    def _is_spoiled(self) -> bool:
        assert self._usual
        unedited, choice = self._usual
        return not self.load(unedited) or self.choice_on(choice.board) != choice

    def _first_mistake(self, edit: Reload, boards: Sequence[str]) -> Choice | None:
        """Most edits fail where earlier ones did, so the small ones among those are asked first."""
        if not self.load(edit):
            return self._choice(boards[0], Answer(()))
        for board in (*self._asked_first, *self._killers, *boards):
            choice = self.choice_on(board)
            if not choice.is_perfect and (choice.holds or choice.faulty):
                if board.count(".") <= _SMALL_BOARD + 1:
                    self._killers = list(dict.fromkeys([board, *self._killers]))
                return choice
        return None

    def holds_in_its_own_games(self, edit: Reload, sides: str) -> bool:
        if not self.load(edit):
            return False
        if any(self.choice_on(board).is_blunder for board in reversed(self._failing_game)):
            return False
        return all(map(self._holds_from_the_start, sides))

    def _holds_from_the_start(self, side: str) -> bool:
        walk = Walk(self._game, side, claims=[self._claim])

        def ask(boards: Iterable[str]) -> Iterator[Answer]:
            for board in boards:
                # Once it has a bad line, an answer with no move ends each of its lines.
                yield Answer(()) if walk.bad_line_for(self._claim) else self._answer(board)

        return walk.run(ask).bad_line_for(self._claim) is None
