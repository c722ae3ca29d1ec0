"""A proof is about one game from a fresh start. Later games, in one process, are only tested."""

import math
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from ttt._checks.sampled_games import Sample
from ttt._model.errors import GaveUp
from ttt._model.evidence import Evidence
from ttt._model.obstacles.of_games import LaterGameDiffers, LaterLossNotRepeated
from ttt._model.results import BadLine, Counterexample, Note
from ttt._model.subject import RECORD_SEED, LiveGame
from ttt._processes.this_process import Allowance, processor_seconds
from ttt._verifying.confirming import evidence_of
from ttt._verifying.record_tests import first_change
from ttt._verifying.replaying import seen_in
from ttt._verifying.side_run import SideRun

MOST_GAMES = 100
_SHARE_OF_THE_TIME = 0.2
_LEAST_SECONDS = 2
_TOO_SLOW = Note(
    "later-games-cut-short",
    "In a later game of one process, a move took longer than the test of those games may.",
    "",
)


class _Played(NamedTuple):
    earlier_games: int
    live: LiveGame
    sample: Sample
    bad_lines: list[BadLine]


def gather(run: SideRun, so_far: Evidence) -> Evidence:
    if not run.starts or not run.may_remember:
        return Evidence()
    run.announce("playing later games", "games")
    seconds = max(_LEAST_SECONDS, _SHARE_OF_THE_TIME * (processor_seconds() - run.seconds_before))
    deadline = time.monotonic() + seconds
    shards = run.settings.shard.of if run.settings.shard else 1
    judge = _of_a_function if run.subject.function else _of_a_program
    try:
        return judge(run, _games(run, math.ceil(MOST_GAMES / shards), seconds))
    except GaveUp:
        if time.monotonic() < deadline:
            raise
        run.notes.append(_TOO_SLOW)
        return Evidence()


def _games(run: SideRun, most: int, seconds: float, real: bool = False) -> Iterator[_Played]:
    allowance = Allowance(seconds)
    with closing(run.player.games_in_a_row(seconds, real)) as games:
        for number, live in enumerate(islice(games, most)):
            log = run.new_log(live.side)
            sample = run.sampler.play(number, live, log)
            yield _Played(number, live, sample, log.bad_lines())
            run.watch(1)
            if number > 0 and allowance.is_used_up():
                return


def _of_a_function(run: SideRun, games: Iterator[_Played]) -> Evidence:
    """Its caller might reset it, so a later game refutes nothing."""
    for game in games:
        where = f"in game {game.earlier_games + 1} of one process"
        if changed := first_change(run, game.sample.turns, where):
            return Evidence(obstacles=(LaterGameDiffers(changed),))
    return Evidence()


def _of_a_program(run: SideRun, games: Iterator[_Played]) -> Evidence:
    played = 0
    for played, game in enumerate(games, 1):
        if any(line.kind in ("loss", "claim") for line in game.bad_lines):
            return _repeat(run, played, game.bad_lines[0])
        if game.bad_lines and played > 1:  # ttt may have misread how another game begins
            run.notes.append(_failed_later(played, game.bad_lines[0]))
            return Evidence()
    if played > 1:
        text = f"It offers another game. ttt played {played} in a row, and it lost none."
        run.notes.append(Note("second-games", text, ""))
    return Evidence()


def _failed_later(number: int, line: BadLine) -> Note:
    what = "crash" if line.kind == "crash" else "play an illegal move"
    where = f"In game {number} of one process, after the moves {' '.join(map(str, line.moves))}"
    return Note("later-game-fault", f"{where}, it seemed to {what}.", "")


def _repeat(run: SideRun, count: int, lost: BadLine) -> Evidence:
    """The same games, in real play."""
    try:
        for game in _games(run, count, float("inf"), real=True):
            for line in game.bad_lines:
                failure, excuse = seen_in(line, game.sample.turns, game.live)
                failure = failure._replace(earlier_games=game.earlier_games, draws=())
                return evidence_of(run, failure, excuse, RECORD_SEED)
    except GaveUp:
        pass
    run.unconfirmed.append(Counterexample(lost.kind, lost.start, lost.moves, claim=lost.claim))
    return Evidence(obstacles=(LaterLossNotRepeated(lost.moves),))
