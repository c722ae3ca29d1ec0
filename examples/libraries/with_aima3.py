"""aima3's alpha-beta searches, in the native form."""

from aima3 import games

GAME = games.TicTacToe()


def state_of(board, player):
    places = [(row, column) for row in (1, 2, 3) for column in (1, 2, 3)]
    marks = {place: mark for place, mark in zip(places, board, strict=True) if mark != "."}
    return games.GameState(player, 0, marks, [place for place in places if place not in marks])


def move(board: str, player: str) -> int:
    row, column = games.alphabeta_search(state_of(board, player), GAME)
    return 3 * (row - 1) + column - 1


def cut_off(board: str, player: str) -> int:
    row, column = games.alphabeta_cutoff_search(state_of(board, player), GAME, d=4)
    return 3 * (row - 1) + column - 1
