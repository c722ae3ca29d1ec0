class TicTacToe:
    def __init__(self):
        self.field = [[None, None, None], [None, None, None], [None, None, None]]
        self.human = "O"
        self.cpu = "X"
        self.moves_made = 0

    def three(self, p):
        f = self.field
        for i in range(3):
            if f[i][0] == f[i][1] == f[i][2] == p or f[0][i] == f[1][i] == f[2][i] == p:
                return True
        return f[0][0] == f[1][1] == f[2][2] == p or f[0][2] == f[1][1] == f[2][0] == p

    def free(self):
        return [(r, c) for r in range(3) for c in range(3) if self.field[r][c] is None]

    def max_value(self, alpha=-2, beta=2):
        if self.three(self.human):
            return -1, None, None
        if not self.free():
            return 0, None, None
        best = (-2, None, None)
        for r, c in self.free():
            self.field[r][c] = self.cpu
            v = self.min_value(max(alpha, best[0]), beta)[0]
            self.field[r][c] = None
            if v > best[0]:
                best = (v, r, c)
            if v >= beta:
                break
        return best

    def min_value(self, alpha=-2, beta=2):
        if self.three(self.cpu):
            return 1, None, None
        if not self.free():
            return 0, None, None
        best = (2, None, None)
        for r, c in self.free():
            self.field[r][c] = self.human
            v = self.max_value(alpha, min(beta, best[0]))[0]
            self.field[r][c] = None
            if v < best[0]:
                best = (v, r, c)
            if v <= alpha:
                break
        return best

    def start(self):
        while self.free() and not self.three(self.cpu) and not self.three(self.human):
            if self.moves_made % 2 == 0:
                _, r, c = self.max_value()
                self.field[r][c] = self.cpu
            else:
                print(*self.field, sep="\n")
                self.field[int(input("Row: "))][int(input("Column: "))] = self.human
            self.moves_made += 1

TicTacToe().start()
