"""The native form. It takes the first free cell."""


def move(board, player):
    return board.index(".")
