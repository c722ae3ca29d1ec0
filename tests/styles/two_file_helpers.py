EMPTY = "_"

def new_board():
    return [[EMPTY] * 3 for _ in range(3)]

def render(board):
    print("  A B C")
    for n, row in enumerate(board, 1):
        print(n, *row)

def legal_moves(board):
    return [(y, x) for y in range(3) for x in range(3) if board[y][x] == EMPTY]

def get_winner(board):
    lines = board + [list(col) for col in zip(*board)]
    lines += [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    for line in lines:
        if line[0] == line[1] == line[2]:
            return None if line[0] == EMPTY else line[0]
    return None

def make_move(board, move, player):
    copy = [row[:] for row in board]
    copy[move[0]][move[1]] = player
    return copy
