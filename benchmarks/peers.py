"""What ttt is measured against, each run as a process: python -m benchmarks.peers NAME ARGS."""

import runpy
import sys
from functools import cache

from ttt import engine
from ttt._model.game import parse_game


def open_spiel(listing):
    """The best response to minimax's strategy, for both sides. It must not be a win.

    OpenSpiel asks a policy to list `all` legal moves, and then visits every one. Listing only the
    `chosen` move works too, and spares it most of the tree.
    """
    import pyspiel
    from open_spiel.python import policy
    from open_spiel.python.algorithms.best_response import BestResponsePolicy

    class Minimax(policy.Policy):
        def action_probabilities(self, state, player_id=None):
            others = dict.fromkeys(state.legal_actions() if listing == "all" else (), 0.0)
            return others | {best(str(state).replace("\n", "").upper()): 1.0}

    best = cache(lambda board: engine.move(board, ""))
    game = pyspiel.load_game("tic_tac_toe")
    for opponent in (0, 1):
        response = BestResponsePolicy(game, opponent, Minimax(game, [0, 1]))
        assert response.value(game.new_initial_state()) == 0


def count_lines(move, game, side):
    """A plain memoised walk: lines won, drawn and lost."""

    @cache
    def lines(board):
        if winner := engine.winner(board, game):
            return (1, 0, 0) if winner == side else (0, 0, 1)
        if "." not in board:
            return 0, 1, 0
        cells = [move(board, side)] if engine.to_move(board) == side else engine.free_cells(board)
        return tuple(map(sum, zip(*(lines(engine.play(board, c)) for c in cells), strict=True)))

    return lines("." * game.cells)


def plain_walk(file, name):
    move, game = runpy.run_path(file)["move"], parse_game(name)
    for side in "XO":
        print(count_lines(lambda board, player: move(board, player, game), game, side))


def ask_once(file):
    """Asks course_style.py each position that it can reach, once."""
    minimax = runpy.run_path(file)["minimax"]

    def move(board, player):
        cells = [None if mark == "." else mark for mark in board]
        row, column = minimax([cells[0:3], cells[3:6], cells[6:9]])
        return 3 * row + column

    for side in "XO":
        print(count_lines(move, engine.CLASSIC, side))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
