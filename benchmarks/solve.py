"""The solver beside easyAI's Negamax with a table: python -m benchmarks.solve."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from ttt._model.game import parse_game

GAMES = ["4x4:4", "5x4:4", "5x5:4", "6x5:4", "6x6:4", "6x6:5", "7x4:4"]


def with_ttt(game):
    from ttt._players.solver import Budget, Prover, position_of

    prover = Prover(Budget())
    started = time.process_time()
    value = prover.value(position_of("." * game.cells, game))  # with building the game's tables
    return value, prover.budget.spent, time.process_time() - started


def with_easyai(game):
    from easyAI import Negamax, TranspositionTable, TwoPlayerGame

    from ttt.engine import streaks

    runs = streaks(game)

    class InARow(TwoPlayerGame):
        """easyAI's own tic-tac-toe, on any board and with a quicker test for a win."""

        def __init__(self):
            self.board, self.current_player, self.nodes = [0] * game.cells, 1, 0

        def possible_moves(self):
            return [cell for cell, mark in enumerate(self.board) if not mark]

        def make_move(self, cell):
            self.nodes += 1
            self.board[cell] = self.current_player

        def unmake_move(self, cell):
            self.board[cell] = 0

        def lose(self):
            return [self.opponent_index] * game.k in map(self.board.__getitem__, runs)

        def is_over(self):
            return 0 not in self.board or self.lose()

        def scoring(self):
            return -100 if self.lose() else 0

        def ttentry(self):
            return tuple(self.board)

    state, negamax = InARow(), Negamax(game.cells, win_score=100, tt=TranspositionTable())
    started = time.process_time()
    negamax(state)
    value = "draw" if negamax.alpha == 0 else "win" if negamax.alpha > 0 else "loss"
    return value, state.nodes, time.process_time() - started


def measured(solver, name):
    result = solver(parse_game(name))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return *result, peak / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    print("| solver | game | value for X | nodes | CPU time | peak memory | easyAI's 4x4:4 takes |")
    print("|---|---|---|--:|--:|--:|--:|")
    runs = [("easyAI", with_easyai, "4x4:4"), *(("ttt", with_ttt, name) for name in GAMES)]
    baseline = None
    # A new process for each, so that no table is warm and each peak is its own.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for label, solver, name in runs:
            value, nodes, seconds, megabytes = pool.submit(measured, solver, name).result()
            baseline = baseline or seconds
            print(
                f"| {label} | {name} | {value} | {nodes:,} | {seconds * 1000:,.1f} ms "
                f"| {megabytes:.0f} MB | {baseline / seconds:,.1f} times as long |"
            )


if __name__ == "__main__":
    main()
