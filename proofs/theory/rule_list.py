"""Newell and Simon's rule list for 3x3, as constraints on a player's moves."""

from proofs.theory.play import any_play
from proofs.theory.rules import CLASSIC, join, literal, streaks

# Readings of "block the fork", each a set of cells.
SAFE = "(else (safe-threats me you) (forks you me))"
TAKE_A_FORK_CELL = "(forks you me)"
MAKE_ANY_THREAT = "(else (threats me you) (forks you me))"


def with_rule_list(block_the_fork, rules=CLASSIC):
    """The rules, plus `(allowed me you)`: the cells that the first rule to apply offers."""
    game = rules.game

    def cells_where(test):
        cells = [literal(game, [cell]) for cell in range(game.cells)]
        return join("bvor", [f"(ite ({test} me you {c}) {c} none)" for c in cells], "\n  ")

    gaps = [f"(gap me {literal(game, streak)})" for streak in streaks(game)]
    any_gap = join("bvor", gaps, "\n  ")
    return rules.extended(f"""\
; Newell and Simon's rules, for the player who holds `me` against the one who holds `you`.
(define-fun else ((first Cells) (second Cells)) Cells (ite (= first none) second first))
(define-fun gap ((me Cells) (streak Cells)) Cells
  (let ((missing (bvand streak (bvnot me)))) (ite (single missing) missing none)))
(define-fun wins ((me Cells) (you Cells)) Cells (bvand (free me you) {any_gap}))
(define-fun is-threat ((me Cells) (you Cells) (move Cells)) Bool
  (and (holds (free me you) move) (distinct (wins (bvor me move) you) none)))
(define-fun is-fork ((me Cells) (you Cells) (move Cells)) Bool
  (and (holds (free me you) move) (several (wins (bvor me move) you))))
; A threat is safe if the reply that it forces is no fork.
(define-fun is-safe-threat ((me Cells) (you Cells) (move Cells)) Bool
  (and (is-threat me you move) (not (is-fork you (bvor me move) (wins (bvor me move) you)))))
(define-fun threats ((me Cells) (you Cells)) Cells {cells_where("is-threat")})
(define-fun forks ((me Cells) (you Cells)) Cells {cells_where("is-fork")})
(define-fun safe-threats ((me Cells) (you Cells)) Cells {cells_where("is-safe-threat")})
(define-fun block-the-fork ((me Cells) (you Cells)) Cells
  (ite (= (forks you me) none) none {block_the_fork}))
(define-fun opposite-corners ((you Cells)) Cells (bvor
  (ite (holds you #b100000000) #b000000001 none) (ite (holds you #b000000001) #b100000000 none)
  (ite (holds you #b001000000) #b000000100 none) (ite (holds you #b000000100) #b001000000 none)))
(define-fun allowed ((me Cells) (you Cells)) Cells
  (else (wins me you)                                ; win
  (else (wins you me)                                ; block
  (else (forks me you)                               ; fork
  (else (block-the-fork me you)
  (else (bvand (free me you) #b000010000)            ; centre
  (else (bvand (free me you) (opposite-corners you))
  (else (bvand (free me you) #b101000101)            ; corner
        (bvand (free me you) #b010101010)))))))))    ; side
""")


def play_by_the_list(rules, side):
    """A script whose models are the games in which `side` keeps to the list."""
    script = [any_play(rules), f"; {side} keeps to the list. The other side plays as it likes."]
    for ply in range("XO".index(side), rules.game.cells, 2):
        me_and_you = f"x{ply} o{ply}" if side == "X" else f"o{ply} x{ply}"
        script.append(f"(assert (holds (allowed {me_and_you}) move{ply}))")
    return "\n".join(script) + "\n"


def loss_by_the_list(rules, side):
    return play_by_the_list(rules, side) + f"(assert (has-streak {'o' if side == 'X' else 'x'}))"
