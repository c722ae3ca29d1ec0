"""Names what an engine's blunders have in common, from its answers alone."""

from collections.abc import Collection, Sequence

from ttt._boards import boards_along
from ttt._explaining.choices import Choice, recorded_choices
from ttt._explaining.patterns import circumstances, oversights, styles
from ttt._explaining.patterns.cause import Cause
from ttt._model.game import Game
from ttt._model.results import Result

_MAX_CELLS_AT_NO_COST = 9
_FEWEST_BLUNDERS_FOR_A_HABIT = 3  # one or two slips would fit almost anything

# Each of these accounts for the blunders. The most particular come first, and one is enough.
_HABITS = (
    styles.takes_the_first_free_cell,
    styles.plays_for_the_other_side,
    oversights.never_takes_a_cell,
    oversights.overlooks_a_streak,
    oversights.does_not_block,
    styles.searches_too_shallowly,
)
# Each of these only says where the blunders are.
_CIRCUMSTANCES = (circumstances.only_on_the_last_move, circumstances.only_on_forks)


def causes_of(choices: Sequence[Choice], game: Game, shown: Collection[str] = ()) -> list[Cause]:
    """The best first. Each must show on some board of the game that is `shown`, if one is."""

    choices = [choice._replace(claim="") for choice in choices]
    failing_sides = {choice.side for choice in choices if choice.is_blunder}
    on_those_sides = [choice for choice in choices if choice.side in failing_sides]
    found: list[Cause | None] = []
    if failing_sides:
        found.append(_habit(on_those_sides, game))
        found += [circumstance(on_those_sides, game) for circumstance in _CIRCUMSTANCES]
        found.append(circumstances.only_as_one_side(choices))
    found.append(oversights.does_not_hurry_to_win(choices, game))
    causes = [cause for cause in found if cause]
    return [each for each in causes if not (shown and each.fits) or set(shown) & set(each.fits)]


def _habit(choices: Sequence[Choice], game: Game) -> Cause | None:
    if sum(choice.throws_the_game for choice in choices) < _FEWEST_BLUNDERS_FOR_A_HABIT:
        return None
    answered = [choice for choice in choices if choice.played]
    sides = {choice.side for choice in choices}
    for habit in _HABITS:
        if cause := habit(answered, game):
            return cause._replace(side=min(sides)) if len(sides) == 1 else cause
    return None


def best_cause(result: Result) -> Cause | None:
    """For a refuted engine, from the answers that the run has recorded already."""
    if result.verdict != "refuted" or result.shard or result.game.cells > _MAX_CELLS_AT_NO_COST:
        return None
    failures = [side.counterexample for side in result.sides.values() if side.counterexample]
    shown = [board for found in failures for board in boards_along(found.start, found.moves)]
    causes = causes_of(recorded_choices(result), result.game, shown)
    return next((cause for cause in causes if cause.kind != oversights.SLOW_WINS), None)
