"""The evidence of Z3. Alone, it questions the engine. After a walk, it starts from that record."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from ttt._checks.exhaustive import Walk
from ttt._checks.smt import solving
from ttt._checks.smt.solver import VERSION, Undecided
from ttt._model.claims import Claim
from ttt._model.errors import Disagreement
from ttt._model.evidence import Evidence
from ttt._model.results import BadLine, Check
from ttt._model.strategy import Answer, Strategy, pack
from ttt._model.text import line_text
from ttt._verifying.confirming import confirmed_check
from ttt._verifying.side_run import SideRun

MAX_POSITIONS = 5000


class _TooManyPositions(Exception):
    """The engine can get to more boards than Z3 can judge in good time."""


def gather(run: SideRun, so_far: Evidence) -> Evidence:
    if run.settings.shard:
        return Evidence({"z3": Check("skipped", "it runs on the whole record, in ttt merge")})
    run.announce("asking Z3")
    evidence = Evidence()
    for claim in run.claims:
        evidence = evidence.joined(_about(claim, run))
    return evidence


def _about(claim: Claim, run: SideRun) -> Evidence:
    is_played = run.is_judged_by_games
    if "exhaustive" not in run.settings.checks and not is_played:
        check, bad_line = _question_engine(run, claim)
        return run.gaps_in_record().joined(confirmed_check(run, claim, "z3", check, bad_line))
    if not (run.has_every_game if is_played else run.has_whole_record):
        return Evidence({"z3": Check("skipped", "the walk made no whole record")})
    check, bad_line = judge_record(run.walk, claim)
    # A record of games joins lines that met on a board, so its bad line may be no real game.
    if bad_line and run.remembers:
        check = check._replace(detail="sat: its record has a bad line")
    return confirmed_check(run, claim, "z3", check, None if is_played else bad_line)


def judge_record(walk: Walk, claim: Claim) -> tuple[Check, BadLine | None]:
    """The check's status speaks of the record alone; the caller holds it against the engine."""
    size = len(walk.strategy)
    if size > MAX_POSITIONS:
        return Check("skipped", f"{size:,} positions are past its limit of {MAX_POSITIONS:,}"), None
    check, bad_line = _judge(walk.strategy, walk.starts, solving.no_engine, claim)
    walked = walk.bad_line_for(claim)
    if check.status != "inconclusive" and bool(bad_line) != bool(walked):
        raise Disagreement(
            f"The walk found {walked or 'no bad line'}, but Z3 found {bad_line or 'none'} "
            "in the same record."
        )
    return check, bad_line


def _question_engine(run: SideRun, claim: Claim) -> tuple[Check, BadLine | None]:
    starts = run.starts
    try:
        if run.settings.start == "any":  # each of these must be asked, and would take a round
            _ask_all(run, [board for board in starts if board not in run.record])
        return _judge(run.record, starts, partial(_ask, run), claim)
    except _TooManyPositions:
        return Check("skipped", f"it asks for at most {MAX_POSITIONS:,} positions"), None


def _ask(run: SideRun, board: str) -> Answer:
    _ask_all(run, [board])
    return run.record[board]


def _ask_all(run: SideRun, boards: Sequence[str]) -> None:
    if len(run.record) + len(boards) > MAX_POSITIONS:
        raise _TooManyPositions
    answers = run.function.recorded.answers(run.side, boards, run.watch)
    for board, answer in zip(boards, answers, strict=True):
        run.record.packed[pack(board)] = answer
        run.asked_here.append(pack(board))


def _judge(
    record: Strategy, starts: Sequence[str], ask: solving.Ask, claim: Claim
) -> tuple[Check, BadLine | None]:
    began, known = time.monotonic(), len(record)
    try:
        judgement = solving.judge(record, starts, ask, claim)
    except Undecided as error:
        return Check("inconclusive", str(error), time.monotonic() - began, solver=VERSION), None
    if judgement.bad_line:
        check = Check("refuted", f"sat: {judgement.bad_line.text}")
    else:
        check = Check("proved", "unsat: no bad line exists")
    log = [f"Answers known at the start: {known:,}", *_rounds_of(judgement), check.detail]
    if witness := judgement.witness:
        log.append(f"witness, sat: {line_text(witness.boards[0], witness.moves)}")
    return check._replace(
        seconds=time.monotonic() - began,
        log="\n".join(log),
        solver=VERSION,
        queries=judgement.queries,
    ), judgement.bad_line


def _rounds_of(judgement: solving.Judgement) -> Iterator[str]:
    for number, (proposal, learned) in enumerate(judgement.rounds, 1):
        yield f"Round {number}: Z3 proposes {line_text(proposal.boards[0], proposal.moves)}"
        for board, answer in learned.items():
            does = answer.fault.kind if answer.fault else " or ".join(map(str, answer.cells))
            yield f"  on {board} the engine answers: {does}"
