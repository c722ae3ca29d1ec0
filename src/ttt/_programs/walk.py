"""The walk of a whole program: every move of the person's, under every branch of its rolls.

Games that meet on a board are not merged, as they are for a function. Each is played from a fresh
start, or from a fork of one, so a program that remembers earlier moves is covered too.
"""

from collections.abc import Callable, Sequence
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import NamedTuple

from ttt import engine
from ttt._boards import boards_along
from ttt._model.obstacles.of_programs import PlayedDifferently, TooManyGames
from ttt._programs.branches import Branch, why_unenumerated
from ttt._programs.findings import Findings, Moves
from ttt._programs.live_game import EMPTY_BOARD, LiveGame, NotAnOpening, Opening
from ttt._programs.runs import Runs
from ttt._running.process_tree import WAKE_SECONDS

MOST_TURNS = 150_000


class _Move(NamedTuple):
    cell: int
    scripts: tuple[str, ...]


class _Position(NamedTuple):
    """Where the person is to move, and how to get there again."""

    opening: Opening
    history: tuple[_Move, ...]
    moves: Moves


class _Stop(Exception):
    """The walk cannot be finished. If that is the program's doing, an obstacle says why."""


class LineWalk:
    def __init__(
        self, runs: Runs, findings: Findings, on_turn: Callable[[], None] = lambda: None
    ) -> None:
        """`on_turn` is called from the caller's own thread, while no session is open in it."""
        self.turns = 0
        self._runs = runs
        self._findings = findings
        self._on_turn = on_turn
        self._stopped = Event()
        self._errors: list[BaseException] = []

    def run(self, openings: Sequence[Opening], jobs: int) -> bool:
        """Tells whether every line was played. A time-out raises GaveUp."""
        tasks: SimpleQueue[tuple[Opening, int]] = SimpleQueue()
        for opening in openings:
            for cell in engine.free_cells(boards_along(EMPTY_BOARD, opening.moves)[-1]):
                tasks.put((opening, cell))
        if jobs == 1:
            self._work(tasks, self._on_turn)
        else:
            self._work_in_threads(tasks, jobs)
        if self._errors:
            raise self._errors[0]
        return not self._stopped.is_set()

    def stop(self) -> None:
        self._stopped.set()

    def _work_in_threads(self, tasks: SimpleQueue[tuple[Opening, int]], jobs: int) -> None:
        threads = [Thread(target=self._work, args=(tasks,), daemon=True) for _ in range(jobs)]
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                while thread.is_alive():
                    thread.join(WAKE_SECONDS)
                    self._on_turn()
        except BaseException:
            self._stopped.set()
            raise

    def _work(
        self, tasks: SimpleQueue[tuple[Opening, int]], after_task: Callable[[], None] = lambda: None
    ) -> None:
        try:
            while True:
                opening, cell = tasks.get_nowait()
                position = _Position(opening, (), opening.moves)
                self._explore(position, self._replay(position), [cell])
                after_task()
        except Empty:
            return
        except _Stop:
            self._stopped.set()
        except BaseException as error:
            self._errors.append(error)
            self._stopped.set()

    def _explore(self, position: _Position, game: LiveGame, cells: Sequence[int]) -> None:
        """Plays each of the cells from this position, and closes the game."""
        waiting = [(cell, Branch()) for cell in reversed(cells)]
        spare: LiveGame | None = game
        try:
            while waiting:
                cell, branch = waiting.pop()
                spare = spare or self._replay(position)
                # Without a fork, the game itself goes on, and the next one must start afresh.
                used = spare.fork() if waiting else None
                if used is None:
                    used, spare = spare, None
                waiting += [(cell, other) for other in self._play(position, used, cell, branch)]
        finally:
            if spare:
                spare.run.close()

    def _play(self, position: _Position, game: LiveGame, cell: int, branch: Branch) -> list[Branch]:
        """Plays one move and all that follows. Returns the branches that its rolls passed by."""
        with game:
            self._count_turn()
            move = _Move(cell, branch.scripts(len(game.reading.keys[cell])))
            turn = game.play(*move)
            if not branch.was_followed(turn.seen):
                raise self._played_differently(game.moves)
            self._findings.add(position.opening, game, turn)
            if not game.is_over:
                onward = _Position(position.opening, (*position.history, move), game.moves)
                self._explore(onward, game, engine.free_cells(game.board))
        person_ended_it = turn.reply is None and not game.is_broken_off
        if person_ended_it or why_unenumerated(turn.seen):
            return []
        return list(branch.passed_by(turn.seen))

    def _replay(self, position: _Position) -> LiveGame:
        try:
            game = position.opening.begin(self._runs)
        except NotAnOpening:
            raise self._played_differently(()) from None
        try:
            for move in position.history:
                if game.moves != position.moves[: len(game.moves)] or game.is_over:
                    break
                if game.side == position.opening.side:
                    game.play(*move)
            if game.moves != position.moves or game.is_over:
                raise self._played_differently(game.moves[:-1])
        except BaseException:
            game.run.close()
            raise
        return game

    def _played_differently(self, moves: Moves) -> _Stop:
        self._findings.add_obstacle(PlayedDifferently(moves))
        return _Stop()

    def _count_turn(self) -> None:
        self.turns += 1
        if self.turns > MOST_TURNS:
            self._findings.add_obstacle(TooManyGames())
            raise _Stop
        if self._stopped.is_set():
            raise _Stop
