"""What all of an engine's blunders have in common, whatever causes them."""

from collections.abc import Sequence

from ttt import engine
from ttt._boards import other
from ttt._explaining.choices import Choice, fullest
from ttt._explaining.patterns.cause import Cause, boards
from ttt._explaining.patterns.oversights import open_streaks
from ttt._model.game import Game

_FREE_AT_THE_LAST_MOVE = 2  # X has one free cell at its last move, and O has two


def _blunders(choices: Sequence[Choice]) -> list[Choice]:
    return [choice for choice in choices if choice.is_blunder]


def only_on_the_last_move(choices: Sequence[Choice], game: Game) -> Cause | None:
    blunders = _blunders(choices)
    if any(len(choice.worths) > _FREE_AT_THE_LAST_MOVE for choice in blunders):
        return None
    return Cause(
        "last-move",
        "it fails only on its last move",
        f"on {boards(len(blunders))}, all nearly full",
        "Usually a full board is taken for a draw before the test for a win.",
        fullest(blunders).board,
    )


def _loses_at_once(choice: Choice, game: Game) -> bool:
    after_losing_moves = (engine.play(choice.board, cell) for cell in choice.played - choice.holds)
    return any(open_streaks(board, other(choice.side), game) for board in after_losing_moves)


def only_on_forks(choices: Sequence[Choice], game: Game) -> Cause | None:
    """A lost game that is not lost at once can be won only by two threats at once."""
    blunders = _blunders(choices)
    if any(choice.faulty or _loses_at_once(choice, game) for choice in blunders):
        return None
    return Cause(
        "forks",
        "it fails only on forks",
        f"on {boards(len(blunders))}, each time with a move that lets two threats be made at once",
        "Usually a rule for forks is missing or wrong, or the search stops too soon to see them.",
        fullest(blunders).board,
    )


def only_as_one_side(choices: Sequence[Choice]) -> Cause | None:
    blunders = _blunders(choices)
    side = blunders[0].side
    as_the_other = [choice for choice in choices if choice.side != side]
    if not as_the_other or _blunders(as_the_other):
        return None
    return Cause(
        "one-side",
        f"it fails only as {side}",
        f"on {boards(len(blunders))}, against none of {len(as_the_other):,} as {other(side)}",
        f"Usually {side}'s turn has code of its own, a mark is fixed where it should follow the "
        f"player, or the fault shows only on boards that {side} meets.",
        fullest(blunders).board,
    )
