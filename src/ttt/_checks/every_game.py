"""The walk over games: every move of the person's, under every branch of the engine's rolls.

Games that meet on a board are not merged. Each is played from a fresh start, or from a copy of
one, so whatever the engine remembers within a game is covered, wherever it keeps that.
"""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from threading import Condition
from typing import NamedTuple

from ttt import engine
from ttt._checks.game_log import GameLog
from ttt._model.choices import Branch, Path
from ttt._model.obstacles.of_games import PlayedDifferently, RolledDifferently, TooManyGames
from ttt._model.subject import LiveGame, Turn

Admits = Callable[[str, int], bool]  # may the person take this cell, in this shard?
_WAKE_SECONDS = 0.1


class Plan(NamedTuple):
    most_turns: int  # one that is played again, for want of a copy, counts too
    admits: Admits | None = None
    merges_rolls: bool = False  # of the rolls that give one reply, only the first are played on
    is_wanted: Callable[[Path], bool] = lambda _: True  # else the walk is not complete


@dataclass(eq=False)
class _Junction:
    """A point in a game from which there are several ways on."""

    path: Path
    game: LiveGame | None  # it waits there, to be copied. Without it, the path is played again
    waiting: list[tuple[Path, Branch]]
    share: float  # of the whole walk, for each of the person's moves
    under_way: int = 0
    replies: set[object] = field(default_factory=set)  # that have been played on


