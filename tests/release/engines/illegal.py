"""Opens with a cell that is not on the board."""


def move(board, player):
    return board.index(".") if "X" in board else 99
