import random

PATTERNS = ["012", "345", "678", "036", "147", "258", "048", "246"]

def has_line(spots, symbol):
    return any(all(spots[int(i)] == symbol for i in p) for p in PATTERNS)

def open_spots(spots):
    return [i for i, s in enumerate(spots) if s not in ("X", "O")]

class Bot:
    LOOKAHEAD = {"easy": 0, "medium": 2, "impossible": 4}

    def __init__(self, symbol, difficulty="impossible"):
        self.symbol = symbol
        self.enemy = "O" if symbol == "X" else "X"
        self.depth = self.LOOKAHEAD[difficulty]

    def _score(self, spots, depth, is_max):
        if has_line(spots, self.symbol):
            return 10 + depth
        if has_line(spots, self.enemy):
            return -10 - depth
        if depth == 0 or not open_spots(spots):
            return 0
        mark = self.symbol if is_max else self.enemy
        scores = [self._score(spots[:i] + [mark] + spots[i + 1:], depth - 1, not is_max) for i in open_spots(spots)]
        return max(scores) if is_max else min(scores)

    def take_turn(self, spots):
        if self.depth == 0:
            return random.choice(open_spots(spots))
        return max(open_spots(spots),
                   key=lambda i: self._score(spots[:i] + [self.symbol] + spots[i + 1:], self.depth - 1, False))

def play():
    spots = [str(n) for n in range(1, 10)]
    bot = Bot("O", input("easy, medium or impossible? ") or "impossible")
    for turn in range(9):
        print(*spots[:3], "\n", *spots[3:6], "\n", *spots[6:])
        symbol = "XO"[turn % 2]
        spots[bot.take_turn(spots) if symbol == "O" else int(input("Spot: ")) - 1] = symbol
        if has_line(spots, symbol):
            return print(symbol, "wins")
    print("Cat's game")

if __name__ == "__main__":
    play()
