"""Ways of playing that an engine may follow on every board. One answer against a style ends it."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from ttt import engine
from ttt._boards import other, with_mark
from ttt._explaining.choices import Choice, fullest
from ttt._explaining.patterns.cause import Cause, boards
from ttt._model.game import Game

Style = Callable[[Choice], set[int]]  # the moves that an engine of this style might make

_FEWEST_TELLING_BOARDS = 8
# An engine that cannot see past some depth walks into a fair share of the traps beyond it.
_LEAST_SHARE_OF_TRAPS = 0.1


def _boards_that_fit(style: Style, choices: Sequence[Choice]) -> int:
    """Counts those on which the style rules some move out. 0 unless all fit, and enough do."""
    telling = 0
    for choice in choices:
        allowed = style(choice)
        if not choice.played <= allowed:
            return 0
        telling += len(allowed) < len(choice.worths)
    return telling if telling >= _FEWEST_TELLING_BOARDS else 0


def _example(choices: Sequence[Choice]) -> str:
    return fullest(choice for choice in choices if choice.throws_the_game).board


def _highest(scores: dict[int, int]) -> set[int]:
    top = max(scores.values())
    return {cell for cell, score in scores.items() if score == top}


def takes_the_first_free_cell(choices: Sequence[Choice], game: Game) -> Cause | None:
    styles: dict[str, Style] = {
        "first": lambda choice: {min(choice.worths)},
        "last": lambda choice: {max(choice.worths)},
    }
    for which, style in styles.items():
        if count := _boards_that_fit(style, choices):
            return Cause(
                f"{which}-free",
                f"it takes the {which} free cell",
                f"so on all {boards(count)} with a choice",
                "Usually every move gets the same score, or the best move so far is not kept "
                "together with its score.",
                _example(choices),
            )
    return None


@cache
def _value(board: str, mover: str, game: Game, winning_counts: int) -> int:
    """Minimax for any mover. With `winning_counts` at -1, both players try to lose."""
    if engine.winner(board, game):
        return -winning_counts
    return max(_scores(board, mover, game, winning_counts).values(), default=0)


def _scores(board: str, mover: str, game: Game, winning_counts: int) -> dict[int, int]:
    return {
        cell: -_value(with_mark(board, cell, mover), other(mover), game, winning_counts)
        for cell in engine.free_cells(board)
    }


def plays_for_the_other_side(choices: Sequence[Choice], game: Game) -> Cause | None:
    def worst_moves(choice: Choice) -> set[int]:
        return _highest({cell: -worth for cell, worth in choice.worths.items()})

    def opponents_moves(choice: Choice) -> set[int]:
        return _highest(_scores(choice.board, other(choice.side), game, winning_counts=1))

    def moves_to_lose(choice: Choice) -> set[int]:
        return _highest(_scores(choice.board, choice.side, game, winning_counts=-1))

    variants: list[tuple[Style, str, str]] = [
        (
            worst_moves,
            "it takes the move that is best for its opponent",
            "Usually the opponent's score is not negated, or min and max are swapped, where the "
            "move is chosen.",
        ),
        (
            opponents_moves,
            "it takes the move that its opponent should, were it their turn",
            "Usually the search is started with the wrong mark.",
        ),
        (
            moves_to_lose,
            "it plays to lose",
            "Usually a win and a loss have each other's scores.",
        ),
    ]
    for style, how, usual_cause in variants:
        if count := _boards_that_fit(style, choices):
            evidence = f"on all {boards(count)} where that would show, {how}"
            pattern = "it plays for the other side"
            return Cause("other-side", pattern, evidence, usual_cause, _example(choices))
    return None


def _moves_at_depth(depth: int, game: Game, choice: Choice) -> set[int]:
    """The best moves to a search that takes every game longer than `depth` moves for a draw."""
    seen = {}
    for cell, worth in choice.worths.items():
        cells_left_at_end = abs(engine.score(engine.play(choice.board, cell), game)) - 1
        moves_to_end = len(choice.worths) - cells_left_at_end
        seen[cell] = worth if moves_to_end <= depth else 0
    return _highest(seen)


def searches_too_shallowly(choices: Sequence[Choice], game: Game) -> Cause | None:
    for depth in reversed(range(2, game.cells)):
        style = partial(_moves_at_depth, depth, game)
        if not (count := _boards_that_fit(style, choices)):
            continue
        traps = [choice for choice in choices if choice.holds and style(choice) - choice.holds]
        fallen = sum(choice.throws_the_game for choice in traps)
        if fallen < _LEAST_SHARE_OF_TRAPS * len(traps):
            return None
        return Cause(
            "depth",
            f"it plays like a search of depth {depth}",
            f"all {boards(count)} fit, and it falls into {fallen} of {len(traps)} deeper traps",
            f"Usually the search stops {depth} or {depth + 1} moves ahead, or it is a list of "
            "rules that look no further.",
            _example(choices),
        )
    return None
