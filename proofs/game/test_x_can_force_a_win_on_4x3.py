"""X can force a win on 4x3:3."""

from proofs.theory.forcing import forcing, wins_from
from proofs.theory.prover import Prover
from proofs.theory.rules import cells_in, join, literal, rules_of
from ttt import engine
from ttt._model.game import Game

GAME = Game(4, 3, 3)
EMPTY = "." * GAME.cells
# A win by move 7 is a win, and the query is much smaller than one for all 12 moves.
PLIES = 7


def winning_opening(log, name, question, rules):
    openings = [
        f"(and (= opening {literal(GAME, [c])}) {wins_from(EMPTY[:c] + 'X' + EMPTY[c + 1 :])})"
        for c in range(GAME.cells)
    ]
    goal = f"(declare-const opening Cells)\n(assert {join('or', openings)})"
    script = forcing(rules, "X", PLIES) + goal
    model = Prover(log, "some move, every reply").find(name, question, script)
    return None if model is None else cells_in(GAME, model["opening"])[0]


def test_x_forces_a_win(log):
    question = f"Can X force a win on {GAME} by move {PLIES}?"
    opening = winning_opening(log, "4x3-X-wins", question, rules_of(GAME))
    assert opening is not None
    assert engine.score(engine.play(EMPTY, opening), GAME) < 0
    log.say(f"Witness: X opens at cell {opening}, and minimax agrees that O is then lost.")


def test_fails_if_only_columns_count(log):
    rules = rules_of(GAME).broken("(has-row marks)", "false")
    rules = rules.broken("(has-diagonal marks)", "false")
    question = f"Broken rule: with columns alone, can X force a win on {GAME} by move {PLIES}?"
    assert winning_opening(log, "4x3-broken-only-columns", question, rules) is None
