"""easyAI's own tic-tac-toe under Negamax, in the native form."""

from easyAI import Negamax
from easyAI.games import TicTacToe


def move(board: str, player: str, depth: int = 6) -> int:
    state = TicTacToe([None, None])
    state.board = [".XO".index(mark) for mark in board]
    state.current_player = ".XO".index(player)
    return Negamax(depth)(state) - 1
