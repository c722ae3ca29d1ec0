"""The search itself: make the edits, sift them, and have each survivor verified.

An edit is made only in the engine's workspace, and counts only if the same subject is then proved.
"""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from ttt._explaining.case import Case
from ttt._explaining.choices import Choice, fullest
from ttt._explaining.fixing.editable import editable_spots
from ttt._explaining.fixing.edits import edits_of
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
        for source, edit, is_perfect in (s for f in functions for s in sifting.survivors(f)):
            mended = source.edited(edit)
            fix = Fix(source.line_of(edit), source.diff(edit), source.name, mended, is_perfect)
            with suppress(BadInput):
                result = verify(
                    subject._replace(edits=((source.path, mended),)),
                    case.result.game,
                    settings._replace(wants_counts=False),
                    lambda news: progress(f"verifying an edit {news}"),
                )
                if result.verdict == "proved" and result.engine == case.result.engine:
                    return search._replace(fix=fix)
                if result.verdict == "inconclusive" and is_perfect:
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

    def survivors(self, function: Function) -> Iterator[tuple[Source, Edit, bool]]:
        """First the edits that are right on every board, then those that are in its own games."""
        case, reloads = self._case, Reloads(function)
        with function.engine.pool(RECORD_SEED) as pool:
            (runner,) = pool.runners
            assert isinstance(runner, HostedRunner)
            sifter = Sifter(runner, case.result.game, case.claim, self._deadline)
            game = [choice.board for choice in case.choices]
            if not sifter.begin(reloads.unedited(), self._boards[0], game):
                return
            spots = editable_spots(function.sources, reloads, sifter, _varied_boards(self._choices))
            faulty_before = {choice.board for choice in self._choices if choice.faulty}
            imperfect = []
            arguments = [
                (each.source, each.node) for each in reloads.origins if each.is_an_argument
            ]
            edits = chain(edits_of(arguments, self._seen), edits_of(spots, self._seen))
            for kind, source, edit in edits:
                self.tried[kind] += 1
                self._progress(f"trying edit {self.tried.total():,}")
                reload = reloads.of(source, edit)
                mistake = sifter.first_mistake(reload, self._boards)
                if mistake is None:
                    yield source, edit, True
                elif not mistake.faulty or mistake.board in faulty_before:
                    imperfect.append((source, edit, reload))
            for source, edit, reload in imperfect:
                if sifter.holds_in_its_own_games(reload, sides_to_ask(case)):
                    yield source, edit, False


def _varied_boards(choices: Sequence[Choice]) -> list[str]:
    """For each number of free cells, a board on which it blunders and one on which it does not."""
    by_kind = {(len(choice.worths), choice.is_blunder): choice.board for choice in choices}
    return sorted(by_kind.values(), key=lambda board: board.count("."))
