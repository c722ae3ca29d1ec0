"""minimax never loses: Z3 finds no game in which it is beaten or plays an illegal move.

A set of cells is nine bits, with cell 0 on the left. The unknowns are the nine moves.
"""

import pytest

from proofs.theory.prover import Prover
from ttt import engine
from ttt._boards import legal_boards

RULES = """
(define-sort Cells () (_ BitVec 9))
(define-fun none () Cells #b000000000)
(define-fun holds ((marks Cells) (cells Cells)) Bool (= (bvand marks cells) cells))
(define-fun wins ((marks Cells)) Bool (or
  (holds marks #b111000000) (holds marks #b000111000) (holds marks #b000000111)
  (holds marks #b100100100) (holds marks #b010010010) (holds marks #b001001001)
  (holds marks #b100010001) (holds marks #b001010100)))
(define-fun over ((x Cells) (o Cells)) Bool (or (wins x) (wins o) (= (bvor x o) #b111111111)))
(define-fun legal ((x Cells) (o Cells) (move Cells)) Bool (and
  (distinct move none)
  (= (bvand move (bvsub move #b000000001)) none)  ; one cell, and no more
  (= (bvand move (bvor x o)) none)))
(define-fun x0 () Cells none)
(define-fun o0 () Cells none)
"""


def cells_with(mark, board):
    return "#b" + "".join("1" if cell == mark else "0" for cell in board)


def answers(move, ply):
    """The engine's move on every open board after so many moves, as constraints."""
    for board in legal_boards(engine.CLASSIC):
        if board.count(".") == 9 - ply and not engine.is_over(board):
            at = f"(and (= x{ply} {cells_with('X', board)}) (= o{ply} {cells_with('O', board)}))"
            cell = move(board, engine.to_move(board))
            yield f"(assert (=> {at} (= move{ply} #b{'0' * cell}1{'0' * (8 - cell)})))"


def games_of(move, side):
    """A script whose models are the engine's games, and which defines `bad` for them."""
    script = [RULES]
    ways_to_fail = ["(wins o9)" if side == "X" else "(wins x9)"]
    for ply in range(9):
        mover, waiter = ("x", "o") if ply % 2 == 0 else ("o", "x")
        over, legal = f"(over x{ply} o{ply})", f"(legal x{ply} o{ply} move{ply})"
        script.append(f"(declare-const move{ply} Cells)")
        script.append(f"(assert (=> {over} (= move{ply} none)))")  # so a short game counts too
        script.append(f"(define-fun {mover}{ply + 1} () Cells (bvor {mover}{ply} move{ply}))")
        script.append(f"(define-fun {waiter}{ply + 1} () Cells {waiter}{ply})")
        if mover == side.lower():
            script.extend(answers(move, ply))
            ways_to_fail.append(f"(not (or {over} {legal}))")  # asked about, never assumed
        else:
            script.append(f"(assert (or {over} {legal}))")
    script.append(f"(define-fun bad () Bool (or {' '.join(ways_to_fail)}))\n")
    return "\n".join(script)


@pytest.mark.parametrize("side", "XO")
def test_no_game_is_bad_though_games_exist(log, side):
    prover, games = Prover(log, "Z3, ply by ply"), games_of(engine.move, side)
    question = f"Can minimax, as {side}, lose or play an illegal move?"
    assert prover.find(f"{side}-fails", question, games + "(assert bad)") is None
    question = f"Witness: do the same constraints let {side} play a whole game?"
    assert prover.find(f"{side}-plays", question, games + "(assert (over x9 o9))")


@pytest.mark.parametrize(
    ("name", "move"),
    [("first-free", lambda board, player: board.index(".")), ("centre", lambda board, player: 4)],
)
def test_fails_for_a_broken_engine(log, name, move):
    question = f"Broken engine: can one that always takes the {name} cell fail?"
    script = games_of(move, "O") + "(assert bad)"
    assert Prover(log, "Z3, ply by ply").find(f"broken-{name}", question, script)
