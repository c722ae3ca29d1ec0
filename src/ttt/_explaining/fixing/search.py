"""The search itself: make the edits, sift them, and have each survivor verified."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ttt._explaining.choices import Choice, fullest
from ttt._explaining.fixing.editable import editable_nodes
from ttt._explaining.fixing.edits import edits_of
from ttt._explaining.fixing.findings import Fix, FixSearch
from ttt._explaining.fixing.sifter import OutOfTime, Sifter
from ttt._explaining.fixing.source import Edit, Source
from ttt._explaining.survey import testing_boards
from ttt._model.game import Game
from ttt._model.results import Result
from ttt._processes.watch import Progress
from ttt._subjects.functions.runners import HostedRunner
from ttt.engine import to_move


class Job(NamedTuple):
    """The engine that is to be mended."""

    name: str
    source: Source
    runner: HostedRunner
    game: Game
    sides: str
    choices: Sequence[Choice]  # all that are known
    own_blunders: Sequence[str]  # the boards on which it fails in its own games
    verify: Callable[[str], Result | None]  # the whole of `ttt verify`, on an edited source


def search_for_fix(job: Job, seconds: float, progress: Progress) -> FixSearch:
    sifter = Sifter(job.runner, job.game, time.monotonic() + seconds, job.source.is_python)
    tried: Counter[str] = Counter()
    try:
        for edit, is_perfect in _survivors(job, sifter, tried, progress):
            progress("verifying an edit")
            mended = job.source.edited(edit)
            result = job.verify(mended)
            if result and result.verdict == "proved":
                line, diff = job.source.line_of(edit), job.source.diff(edit, job.name)
                return FixSearch(Fix(line, diff, job.name, mended, is_perfect), tried, seconds)
    except OutOfTime:
        return FixSearch(None, tried, seconds, ran_out_of_time=True)
    return FixSearch(None, tried, seconds)


def _survivors(
    job: Job, sifter: Sifter, tried: Counter[str], progress: Progress
) -> Iterator[tuple[Edit, bool]]:
    """First the edits that play perfectly from any position, then those that merely never lose."""
    source = job.source
    nodes = editable_nodes(source, sifter, _varied_boards(job.choices))
    smallest_blunder = fullest(choice for choice in job.choices if choice.is_blunder)
    every_board = [board for board in testing_boards(job.game) if to_move(board) in job.sides]
    boards = [smallest_blunder.board, *every_board]
    faulty_before = {choice.board for choice in job.choices if choice.faulty}
    own_blunders = _fullest_first(job.own_blunders)
    sifter.note_what_is_usual(source.text, smallest_blunder.board)
    imperfect: list[Edit] = []
    for kind, edit in edits_of(source, nodes):
        tried[kind] += 1
        progress(f"trying edit {tried.total():,}")
        mistake = sifter.first_mistake(source.edited(edit), boards)
        if mistake is None:
            yield edit, True
        elif not mistake.faulty or mistake.board in faulty_before:
            imperfect.append(edit)
    for edit in imperfect:
        holds = sifter.load(source.edited(edit)) and sifter.holds_on(own_blunders)
        if holds and all(sifter.never_loses_from_the_start(side) for side in job.sides):
            yield edit, False


def _fullest_first(boards: Sequence[str]) -> list[str]:
    return sorted(boards, key=lambda board: board.count("."))


def _varied_boards(choices: Sequence[Choice]) -> list[str]:
    """For each number of free cells, a board on which it blunders and one on which it does not."""
    by_kind = {(len(choice.worths), choice.is_blunder): choice.board for choice in choices}
    return _fullest_first(list(by_kind.values()))
