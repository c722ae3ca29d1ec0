import tkinter as tk

from habits import HABITS, Game


def start(habit):
    global game
    game = Game(habit)
    menu.pack_forget()
    grid.pack()
    show()


def show():
    for button, mark in zip(buttons, game.board):
        button.config(text=mark)
    says.set(game.result())
    if game.result() and game.habit == "resets later":
        root.after(2000, start, game.habit)


root = tk.Tk()
menu, grid, says = tk.Frame(root), tk.Frame(root), tk.StringVar()
tk.Label(root, textvariable=says).pack()
menu.pack()
for habit in HABITS:
    tk.Button(menu, text=habit, command=lambda habit=habit: start(habit)).pack()
buttons = [tk.Button(grid, width=4, command=lambda i=i: (game.click(i), show())) for i in range(9)]
for i, button in enumerate(buttons):
    button.grid(row=i // 3, column=i % 3)
root.mainloop()
