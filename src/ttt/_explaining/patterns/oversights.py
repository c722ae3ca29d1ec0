"""Things in plain sight that an engine keeps missing: a cell, a streak, a block, a win at once."""

from collections import defaultdict
from collections.abc import Sequence

from ttt import engine
from ttt._boards import other
from ttt._explaining.choices import Choice, fullest
from ttt._explaining.patterns.cause import Cause, boards
from ttt._model.game import Game

SLOW_WINS = "slow-wins"
Streak = tuple[int, ...]

_FEWEST_MISSES = 3
# On a full board even a blind engine often takes the right cell, so "never" shows only as a share
# of misses, and one far above that on any other streak.
_LEAST_SHARE_MISSED = 0.2
_TIMES_THE_OTHERS = 3
_MOST_BLIND_STREAKS = 3


def open_streaks(board: str, mark: str, game: Game) -> dict[Streak, int]:
    """The streaks that `mark` can complete with one move, each with that move."""
    found = {}
    for streak in engine.streaks(game):
        marks = board[streak]
        if marks.count(mark) == game.k - 1 and "." in marks:
            cells = tuple(range(game.cells)[streak])
            found[cells] = cells[marks.index(".")]
    return found


def wins_at_once(choice: Choice, game: Game) -> set[int]:
    return set(open_streaks(choice.board, choice.side, game).values())


def _can_go_wrong(choice: Choice) -> bool:
    return bool(choice.holds) and len(choice.best) < len(choice.worths)


def _missed(choices: Sequence[Choice]) -> list[Choice]:
    return [choice for choice in choices if not choice.played <= choice.best]


def never_takes_a_cell(choices: Sequence[Choice], game: Game) -> Cause | None:
    with_a_choice = [choice for choice in choices if len(choice.worths) > 1]
    taken = {cell for choice in with_a_choice for cell in choice.played}
    for cell in sorted(set(range(game.cells)) - taken):
        needed = [choice for choice in with_a_choice if choice.holds == {cell}]
        if len(needed) < _FEWEST_MISSES:
            continue
        free = sum(cell in choice.worths for choice in with_a_choice)
        usual_cause = "Usually a loop over the cells leaves it out."
        if cell == 0:
            usual_cause = "Usually 0 is taken for false, as in `if move:`, or a loop starts at 1."
        return Cause(
            "never-takes",
            f"it never takes cell {cell} while it has a choice",
            f"that cell was free on {boards(free)}, and the only safe move on {len(needed)}",
            usual_cause,
            fullest(needed).board,
            {choice.board for choice in choices if choice.is_blunder and cell in choice.holds},
        )
    return None


def _by_urgent_streak(choices: Sequence[Choice], game: Game) -> dict[Streak, list[Choice]]:
    """The boards on which the engine must complete, or else block, one particular streak."""
    urgent_on = defaultdict(list)
    for choice in filter(_can_go_wrong, choices):
        own = open_streaks(choice.board, choice.side, game)
        urgent = own or open_streaks(choice.board, other(choice.side), game)
        if len(urgent) == 1:
            urgent_on[min(urgent)].append(choice)
    return urgent_on


def _blind_streaks(urgent_on: dict[Streak, list[Choice]]) -> list[Streak]:
    misses = {streak: len(_missed(urgent)) for streak, urgent in urgent_on.items()}
    shares = {streak: misses[streak] / len(urgent_on[streak]) for streak in urgent_on}
    worst_first = sorted(shares, key=shares.__getitem__, reverse=True)
    for count in range(1, min(_MOST_BLIND_STREAKS, len(worst_first) // 2) + 1):
        blind, next_worst = worst_first[:count], worst_first[count]
        least_share = max(_LEAST_SHARE_MISSED, _TIMES_THE_OTHERS * shares[next_worst])
        if all(misses[each] >= _FEWEST_MISSES and shares[each] >= least_share for each in blind):
            return sorted(blind)
    return []


def overlooks_a_streak(choices: Sequence[Choice], game: Game) -> Cause | None:
    urgent_on = _by_urgent_streak(choices, game)
    if not (blind := _blind_streaks(urgent_on)):
        return None
    on_blind = [choice for streak in blind for choice in urgent_on.pop(streak)]
    on_others = [choice for urgent in urgent_on.values() for choice in urgent]
    missed, missed_elsewhere = _missed(on_blind), len(_missed(on_others))
    names = " or ".join(_name_of(streak, game) for streak in blind)
    return Cause(
        "blind-line",
        f"it does not see a win along {names}",
        f"it misses {len(missed)} of {len(on_blind)} wins and blocks there, "
        f"and {missed_elsewhere} of {len(on_others)} elsewhere",
        "Usually those cells are missing or mistyped in its test for a win.",
        fullest(missed).board,
        {choice.board for choice in choices if _leaves_open(choice, blind, game)},
    )


def _leaves_open(choice: Choice, streaks: list[Streak], game: Game) -> bool:
    threats = open_streaks(choice.board, "X", game) | open_streaks(choice.board, "O", game)
    return any(choice.played - {threats[streak]} for streak in streaks if streak in threats)


def _blocks_nothing(choice: Choice, game: Game) -> bool:
    blocks = open_streaks(choice.board, other(choice.side), game).values()
    return bool(blocks and choice.played - set(blocks))


def _name_of(streak: Streak, game: Game) -> str:
    if len({cell // game.width for cell in streak}) == 1:
        direction = "row"
    elif len({cell % game.width for cell in streak}) == 1:
        direction = "column"
    else:
        direction = "diagonal"
    return f"the {direction} {'-'.join(map(str, streak))}"


def does_not_block(choices: Sequence[Choice], game: Game) -> Cause | None:
    wins, blocks = [], []
    for choice in filter(_can_go_wrong, choices):
        if wins_at_once(choice, game):
            wins.append(choice)
        elif open_streaks(choice.board, other(choice.side), game):
            blocks.append(choice)
    missed = _missed(blocks)
    takes_wins = len(wins) >= _FEWEST_MISSES and not _missed(wins)
    if not takes_wins or len(missed) < max(_FEWEST_MISSES, _LEAST_SHARE_MISSED * len(blocks)):
        return None
    return Cause(
        "no-block",
        "it takes wins but does not block",
        f"it keeps all {len(wins)} wins, and misses {len(missed)} of {len(blocks)} blocks",
        "Usually a loss scores no worse than a draw, or the opponent's replies are not all tried.",
        fullest(missed).board,
        {choice.board for choice in choices if _blocks_nothing(choice, game)},
    )


def does_not_hurry_to_win(choices: Sequence[Choice], game: Game) -> Cause | None:
    could_win = [choice for choice in choices if wins_at_once(choice, game)]
    if not all(choice.is_perfect for choice in could_win):
        return None
    delays = [choice for choice in could_win if choice.played - wins_at_once(choice, game)]
    if not delays:
        return None
    return Cause(
        SLOW_WINS,
        "it does not prefer a faster win",
        f"on {boards(len(delays))} it passes over a win at once for a later one",
        "That loses no game. Usually every win has the same score, whatever its depth.",
        fullest(delays).board,
        {choice.board for choice in delays},
    )
