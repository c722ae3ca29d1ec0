import tkinter as tk
from tkinter import messagebox

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

class App:
    def __init__(self, master):
        self.master = master
        master.title("Noughts and Crosses")
        self.buttons = []
        for i in range(9):
            b = tk.Button(master, text="", width=6, height=3, command=lambda i=i: self.clicked(i))
            b.grid(row=i // 3, column=i % 3)
            self.buttons.append(b)

    def read(self):
        return [b["text"] for b in self.buttons]

    def result(self, cells):
        for a, b, c in LINES:
            if cells[a] and cells[a] == cells[b] == cells[c]:
                return cells[a]
        return "Tie" if all(cells) else None

    def clicked(self, i):
        if self.buttons[i]["text"] == "":
            self.buttons[i].config(text="X")
            if not self.finished():
                self.master.after(300, self.computer_turn)

    def finished(self):
        r = self.result(self.read())
        if r:
            messagebox.showinfo("Game over", r)
            for b in self.buttons:
                b.config(text="")
        return r

    def search(self, cells, maximizing, alpha, beta):
        r = self.result(cells)
        if r:
            return {"O": 1, "X": -1, "Tie": 0}[r]
        for i in range(9):
            if not cells[i]:
                cells[i] = "O" if maximizing else "X"
                v = self.search(cells, not maximizing, alpha, beta)
                cells[i] = ""
                if maximizing:
                    alpha = max(alpha, v)
                else:
                    beta = min(beta, v)
                if alpha >= beta:
                    break
        return alpha if maximizing else beta

    def computer_turn(self):
        cells = self.read()
        free = [i for i in range(9) if not cells[i]]
        best = max(free, key=lambda i: self.search(cells[:i] + ["O"] + cells[i + 1:], False, -1, 1))
        self.buttons[best].config(text="O", fg="red")
        self.finished()

root = tk.Tk()
App(root)
root.mainloop()
