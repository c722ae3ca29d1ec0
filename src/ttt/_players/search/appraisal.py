"""What every free cell is worth, for hints: exact where a fixed number of nodes allows."""

from contextlib import suppress
from typing import NamedTuple

from ttt._model.errors import GaveUp
from ttt._model.game import Game
from ttt._players.search.evaluation import WIN, Evaluation, evaluate
from ttt._players.search.negamax import Negamax
from ttt._players.search.options import Options
from ttt._players.solver.budget import Budget
from ttt._players.solver.grid import members
from ttt._players.solver.position import Position, position_of
from ttt._players.solver.prover import OPPOSITE, Outcome, Prover
from ttt._players.solver.threats import ROOMY, ThreatSearch

_NODES = 50_000
_SCORES = {"win": WIN, "draw": 0, "loss": -WIN}


class Appraisal(NamedTuple):
    """One move, as the player who makes it sees it. A higher score is a better move."""

    outcome: Outcome  # where it is not exact, "draw" means only that no forced result was seen
    exact: bool
    score: int


def appraise(board: str, game: Game) -> dict[int, Appraisal]:
    """An appraisal of each free cell, lowest cell first. A finished board has none."""
    position = position_of(board, game)
    if position.is_over():
        return {}
    evaluation = evaluate(position)
    gains = evaluation.gains()
    ranked = sorted(members(position.free), key=gains.__getitem__, reverse=True)
    prover, nodes_left, appraisals = Prover(Budget()), _NODES, {}
    for rank, cell in enumerate(ranked):
        following = position.after(cell)
        # The likeliest moves get the most nodes, and the prover's table serves them all.
        budget = Budget(nodes_left // min(8, len(ranked) - rank) + 2)
        outcome = None
        with suppress(GaveUp):
            outcome = _outcome_of_move(following, prover, budget)
        if outcome:
            wins_at_once = following.is_lost()
            appraisals[cell] = Appraisal(outcome, True, _SCORES[outcome] + wins_at_once)
        else:
            appraisals[cell] = _estimate(following, evaluation.after(position, cell))
        nodes_left = max(0, nodes_left - budget.spent)
    return dict(sorted(appraisals.items()))


def _estimate(following: Position, evaluation: Evaluation) -> Appraisal:
    """By a search so narrow and shallow that it needs no limit on nodes."""
    score = -Negamax(Options(best=5), Budget()).score(following, evaluation, 3, -WIN, WIN)
    if abs(score) == WIN:  # likely, so it ranks short of certain
        return Appraisal("win" if score > 0 else "loss", False, score // 2)
    return Appraisal("draw", False, score)


def _outcome_of_move(following: Position, prover: Prover, budget: Budget) -> Outcome | None:
    if following.free.bit_count() <= ROOMY or following.is_lost():
        prover.budget = budget
        return OPPOSITE[prover.value(following)]
    threats = ThreatSearch(budget)
    for threes in range(3):
        if threats.beats_every_defence(following, threes):
            return "win"
        if threats.winning_move(following, threes) is not None:
            return "loss"
    return None
