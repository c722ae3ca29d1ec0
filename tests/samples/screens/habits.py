"""The game of two windows. The button that starts it gives it one habit, which may break a rule."""

HABITS = [
    "sound",
    "resets later",
    "overwrites",
    "loses the turn",
    "replies to a win",
    "plays on",
    "draws early",
    "two",
    "two, loses the turn",
    "two, draws early",
]
WINS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Game:
    def __init__(self, habit):
        self.habit, self.board, self.turn = habit, [""] * 9, "X"

    def line(self):
        return next((w for w in WINS if {self.board[i] for i in w} in ({"X"}, {"O"})), None)

    def result(self):
        if self.line():
            return f"{self.board[self.line()[0]]} gewinnt"
        return "Remis" if self.board.count("") <= self.habit.endswith("draws early") else ""

    def click(self, i):
        if self.result() and self.habit != "plays on":
            return
        if not self.board[i] or self.habit == "overwrites":
            self.board[i] = self.turn
        elif not self.habit.endswith("loses the turn"):
            return
        if self.habit.startswith("two"):
            self.turn = "O" if self.turn == "X" else "X"
        elif not self.result() or self.habit == "replies to a win":
            self.board[self.board.index("")] = "O"
