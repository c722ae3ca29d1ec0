"""The rules of a game as SMT-LIB definitions over sets of cells.

A set is a bit-vector with cell 0 on the left, so a literal reads like a board:

    X . .
    . X .     #b100010001
    . . X
"""

from dataclasses import dataclass, replace

from ttt._model.game import Game

_X_BITS, _O_BITS = str.maketrans("XO.", "100"), str.maketrans("XO.", "010")


@dataclass(frozen=True)
class Rules:
    game: Game
    text: str

    def extended(self, definitions):
        return replace(self, text=self.text + definitions)

    def broken(self, right, wrong):
        """These rules with one passage replaced, to show that a theorem can fail."""
        assert self.text.count(right) == 1, f"the rules must say {right} exactly once"
        return replace(self, text=self.text.replace(right, wrong))


def literal(game, cells):
    return "#b" + "".join("1" if cell in cells else "0" for cell in range(game.cells))


def marks_on(board):
    """X's cells and O's cells, as two literals."""
    return "#b" + board.translate(_X_BITS), "#b" + board.translate(_O_BITS)


def cells_in(game, bits):
    return [cell for cell, bit in enumerate(f"{bits:0{game.cells}b}") if bit == "1"]


def board_from(game, x_bits, o_bits):
    x, o = cells_in(game, x_bits), cells_in(game, o_bits)
    return "".join("X" if c in x else "O" if c in o else "." for c in range(game.cells))


def join(operator, terms, separator=" "):
    """`(operator terms...)`, which standard SMT-LIB allows only for two terms or more."""
    first, *rest = terms
    return f"({operator}{separator}{separator.join([first, *rest])})" if rest else first


def runs(game, *steps):
    """Every k cells that follow one another by one of the (down, right) steps."""
    grid = {divmod(cell, game.width): cell for cell in range(game.cells)}
    walks = (
        [grid.get((row + down * i, column + right * i)) for i in range(game.k)]
        for down, right in steps
        for row, column in grid
    )
    return [walk for walk in walks if None not in walk]


def streaks(game):
    return runs(game, (0, 1), (1, 0), (1, 1), (1, -1))


def rules_of(game):
    def holds_a_run(*steps):
        held = [f"(holds marks {literal(game, run)})" for run in runs(game, *steps)]
        return join("or", held or ["false"], "\n  ")

    text = f"""\
; The rules of {game}. A set of cells has one bit a cell, row by row from the top left.
; A position is two sets: x, the cells that X holds, and o, those that O holds.
(define-sort Cells () (_ BitVec {game.cells}))
(define-fun none () Cells {literal(game, [])})
(define-fun holds ((all Cells) (part Cells)) Bool (= (bvand all part) part))
; Subtracting 1 clears the last cell of a set and sets only bits that were clear.
(define-fun but-last ((cells Cells)) Cells (bvand cells (bvsub cells (_ bv1 {game.cells}))))
(define-fun several ((cells Cells)) Bool (distinct (but-last cells) none))
(define-fun single ((cells Cells)) Bool (and (distinct cells none) (not (several cells))))
(define-fun has-row ((marks Cells)) Bool {holds_a_run((0, 1))})
(define-fun has-column ((marks Cells)) Bool {holds_a_run((1, 0))})
(define-fun has-diagonal ((marks Cells)) Bool {holds_a_run((1, 1), (1, -1))})
(define-fun has-streak ((marks Cells)) Bool
  (or (has-row marks) (has-column marks) (has-diagonal marks)))
(define-fun free ((x Cells) (o Cells)) Cells (bvnot (bvor x o)))
(define-fun over ((x Cells) (o Cells)) Bool
  (or (has-streak x) (has-streak o) (= (free x o) none)))
(define-fun may-take ((x Cells) (o Cells) (move Cells)) Bool
  (and (not (over x o)) (single move) (holds (free x o) move)))
"""
    return Rules(game, text)


CLASSIC = rules_of(Game(3, 3, 3))
PLAY_ON_AFTER_A_WIN = CLASSIC.broken(
    "(or (has-streak x) (has-streak o) (= (free x o) none))", "(= (free x o) none)"
)
