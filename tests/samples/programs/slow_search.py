WINS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def won(board, mark):
    return any(all(board[cell] == mark for cell in win) for win in WINS)


def is_over(board):
    return won(board, "X") or won(board, "O") or " " not in board


def search(board, me, foe):
    if won(board, foe):
        return -1, None
    best = None
    for cell in range(9):
        if board[cell] == " ":
            board[cell] = me
            score = -search(board, foe, me)[0]
            board[cell] = " "
            if best is None or score > best[0]:
                best = score, cell
    return best or (0, None)


if __name__ == "__main__":
    board = [" "] * 9
    while not is_over(board):
        cell = int(input("Square (1-9): ")) - 1
        if board[cell] != " ":
            continue
        board[cell] = "X"
        if not is_over(board):
            board[search(board, "O", "X")[1]] = "O"
        for top in (0, 3, 6):
            print(" | ".join(board[top:top + 3]))
