"""Random games on 15x15:5 beside one game of `search`: python -m benchmarks.hunting."""

import runpy
import time

from benchmarks.measure import ENGINES, run, table
from ttt import engine
from ttt._model.game import Game
from ttt._players import search

GOMOKU = Game(15, 15, 5)
GREEDY = ENGINES / "greedy.py"


def seconds_for_one_game():
    players = {"X": runpy.run_path(GREEDY)["move"], "O": search.move}
    began, board = time.process_time(), "." * GOMOKU.cells
    while not engine.is_over(board, GOMOKU):
        player = engine.to_move(board)
        board = engine.play(board, players[player](board, player, GOMOKU))
    return time.process_time() - began


def main():
    one_game = seconds_for_one_game()
    flags = ("--game", GOMOKU, "--side", "X", "--checks", "games")
    hunt = run("-m", "ttt", "verify", GREEDY, *flags, exits=(1,)).cpu
    table(
        ["`greedy.py` as X on 15x15:5", "processor time", "ratio"],
        ["one game against `search`", f"{one_game:.1f} s", ""],
        ["refuted by `ttt verify --checks games`", f"{hunt:.1f} s", f"{hunt / one_game:.1f}"],
    )


if __name__ == "__main__":
    main()
