"""Where a program's rules are tried: at which settings, and in which of their games."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ttt._checks.every_game import GameWalk, Plan
from ttt._checks.game_log import GameLog
from ttt._model.choices import Moves, Path
from ttt._model.obstacles.of_programs import EndedEarly
from ttt._model.referee import KnownGame, Referee
from ttt._model.settings import Settings
from ttt._model.subject import RECORD_SEED, Subject
from ttt._verifying.game_limits import MOST_GAMES
from ttt._verifying.rule_games import games_for_two, with_new_boards
from ttt._verifying.side_run import SideRun


class Table(NamedTuple):
    """One setting of a program, with the games that are known there."""

    referee: Referee
    side: str  # the computer's. It is empty in a game for two people
    games: Sequence[KnownGame]
    has_every_board: bool = True
    stopped_early: Sequence[KnownGame] = ()


def tables_of(subject: Subject, runs: Sequence[SideRun], settings: Settings) -> Iterator[Table]:
    if not settings.rules:  # a few games are enough: those of one setting for each side
        by_size = sorted(runs, key=lambda run: len(run.log.games))
        runs = list({run.side: run for run in by_size}.values())
    for run in runs:
        referee = run.player.referee
        if referee and (run.has_every_game or not settings.rules):
            yield _table(referee, run.log, run.has_every_game)
        elif referee:
            yield _table_by_position(referee, run)
    for referee in subject.for_two_people() if settings.rules else ():
        yield Table(referee, "", games_for_two())


def _table(referee: Referee, log: GameLog, is_complete: bool) -> Table:
    games = [KnownGame(path.moves, path.draws) for _, path in sorted(log.games.items())]
    early = log.broken_off.get(EndedEarly)
    stopped = [KnownGame(early.moves, early.draws)] if early else []
    return Table(referee, log.side, games, is_complete and not log.faults, stopped)


def _table_by_position(referee: Referee, run: SideRun) -> Table:
    """A weak level may have too many games to play, but it has only a few thousand boards."""
    first_to: dict[str, Moves] = {}
    played_on: set[Moves] = set()

    def is_wanted(path: Path) -> bool:
        """The first game on a board takes every way on. Any other is only played to its end."""
        is_first = first_to.setdefault(path.board, path.moves) == path.moves
        is_needed = is_first or path.moves[:-1] not in played_on
        played_on.add(path.moves[:-1])
        return is_needed

    run.announce("reaching every board", "games")
    log = GameLog(run.game, run.side, claims=())
    walk = GameWalk(
        partial(run.player.start, RECORD_SEED), log, Plan(MOST_GAMES, is_wanted=is_wanted)
    )
    walk.run(run.starts, run.jobs, run.watch)
    table = _table(referee, log, not walk.is_stopped and not log.obstacles)
    return table._replace(games=[game for game, boards in with_new_boards(table.games) if boards])
