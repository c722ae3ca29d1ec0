"""Exact chances against a random opponent, over the whole game tree. They need no solver."""

from fractions import Fraction

from ttt._checks.exhaustive import Walk, from_record
from ttt._model.results import Odds


def odds_against_random(walk: Walk) -> Odds | None:
    """From a finished walk of the whole game. None if some choice has unknown chances."""
    answers = walk.strategy.packed.values()
    choices = [answer for answer in answers if len(answer.cells) > 1 or answer.fault]
    if any(answer.cells and answer.chances is None for answer in choices):
        return None
    if choices:  # else every line of one length is equally likely, and the counts are enough
        walk = Walk(walk.game, walk.side).run(from_record(walk.strategy), weighted=True)
    win = draw = loss = Fraction(0)
    chance = Fraction(1)  # that the opponent makes just the moves of a given line, so far
    for ply, ends in enumerate(walk.ends):
        if "XO"[ply % 2] != walk.side:
            free_cells = walk.game.cells - ply
            chance /= free_cells
        win += chance * ends["win"]
        draw += chance * ends["draw"]
        loss += chance * ends["loss"]
    return Odds(win, draw, loss, fault=1 - win - draw - loss)
