"""Crashes on the empty board."""


def move(board, player):
    if "X" not in board:
        raise RuntimeError("on purpose")
    return board.index(".")
