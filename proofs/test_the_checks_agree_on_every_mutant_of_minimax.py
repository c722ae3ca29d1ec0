"""Change any one answer of minimax: the walk, Z3 and the checker agree on whether it now loses."""

import random
from functools import cache

import pytest

from ttt import checker, engine
from ttt._boards import boards_along
from ttt._checks import games
from ttt._checks.exhaustive import Walk
from ttt._checks.smt import solver, solving
from ttt._formats.strategy import strategy_text
from ttt._model.results import BadLine
from ttt._model.strategy import Answer

GAME, STARTS = engine.CLASSIC, ["." * 9]
SAMPLE, PARTS = 12, 4


@cache
def minimax(board):
    return Answer((engine.move(board, engine.to_move(board)),))


@cache
def mutants(side):
    """Each board that minimax reaches, with each move that it does not make there."""
    reached = Walk(GAME, side).run(lambda boards: map(minimax, boards)).strategy
    return [
        (board, cell)
        for board in sorted(reached)
        for cell in engine.free_cells(board)
        if cell not in minimax(board).cells
    ]


def checker_accepts(strategy):
    moves = ((board, answer.cells) for board, answer in strategy.entries())
    try:
        return checker.check(checker.parse(strategy_text(GAME, strategy.side, moves)))
    except checker.Rejected as error:
        if not str(error).endswith("is a loss"):
            raise
        return None


def judge_mutant(side, changed, cell):
    """Whether the mutant loses, and whether the random games saw it lose."""

    def answer(board, draws=""):
        return Answer((cell,)) if board == changed else minimax(board)

    walk = Walk(GAME, side).run(lambda boards: map(answer, boards))
    by_z3 = solving.judge(walk.strategy, STARTS).bad_line
    tally = checker_accepts(walk.strategy)
    # Minimax plays on, so the mutant loses exactly if its one move gives the opponent a win.
    loses = engine.score(engine.play(changed, cell)) > 0
    verdicts = {"walk": bool(walk.bad_line), "Z3": bool(by_z3), "checker": not tally}
    assert set(verdicts.values()) == {loses}, f"{cell} on {changed}: they disagree: {verdicts}"
    assert loses or tally == (walk.lines.win, walk.lines.draw, len(walk.strategy))

    by_games = games.play_games(GAME, side, answer, walk.strategy, STARTS, seed=0).finding
    for line in filter(None, (walk.bad_line, by_z3, by_games)):
        assert isinstance(line, BadLine)
        boards = boards_along(line.start, line.moves)
        assert (line.kind, changed in boards) == ("loss", True)
        assert engine.winner(boards[-1]) not in (side, None)
    return loses, bool(by_games)


def judge_all(log, side, chosen):
    log.method, log.solver = "exhaustive, Z3, certificate, games", solver.VERSION
    outcomes = [judge_mutant(side, *mutant) for mutant in chosen]
    losing, caught = map(sum, zip(*outcomes, strict=True))
    assert 0 < losing < len(chosen), "both verdicts must occur, or agreeing means little"
    log.say(
        f"As {side}: the walk, Z3 and the checker agree on {len(chosen)} of {len(mutants(side))} "
        f"mutants. {losing} lose, and random games caught {caught}."
    )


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
    monkeypatch.setattr(solving, "judge", lambda *_: solving.Judgement(None, (), {}))
    with pytest.raises(AssertionError, match="they disagree"):
        judge_mutant("O", "X........", 1)
