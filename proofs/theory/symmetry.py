"""The symmetries of a board, each as the list of cells that cells 0, 1, 2... are taken from."""

from itertools import product


def symmetries(game):
    """Eight for a square and four for any other rectangle, the identity first."""
    rows, columns = range(game.height), range(game.width)
    found = []
    for down, across in product((rows, rows[::-1]), (columns, columns[::-1])):
        found.append([row * game.width + column for row in down for column in across])
        if game.width == game.height:
            found.append([row * game.width + column for column in across for row in down])
    return found


def image(board, symmetry):
    return "".join(board[cell] for cell in symmetry)
