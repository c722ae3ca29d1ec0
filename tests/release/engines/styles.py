"""Engines that need calling flags. Each takes the first free cell."""

choice = None
grid = None


def in_rows(board, me):
    assert me in (1, -1)
    return divmod([mark for row in board for mark in row].index(0), 3)


def with_score(board):
    return 0, board.index(" ")


def with_keys(board):
    return {"index": board.index(" "), "score": 0}


def row_column_score(board):
    return [*divmod(board.index(" "), 3), 0]


def column_row_from_1(board):
    row, column = divmod(board.index(" "), 3)
    return column + 1, row + 1


def from_1(board):
    return board.index(" ") + 1


def counts_from(board, first=0):
    return board.index(" ") + first


def as_list(board):
    return [board.index(" ")]


def in_place(board):
    board[board.index(" ")] = "O"


def into_global(board):
    global choice
    choice = board.index(" ")


def from_global():
    return grid.index(" ")


def tell_by_name(board):
    tell(board)
    return "a"


def tell(*arguments):
    """Writes down what it was given, and takes the top left cell."""
    with open("given.txt", "w") as log:
        log.write(repr(arguments))
    return 0, 0
