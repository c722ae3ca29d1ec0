"""Forcing a win: there is a move, such that for every reply, there is a move...

Each quantifier is written out as an `or` or an `and` over the free cells, because cvc5 does not
finish nine nested ones. Python only names every way to place the marks; the solver works out
which are won, which are over and which can be forced.
"""

from itertools import combinations

from proofs.theory.rules import join, marks_on


def wins_from(board):
    return "at-" + board.replace(".", "_")


def forcing(rules, side, plies):
    """Defines `wins_from(board)`: `side` can force a streak by the end of move number `plies`."""
    script = [rules.text, f"; at-BOARD: from BOARD, {side} can force a streak by move {plies}."]
    for ply in reversed(range(plies + 1)):
        mover = "XO"[ply % 2]
        for board in _placements(rules.game.cells, ply):
            x, o = marks_on(board)
            wins = f"(has-streak {x if side == 'X' else o})"
            if ply < plies:
                free = [cell for cell, mark in enumerate(board) if mark == "."]
                after = [wins_from(board[:cell] + mover + board[cell + 1 :]) for cell in free]
                goes_on = join("or" if mover == side else "and", after)
                wins = f"(or {wins} (and (not (over {x} {o})) {goes_on}))"
            script.append(f"(define-fun {wins_from(board)} () Bool {wins})")
    return "\n".join(script) + "\n"


def _placements(cells, marks):
    for taken in combinations(range(cells), marks):
        for crosses in combinations(taken, (marks + 1) // 2):
            yield "".join("X" if c in crosses else "O" if c in taken else "." for c in range(cells))
