"""The search itself: make the edits, sift them, and have each survivor verified.

An edit is made only in the engine's workspace, and counts only if the same subject is then proved.
"""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from ttt._explaining.case import Case
from ttt._explaining.choices import Choice, fullest, quick_sample
from ttt._explaining.fixing.editable import Spot, editable_spots
from ttt._explaining.fixing.edits import A_LIMIT, edits_of
from ttt._explaining.fixing.evasions import line_switched_off
from ttt._explaining.fixing.findings import Fix, FixSearch
from ttt._explaining.fixing.reloads import Reloads
from ttt._explaining.fixing.sifter import OutOfTime, Sifter
from ttt._explaining.functions import Function
from ttt._explaining.source import Edit, Source
from ttt._explaining.survey import sides_to_ask, testing_boards
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.settings import Settings
from ttt._model.subject import RECORD_SEED
from ttt._processes.watch import Progress
from ttt._run import verify
from ttt._subjects.functions.runners import HostedRunner
from ttt.engine import to_move


def search_for_fix(
    case: Case,
    functions: Sequence[Function],
    choices: Sequence[Choice],
    subject: EngineArguments,
    settings: Settings,
    seconds: float,
    progress: Progress,
) -> FixSearch:
    sifting = _Sifting(case, choices, time.monotonic() + seconds, progress)
    proved = (
        f'the level "{case.level}"' if case.level else f"the {case.result.sides[case.side].through}"
    )
    search = FixSearch(None, sifting.tried, seconds, proved)
    try:
        for path, fix in chain.from_iterable(map(sifting.survivors, functions)):
            with suppress(BadInput):
                result = verify(
                    subject._replace(edits=((path, fix.mended_source),)),
                    case.result.game,
                    settings._replace(wants_counts=False),
                    lambda news: progress(f"verifying an edit {news}"),
                )
                if result.verdict == "proved" and result.engine == case.result.engine:
                    return search._replace(fix=fix)
                if result.verdict == "inconclusive" and fix.is_perfect:
                    reasons = [side.reason for side in result.sides.values()]
                    reasons += [result.claims[rule].reason for rule in settings.rules]
                    why = next(filter(None, reasons), "")
                    search = search._replace(unproved=search.unproved or (fix, why))
    except OutOfTime:
        return search._replace(ran_out_of_time=True)
    return search


class _Sifting:
    def __init__(
        self, case: Case, choices: Sequence[Choice], deadline: float, progress: Progress
    ) -> None:
        self._case, self._choices = case, choices
        self._deadline, self._progress = deadline, progress
        self._seen: set[str] = set()  # edited texts
        self.tried: Counter[str] = Counter()
        sides = sides_to_ask(case)
        boards = [b for b in testing_boards(case.result.game, case.claim) if to_move(b) in sides]
        self._boards = [fullest(choice for choice in choices if choice.is_blunder).board, *boards]
        sound = [choice for choice in choices if choice.side in sides and not choice.faulty]
        self._quick_boards = [choice.board for choice in quick_sample(sound)]

    def survivors(self, function: Function) -> Iterator[tuple[Path, Fix]]:
        with function.engine.pool(RECORD_SEED) as pool:
            (runner,) = pool.runners
            assert isinstance(runner, HostedRunner)
            case, reloads = self._case, Reloads(function)
            sifter = Sifter(runner, case.result.game, case.claim, self._deadline)
            game = [choice.board for choice in case.choices]
            if sifter.begin(reloads.unedited(), self._boards[0], game):
                spots = editable_spots(function.sources, reloads, sifter, _varied(self._choices))
                yield from self._best_first(spots, reloads, sifter)

    def _best_first(
        self, spots: list[Spot], reloads: Reloads, sifter: Sifter
    ) -> Iterator[tuple[Path, Fix]]:
        """Edits that are right on every board, one that evades the bug, and those that will do."""
        faulty_before = {choice.board for choice in self._choices if choice.faulty}
        evasions, imperfect = [], []
        arguments = [(each.source, each.node) for each in reloads.origins if each.is_an_argument]
        edits = chain(edits_of(arguments, self._seen), edits_of(spots, self._seen))
        with suppress(OutOfTime):  # an evasion is still worth its proof
            for kind, source, edit in edits:
                self.tried[kind] += 1
                self._progress(f"trying edit {self.tried.total():,}")
                reload = reloads.of(source, edit)
                if mistake := sifter.first_mistake(reload, self._boards):
                    if not mistake.faulty or mistake.board in faulty_before:
                        imperfect.append((source, edit, reload))
                    continue
                boards = [] if kind == A_LIMIT else self._quick_boards
                if line := line_switched_off(source, edit, reloads, sifter, boards):
                    evasions.append(_fix(source, edit, is_perfect=True, switches_off=line))
                else:
                    yield _fix(source, edit, is_perfect=True)
        yield from evasions[:1]
        sifter.seconds_left()
        for source, edit, reload in imperfect:
            if sifter.holds_in_its_own_games(reload, sides_to_ask(self._case)):
                yield _fix(source, edit, is_perfect=False)


def _fix(
    source: Source, edit: Edit, is_perfect: bool, switches_off: int | None = None
) -> tuple[Path, Fix]:
    line, diff, mended = source.line_of(edit), source.diff(edit), source.edited(edit)
    return source.path, Fix(line, diff, source.name, mended, is_perfect, switches_off)


def _varied(choices: Sequence[Choice]) -> list[str]:
    """For each number of free cells, a board on which it blunders and one on which it does not."""
    by_kind = {(len(choice.worths), choice.is_blunder): choice.board for choice in choices}
    return sorted(by_kind.values(), key=lambda board: board.count("."))
