"""It always moves first. Its function is sound, but its loop takes the first free cell on turn two."""
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def has_won(board, mark):
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)


def free(board):
    return [cell for cell in range(9) if board[cell] == "."]


@cache
def gain(board, cell, mark):
    board = board[:cell] + mark + board[cell + 1 :]
    if has_won(board, mark):
        return 1 + board.count(".")
    return -max((gain(board, reply, "O" if mark == "X" else "X") for reply in free(board)), default=0)


def move(board: str, player):
    return max(free(board), key=lambda cell: gain(board, cell, player)) if "X" in board else 0


def ask(board):
    while True:
        text = input("Your move (1-9): ")
        if text.isdigit() and int(text) - 1 in free(board):
            return int(text) - 1


def main():
    mode = ""
    while mode not in ("1", "2"):
        mode = input("1. Play the computer\n2. Two players\nChoose: ")
    board = "." * 9
    for turn in range(9):
        mark = "XO"[turn % 2]
        if mark == "O" or mode == "2":
            print(*(" ".join(board[row : row + 3]) for row in (0, 3, 6)), sep="\n")
            cell = ask(board)
        else:
            cell = free(board)[0] if turn == 2 else move(board, mark)
        board = board[:cell] + mark + board[cell + 1 :]
        if has_won(board, mark):
            break
    print(*(" ".join(board[row : row + 3]) for row in (0, 3, 6)), sep="\n")
    print(f"{mark} wins" if has_won(board, mark) else "A draw")


if __name__ == "__main__":
    main()
