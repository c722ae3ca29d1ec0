"""Where a program's rules are tried: at which settings, and in which of their games."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from ttt import engine
from ttt._boards import boards_along
from ttt._checks.every_game import GameWalk, Plan
from ttt._checks.game_log import GameLog
from ttt._model.choices import Moves, Path
from ttt._model.obstacles.of_programs import EndedEarly
from ttt._model.referee import KnownGame, Referee
from ttt._model.settings import Settings
from ttt._model.subject import RECORD_SEED, Subject
from ttt._verifying.game_limits import MOST_GAMES
from ttt._verifying.side_run import SideRun

EMPTY = "." * 9
ToTry = tuple[KnownGame, frozenset[str]]  # a game, and the boards on which to try taken cells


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


@cache
def games_for_two() -> list[KnownGame]:
    """Between them they reach each of the 5,478 positions."""
    ways_to: dict[str, Moves] = {EMPTY: ()}
    boards, reached, games = [EMPTY], set[str](), []
    for board in boards:  # which grows
        for cell in () if engine.is_over(board) else engine.free_cells(board):
            if (after := engine.play(board, cell)) not in ways_to:
                ways_to[after] = (*ways_to[board], cell)
                boards.append(after)
    for board in boards:
        if board not in reached:
            moves = ways_to[board] + _way_to_an_end(board, reached)
            reached.update(boards_along(EMPTY, moves))
            games.append(KnownGame(moves))
    return games


def _way_to_an_end(board: str, reached: set[str]) -> Moves:
    """Through new positions, as far as there are any."""
    if engine.is_over(board):
        return ()
    cell = min(engine.free_cells(board), key=lambda cell: engine.play(board, cell) in reached)
    return (cell, *_way_to_an_end(engine.play(board, cell), reached))


def one_for_each_ending(games: Iterable[KnownGame]) -> list[KnownGame]:
    """For each streak with which either player wins, and for a draw."""
    by_ending: dict[object, KnownGame] = {}
    for game in games:
        board = boards_along(EMPTY, game.moves)[-1]
        won = [board[streak] in ("XXX", "OOO") for streak in engine.streaks(engine.CLASSIC)]
        if sum(won) < 2:  # the second streak would hide a slip in the first
            by_ending.setdefault((engine.winner(board), *won), game)
    return list(by_ending.values())


def with_new_boards(games: Iterable[KnownGame]) -> Iterator[ToTry]:
    """Each board goes to the first game that has it."""
    known: set[str] = set()
    for game in games:
        new = frozenset(boards_along(EMPTY, game.moves)) - known
        known |= new
        yield game, new
