"""The first games against a player. They come before any walk, so that a loss is shown early."""

from ttt._checks.sampled_games import Sample
from ttt._model.evidence import Evidence
from ttt._verifying import game_limits
from ttt._verifying.confirming import confirm_shortest, has_a_shortest_loss
from ttt._verifying.side_run import SideRun

_FIRST_GAMES = 9
_GAMES_AT_A_TIME = 6  # whatever --jobs is, so that the same loss is found
_GAMES_OF_A_SEARCH = 54  # with the first games, one for each way to make two moves as X
_SHARE_FOR_A_SEARCH = 8  # it plays at most one game in so many, since the walk repeats them


def gather(run: SideRun, so_far: Evidence) -> Evidence:
    """A few fixed games, which tell one level from another, and how many games there may be."""
    run.announce("playing first games", "games")
    samples = run.play_samples(_FIRST_GAMES, run.log, first_rolls=True)
    games = [(sample.path.moves, _widths_in(sample)) for sample in samples]
    run.first_games = frozenset([*games, *run.log.obstacles])
    game_limits.estimate(run, samples)
    return Evidence()


def search_for_a_loss(run: SideRun, so_far: Evidence) -> Evidence:
    confirm_shortest(run)
    is_sampled = run.is_only_sampled or game_limits.is_long(run)
    most = _GAMES_OF_A_SEARCH if is_sampled else run.estimated_games // _SHARE_FOR_A_SEARCH
    play_sampled_games(run, min(most, _GAMES_OF_A_SEARCH), stops_at_any_failure=not is_sampled)
    return Evidence()


def play_sampled_games(run: SideRun, most: int, stops_at_any_failure: bool) -> None:
    run.announce("searching for a loss", "games")
    for _ in range(most // _GAMES_AT_A_TIME):
        if has_a_shortest_loss(run) or (run.is_refuted and stops_at_any_failure):
            return
        run.play_samples(_GAMES_AT_A_TIME, run.log)
        confirm_shortest(run)


def _widths_in(sample: Sample) -> tuple[int, ...]:
    return tuple(width for _, turn in sample.turns for width in turn.widths)