class GameWalk:
    def __init__(self, start_game: Callable[[], LiveGame], log: GameLog, plan: Plan) -> None:
        self.turns = 0
        self.games = 0  # that have been played as far as they will be
        self.share_done = 0.0  # as if all ways on from a junction were equally long
        self.has_merged = False
        self._start_game = start_game
        self._log = log
        self._plan = plan
        self._junctions: list[_Junction] = []
        self._changed = Condition()
        self._most_rolls: dict[int, int] = {}  # that branched in one turn, by its free cells
        self._has_skipped = False
        self._is_stopped = False

    def run(self, starts: Sequence[str], jobs: int, watch: Callable[[], None]) -> bool:
        """Tells whether every game was played. `watch` is called often, in the caller's thread."""
        for start in reversed(starts):
            self._add_junction(Path(start, start), None, 1 / len(starts))
        try:
            if jobs == 1:
                self._work(after_a_game=watch)
            else:
                self._work_in_threads(jobs, watch)
        finally:
            for junction in self._junctions:
                _close(junction.game)
        return not self._is_stopped and not self._has_skipped

    @property
    def is_stopped(self) -> bool:
        return self._is_stopped

    def stop(self) -> None:
        with self._changed:
            self._is_stopped = True
            self._changed.notify_all()

    def _work_in_threads(self, jobs: int, watch: Callable[[], None]) -> None:
        threads = ThreadPoolExecutor(jobs)
        try:
            workers = [threads.submit(self._work, lambda: None) for _ in range(jobs)]
            while wait(workers, _WAKE_SECONDS).not_done:
                watch()
        except BaseException:
            self.stop()
            raise
        finally:
            threads.shutdown(wait=False)  # after Ctrl-C, one may still wait for a slow engine
        for worker in workers:
            worker.result()

    def _work(self, after_a_game: Callable[[], None]) -> None:
        try:
            while task := self._take():
                if not self._play(*task):
                    after_a_game()
        except BaseException:
            self.stop()
            raise

    def _take(self) -> tuple[_Junction, Path, Branch, LiveGame | None] | None:
        """The next way on from the deepest junction. None once there is nothing left to do."""
        with self._changed:
            while self._junctions and not self._is_stopped:
                junction = next((each for each in reversed(self._junctions) if each.waiting), None)
                if junction is None:
                    self._changed.wait()
                    continue
                path, branch = junction.waiting.pop()
                if self._plan.is_wanted(path):
                    junction.under_way += 1
                    return junction, path, branch, self._game_from(junction, path, branch)
                self._has_skipped = True
                self.share_done += junction.share / math.prod(branch.widths)
                self._leave_if_done(junction)
        return None

    def _leave_if_done(self, junction: _Junction) -> None:
        if not junction.waiting and not junction.under_way:
            self._junctions.remove(junction)
            _close(junction.game)
        self._changed.notify_all()

    def _game_from(self, junction: _Junction, path: Path, branch: Branch) -> LiveGame | None:
        """A copy if more ways may follow, and else the game itself. A wrong guess costs time."""
        most_rolls = self._most_rolls.get(path.board.count("."), any(self._most_rolls.values()))
        may_roll = _rolls_in(branch.widths) < most_rolls
        may_roll &= not engine.is_over(path.board, self._log.game)
        game = junction.game
        copy = game.fork() if game and (junction.waiting or may_roll) else None
        if copy is None:
            junction.game = None
        return copy or game

    def _play(self, junction: _Junction, path: Path, branch: Branch, game: LiveGame | None) -> bool:
        """Takes one turn. Tells whether the game goes on."""
        try:
            game = game or self._play_again(junction.path)
            turn = self._turn(game, path, branch) if game else None
        except BaseException:
            _close(game)
            raise
        with self._changed:
            onward = self._follow(junction, path, branch, turn) if turn else []
            junction.under_way -= 1
            self._leave_if_done(junction)
            share = junction.share / math.prod(turn.widths if turn else ())
            for reply in onward[1:]:  # it answered with a set of cells
                self._add_junction(reply, game.fork() if game else None, share / len(onward))
            if onward:
                self._add_junction(onward[0], game, share / len(onward))
            else:
                self.games += 1
                self.share_done += share
        if not onward:
            _close(game)
        return bool(onward)

    def _turn(self, game: LiveGame, path: Path, branch: Branch) -> Turn | None:
        """None if it did not take the rolls that led to this branch."""
        self._count_turn()
        turn = game.play(path.board, branch.script)
        if turn.obstacle or branch.fits(turn.widths):
            return turn
        self._log.add_obstacle(RolledDifferently(path.moves))
        self.stop()
        return None

    def _follow(self, junction: _Junction, path: Path, branch: Branch, turn: Turn) -> list[Path]:
        """Adds the branches that a turn passed by. Returns the games that go on after it."""
        free = path.board.count(".")
        self._most_rolls[free] = max(self._most_rolls.get(free, 0), _rolls_in(turn.widths))
        if not turn.answer.unenumerated:
            junction.waiting += [(path, other) for other in branch.passed_by(turn.widths)]
        if turn.looped:  # another branch leads to all that this one could
            return []
        onward = self._log.add(path.with_choice(branch.script, turn.rolls, turn.answer.cells), turn)
        if not onward or not self._plan.merges_rolls:
            return onward
        reply = path.board, turn.opening, turn.answer.cells
        if reply in junction.replies:
            self.has_merged = True
            return []
        junction.replies.add(reply)
        return onward

    def _add_junction(self, path: Path, game: LiveGame | None, share: float) -> None:
        board, admits = path.board, self._plan.admits
        if engine.to_move(board) == self._log.side:
            ways = [path]
        else:
            cells = reversed(engine.free_cells(board))
            ways = [path.after(c) for c in cells if not admits or admits(board, c)]
        if ways:
            waiting = [(way, Branch()) for way in ways]
            self._junctions.append(_Junction(path, game, waiting, share / len(ways)))
        else:
            _close(game)

    def _play_again(self, path: Path) -> LiveGame | None:
        """None if the same choices do not give the same game."""
        game = self._start_game()
        try:
            for choice in path.choices:
                self._count_turn()
                cells = game.play(choice.board, choice.script).answer.cells
                if cells != choice.cells:
                    self._log.add_obstacle(PlayedDifferently(choice.board, choice.cells, cells))
                    self.stop()
                    game.close()
                    return None
        except BaseException:
            game.close()
            raise
        return game

    def _count_turn(self) -> None:
        self.turns += 1
        if self.turns > self._plan.most_turns:
            self._log.add_obstacle(TooManyGames())
            self.stop()


def _rolls_in(widths: Sequence[int]) -> int:
    return sum(width > 1 for width in widths)


def _close(game: LiveGame | None) -> None:
    if game:
        game.close()
