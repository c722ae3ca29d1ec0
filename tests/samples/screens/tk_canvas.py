"""A question first, a canvas, a menu of levels, a thread that thinks, and a line through a win."""
import random
import threading
import time
import tkinter as tk
from tkinter import messagebox

WINS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
board = [""] * 9
random.seed(time.time())


def middle(i):
    return 70 + i % 3 * 100, 90 + i // 3 * 100


def mark(i, who):
    board[i] = who
    canvas.create_text(middle(i), text=who, font=("", 40))
    for a, b, c in WINS:
        if board[a] == board[b] == board[c] != "":
            canvas.create_line(middle(a), middle(c), width=5)
            canvas.create_text(170, 190, text="The game is over now", font=("", 20))
            canvas.unbind("<Button-1>")
            return False
    return "" in board


def think():
    time.sleep(2)
    free = [i for i in range(9) if not board[i]]
    cell = random.choice(free) if level.get() == "any" else free[0]
    root.after(0, mark, cell, "O")


def clicked(event):
    column, row = (event.x - 20) // 100, (event.y - 40) // 100
    if 0 <= column < 3 and 0 <= row < 3 and not board[row * 3 + column] and mark(row * 3 + column, "X"):
        threading.Thread(target=think).start()


root = tk.Tk()
level = tk.StringVar(value="lowest")
tk.OptionMenu(root, level, "lowest", "any").pack()
canvas = tk.Canvas(root, width=340, height=360)
canvas.pack()
for k in (1, 2):
    canvas.create_line(20 + 100 * k, 40, 20 + 100 * k, 340)
    canvas.create_line(20, 40 + 100 * k, 320, 40 + 100 * k)
canvas.bind("<Button-1>", clicked)
if not messagebox.askyesno("Start", "Will you begin?"):
    mark(0, "O")
tk.mainloop()
