"""A modal window of settings, labels with pictures, a hover colour, and faults on request."""
import time
import tkinter as tk
from tkinter import simpledialog, ttk

root = tk.Tk()
name = simpledialog.askstring("Hello", "Your name")
size = simpledialog.askinteger("Size", "How many rows?")
dialog = tk.Toplevel(root)
fault = ttk.Combobox(dialog, values=["none", "crash", "twice", "overwrite"])
fault.pack()
tk.Scale(dialog, from_=1, to=2, label="Volume").pack()
tk.Entry(dialog).pack()
tk.Button(dialog, text="Help", state="disabled").pack()
chosen = tk.StringVar()
ttk.Button(dialog, text="Go", command=lambda: chosen.set(fault.get())).pack()
dialog.wait_visibility()
dialog.grab_set()
root.wait_variable(chosen)
dialog.after(10, dialog.destroy)
root.wait_window(dialog)
board, pictures = [""] * 9, []


def picture(colour):
    pictures.append(tk.PhotoImage(width=40, height=40))
    pictures[-1].put(colour, to=(0, 0, 40, 40))
    return pictures[-1]


def show():
    for label, mark in zip(labels, board):
        label.config(image=picture({"X": "red", "O": "blue", "": "white"}[mark]))
    root.update()


def reply():
    how = chosen.get() if "O" in board else "none"
    cell = {"crash": 9, "overwrite": board.index("X")}.get(how, board.index(""))
    board[cell] = "O"
    if how == "twice":
        board[board.index("")] = "O"
    show()


def clicked(i):
    if not board[i]:
        board[i] = "X"
        show()
        time.sleep(1)
        root.after(500)
        root.after_cancel(root.after(10, root.quit))
        root.after(10, root.after_idle, reply)


labels = [tk.Label(root) for _ in range(9)]
for i, label in enumerate(labels):
    label.grid(row=i // 3, column=i % 3)
    label.bind("<Button-1>", lambda event, i=i: clicked(i))
    label.bind("<Enter>", lambda event: event.widget.config(bg="yellow"))
    label.bind("<Leave>", lambda event: event.widget.config(bg="grey"))
    label.config(bg="grey")
leave = tk.Label(root, text="Leave")
leave.grid(row=3, column=0)
leave.bind("<Button-1>", lambda event: root.quit())
show()
root.mainloop()
