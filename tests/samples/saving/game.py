"""Takes the first free cell as X, and saves files in four ways. It stops if it finds them changed."""
import atexit, os

HERE = os.path.dirname(os.path.abspath(__file__))
FILES = ["relative.txt", os.path.join(HERE, "beside.txt"), os.path.expanduser("~/home.txt")]
LINES = [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)]
assert all(open(name).read() == "old\n" for name in [*FILES, "exit.txt"])

def save(name):
    with open(name, "a") as file:
        file.write("new\n")

atexit.register(save, "exit.txt")

def choose(board, player):
    for name in FILES:
        save(name)
    return board.index(".")

def is_over(b):
    return "." not in b or any(b[i] == b[j] == b[k] != "." for i, j, k in LINES)

def show(b):
    print(*(" | ".join(b[row:row + 3]) for row in (0, 3, 6)), sep="\n")

if __name__ == "__main__":
    board = ["."] * 9
    while not is_over(board):
        board[choose(board, "X")] = "X"
        show(board)
        while not is_over(board):
            typed = input("Move (1-9): ")
            if typed in list("123456789") and board[int(typed) - 1] == ".":
                board[int(typed) - 1] = "O"
                break
    show(board)
