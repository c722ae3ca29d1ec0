"""Joins the two halves of ttt: it opens a subject, and has the verifier judge it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from ttt._model.arguments import EngineArguments
from ttt._model.claims import Claim, about_moves
from ttt._model.errors import BadInput, GaveUp
from ttt._model.evidence import Evidence
from ttt._model.game import Game
from ttt._model.obstacle_kinds import CutShort
from ttt._model.results import CHECKS, Check, Counterexample, EngineLabel, Result
from ttt._model.settings import Settings
from ttt._processes.memory import memory_limit
from ttt._processes.watch import OnFailure, Progress, Watch
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.player import open_function
from ttt._subjects.labels import for_a_test
from ttt._subjects.opening import open_subject
from ttt._subjects.submission import source_digest
from ttt._verifying.built_in_claims import built_in
from ttt._verifying.conclusion import conclude
from ttt._verifying.rules import rules_not_tried
from ttt._verifying.run import blank_result, verify_subject


def verify(
    arguments: EngineArguments,
    game: Game | None,
    settings: Settings,
    progress: Progress = lambda _: None,
    on_failure: OnFailure = lambda *_: None,
) -> Result:
    settings.check(game or Game())
    progress("loading")
    confirmed: list[tuple[str, Counterexample]] = []

    def hear(side: str, found: Counterexample) -> None:
        confirmed.append((side, found))
        on_failure(side, found)

    watch = Watch(progress, settings.max_memory, hear)
    try:
        with memory_limit(settings.max_memory), ExitStack() as stack:
            stack.enter_context(watch.within_budget(settings.budget))
            with open_subject(arguments, game, settings, watch) as (subject, engine):
                if engine and settings.shard:
                    require_one_call(engine)
                opening = open_claims(settings, subject.game, arguments.timeout)
                claims = stack.enter_context(opening)
                label = for_a_test(subject.label, arguments, settings)
                try:
                    stated = subject._replace(label=label, claims=claims)
                    result = verify_subject(stated, settings, watch)
                except GaveUp as error:  # as when it looks for more settings
                    is_open = subject.best_level_decides or (engine and engine.guessed)
                    decisive = [] if is_open else confirmed
                    blank = blank_result(label, subject.game, settings)
                    return _cut_short(blank, settings.side, error, claims, decisive)
            if engine:
                _require_rivals_to_agree(engine, result, settings, claims, progress)
            return result
    except GaveUp as error:
        name = str(arguments.engine or arguments.cmd)
        label = EngineLabel(name, source_digest=source_digest(name))
        claims = [Claim(name) for name in about_moves(settings.claims)]
        blank = blank_result(label, game or Game(), settings)
        return _cut_short(blank, settings.side, error, claims, [])


@contextmanager
def open_claims(settings: Settings, game: Game, timeout: float) -> Iterator[list[Claim]]:
    """Those about moves."""
    with ExitStack() as stack:
        claims = []
        for name, stated in about_moves(settings.claims).items():
            claim = built_in(name, game)
            if claim is None:
                from ttt._subjects.own_claims import open_claim  # most runs need none of that

                claim = stack.enter_context(open_claim(name, stated, game, timeout))
            claims.append(claim)
        yield claims


def require_one_call(engine: Engine) -> None:
    """For a shard, whose verdict is only partial, and so cannot be compared with a rival's."""
    if engine.rivals:
        raise _which_call([engine, *engine.rivals], "play differently")


def _require_rivals_to_agree(
    engine: Engine, result: Result, settings: Settings, claims: list[Claim], progress: Progress
) -> None:
    """Where ttt has guessed the call, another that passed the probes must give the same verdict."""
    failures = [side.counterexample for side in result.sides.values() if side.counterexample]
    may_be_the_wrong_board = any(failure.kind in ("crash", "illegal") for failure in failures)
    quickly = settings._replace(checks=("exhaustive",), scope="positions")
    for rival in [*engine.rivals, *(engine.lookalikes if may_be_the_wrong_board else ())]:
        watch = Watch(progress, settings.max_memory)
        with open_function(rival, quickly, watch) as subject:
            verdict = verify_subject(subject._replace(claims=claims), quickly, watch).verdict
        if result.verdict not in (verdict, "inconclusive"):
            raise _which_call([engine, rival], f"differ: one is {result.verdict}, one {verdict}")


def _which_call(engines: list[Engine], difference: str) -> BadInput:
    words = (
        f"{engines[0].launch.name} can be called in {len(engines)} ways that {difference}. "
        "Run the one that you mean:"
    )
    return BadInput("\n  ".join([words, *(engine.command for engine in engines)]))


def _cut_short(
    blank: Result,
    asked_for: str,
    error: GaveUp,
    claims: list[Claim],
    confirmed: list[tuple[str, Counterexample]],
) -> Result:
    """Only the failures that were confirmed by then settle anything."""
    evidence = Evidence(
        dict.fromkeys(CHECKS, Check("skipped", "the engine was not played")),
        obstacles=(CutShort(str(error), error.board),),
    )
    sides = {}
    for mark in "XO" if asked_for == "both" else asked_for:
        failures = tuple(found for side, found in confirmed if side == mark)
        sides[mark] = conclude(
            evidence._replace(confirmed_failures=failures), blank.game, 0, claims
        )
    return blank._replace(sides=sides, claims=rules_not_tried(evidence.obstacles[0]))
