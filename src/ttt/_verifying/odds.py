"""Exact chances against a random opponent, over the whole game tree."""

from fractions import Fraction

from ttt._checks.exhaustive import Walk, from_record
from ttt._model.results import Odds


def odds_against_random(walk: Walk) -> Odds | None:
    """From a finished walk of the whole game. None if some choice has unknown chances."""
    choices = [
        answer for answer in walk.strategy.packed.values() if answer.cells[1:] or answer.fault
    ]
    if any(answer.cells and answer.chances is None for answer in choices):
        return None
    if choices:  # else every line of one length is equally likely, and the counts are enough
        walk = Walk(walk.game, walk.side).run(from_record(walk.strategy), weighted=True)
    win = draw = loss = Fraction(0)
    weight = Fraction(1)
    for ply, ends in enumerate(walk.ends):
        if "XO"[ply % 2] != walk.side:
            weight /= walk.game.cells - ply
        win += weight * ends["win"]
        draw += weight * ends["draw"]
        loss += weight * ends["loss"]
    return Odds(win, draw, loss, 1 - win - draw - loss)
