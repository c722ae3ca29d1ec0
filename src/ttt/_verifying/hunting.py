"""Plays live games against an engine that has no true record, in search of a real failure."""

import random

from ttt import engine
from ttt._checks.opponent import Punisher
from ttt._model.evidence import Evidence
from ttt._model.results import Check, Counterexample
from ttt._running.engine import RECORD_HASH_SEED
from ttt._running.pool import Pool
from ttt._verifying.replaying import fault_in
from ttt._verifying.side_run import SideRun

_MOST_FRESH_GAMES = 36
_MOST_GAMES_IN_A_ROW = 1000
_HUNT_SECONDS = 5  # of the engine's processor time, for the games in a row
_GAMES_BETWEEN_LOOKS = 5


def hunt(run: SideRun, so_far: Evidence) -> Evidence:
    run.announce("hunting for a live loss")
    hunter = _Hunter(run)
    found = hunter.in_fresh_processes() or hunter.in_one_process()
    if found is None:
        return Evidence()
    run.bench.watch.on_failure(run.side, found)
    return Evidence({"games": Check("refuted", f"{found.kind} in a live game")}, (found,))


class _Hunter:
    def __init__(self, run: SideRun) -> None:
        self._run = run
        self._engine = run.bench.engine
        self._punisher = Punisher(self._engine.game)
        self._chance = random.Random(0)  # not from --seed, on which no verdict may depend

    def in_fresh_processes(self) -> Counterexample | None:
        """One game from each opening, which `ttt replay` can repeat."""
        for number in range(min(self._engine.game.cells, _MOST_FRESH_GAMES)):
            with self._engine.pool(RECORD_HASH_SEED + number) as pool:
                if found := self._play(pool, number):
                    return found._replace(seed=RECORD_HASH_SEED + number)
        return None

    def in_one_process(self) -> Counterexample | None:
        """A loss that needs earlier games counts only if nothing would have reset the engine."""
        if self._engine.guessed:
            return None
        with self._engine.pool(RECORD_HASH_SEED) as pool:
            (runner,) = pool.runners
            for earlier in range(_MOST_GAMES_IN_A_ROW):
                found = self._play(pool, earlier)
                if found or earlier % _GAMES_BETWEEN_LOOKS == 0:
                    if runner.changes().may_reset:
                        return None
                    if found:
                        return found._replace(seed=RECORD_HASH_SEED, earlier_games=earlier)
                    if runner.child.processor_seconds() > _HUNT_SECONDS:
                        return None
        return None

    def _play(self, pool: Pool, number: int) -> Counterexample | None:
        """Games of successive numbers open on successive cells."""
        game, side = self._engine.game, self._run.side
        board = start = self._chance.choice(self._run.scope.starts)
        moves: list[int] = []
        rolls: list[str] = []
        while not engine.is_over(board, game):
            if engine.to_move(board) == side:
                answer = pool.play(side, board, f"s{self._chance.randrange(1000)}")
                if answer.interference:
                    return None
                rolls.append(
                    answer.fault.rolls if answer.fault else answer.rolls_for(answer.cells[0])
                )
                if fault := fault_in(answer, board):
                    kind, detail = fault
                    return Counterexample(kind, start, tuple(moves), tuple(rolls), detail)
                cell = self._chance.choice(answer.cells)
            elif moves:
                cell = self._chance.choice(self._punisher(board))
            else:
                free = engine.free_cells(board)
                cell = free[number % len(free)]
            moves.append(cell)
            board = engine.play(board, cell)
        if engine.winner(board, game) in (None, side):
            return None
        return Counterexample("loss", start, tuple(moves), tuple(rolls))
