"""Change any one answer of minimax: the walk, Z3 and the checker agree on whether it now loses."""

import random

import pytest

from proofs.mutants import Mutant, mutants
from ttt import checker, engine
from ttt._boards import boards_along
from ttt._checks.exhaustive import Walk
from ttt._checks.smt import solver, solving
from ttt._formats.strategy import strategy_text

GAME, STARTS = engine.CLASSIC, ["." * 9]
SAMPLE, PARTS = 8, 4


def checker_accepts(strategy):
    moves = ((board, answer.cells) for board, answer in strategy.entries())
    try:
        return checker.check(checker.parse(strategy_text(GAME, strategy.side, moves)))
    except checker.Rejected as error:
        if not str(error).endswith("is a loss"):
            raise
        return None


def assert_they_agree(side, mutant):
    walk = Walk(GAME, side).run(lambda boards: map(mutant.answer, boards))
    by_z3 = solving.judge(walk.strategy, STARTS).bad_line
    tally = checker_accepts(walk.strategy)
    verdicts = {"walk": bool(walk.bad_line), "Z3": bool(by_z3), "checker": not tally}
    assert set(verdicts.values()) == {mutant.is_blunder}, f"{mutant}: they disagree: {verdicts}"
    assert mutant.is_blunder or tally == (walk.lines.win, walk.lines.draw, len(walk.strategy))
    for line in filter(None, (walk.bad_line, by_z3)):
        boards = boards_along(line.start, line.moves)
        assert (line.kind, mutant.board in boards) == ("loss", True)
        assert engine.winner(boards[-1]) not in (side, None)


def judge_all(log, side, chosen):
    log.method, log.solver = "exhaustive, Z3, certificate", solver.VERSION
    for mutant in chosen:
        assert_they_agree(side, mutant)
    losing = sum(mutant.is_blunder for mutant in chosen)
    assert 0 < losing < len(chosen), "both verdicts must occur, or agreeing means little"
    log.say(f"As {side} they agree on {len(chosen)} of {len(mutants(side))}; {losing} lose.")


@pytest.mark.parametrize("side", "XO")
def test_the_checks_agree_on_a_sample(log, side, request):
    if not request.config.getoption("--full"):  # with it, the test below covers them all
        request.applymarker(pytest.mark.sampled)
    judge_all(log, side, random.Random(0).sample(mutants(side), SAMPLE))


@pytest.mark.full
@pytest.mark.parametrize(("side", "part"), [("X", 0), *(("O", part) for part in range(PARTS))])
def test_the_checks_agree_on_every_mutant(log, side, part):
    judge_all(log, side, mutants(side)[part :: PARTS if side == "O" else 1])


def test_a_check_that_passes_everything_is_noticed(monkeypatch):
    monkeypatch.setattr(solving, "judge", lambda *_: solving.Judgement(None, None, {}))
    with pytest.raises(AssertionError, match="they disagree"):
        assert_they_agree("O", Mutant("X........", 1))
