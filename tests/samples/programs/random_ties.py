import random
from functools import cache

WINS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def is_won(board):
    return any(board[a] == board[b] == board[c] != " " for a, b, c in WINS)


def put(board, cell, mark):
    return board[:cell] + mark + board[cell + 1:]


@cache
def values(board, me, foe):
    found = {}
    for cell in range(9):
        if board[cell] == " ":
            after = put(board, cell, me)
            found[cell] = 1 if is_won(after) else -max(values(after, foe, me).values(), default=0)
    return found


board = " " * 9
values(board, "X", "O"), values(board, "O", "X")
while (answer := input("Shall I start? (y/n) ")) not in ("y", "n"):
    pass
its_turn = answer == "y"
while " " in board and not is_won(board):
    if its_turn:
        worth = values(board, "O", "X")
        best = [cell for cell in worth if worth[cell] == max(worth.values())]
        board = put(board, random.choice(best), "O")
    else:
        cell = int(input("Square (1-9): ")) - 1
        if board[cell] != " ":
            continue
        board = put(board, cell, "X")
    its_turn = not its_turn
    for top in (0, 3, 6):
        print(" | ".join(board[top:top + 3]))
