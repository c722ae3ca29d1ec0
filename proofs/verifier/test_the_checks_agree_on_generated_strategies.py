"""On generated games and strategies, flawed ones too, the walk, Z3 and the checker agree."""

from collections import Counter

import pytest
from hypothesis import Phase, given, settings

from proofs.generated import records
from ttt import checker
from ttt._checks.exhaustive import Walk, from_record
from ttt._checks.smt import solving
from ttt._model.strategy import Answer, Strategy

pytestmark = pytest.mark.sampled


def by_checker(record):
    """As in a strategy file, a board on which the engine may crash has no entry."""
    moves = {board: answer.cells for board, answer in record.entries() if not answer.fault}
    start = "." * record.game.cells
    try:
        return checker.check(checker.Certificate(*record.game, record.side, start, moves))
    except checker.Rejected:
        return None


def by_z3(record):
    """It starts from nothing, and questions the record as it would an engine."""
    nothing_known = Strategy(record.game, record.side)
    starts = ["." * record.game.cells]
    return solving.judge(nothing_known, starts, lambda board: record.get(board, Answer(())))


def outcomes_on_which_they_agree():
    outcomes = Counter()

    @settings(max_examples=80, phases=[Phase.generate])
    @given(records())
    def they_agree(record):
        walk = Walk(record.game, record.side).run(from_record(record))
        tally = by_checker(record)
        assert bool(walk.bad_line) == bool(by_z3(record).bad_line) == (not tally), "they disagree"
        if tally:
            assert tally == (walk.lines.win, walk.lines.draw, len(walk.strategy))
        outcomes[walk.bad_line.kind if walk.bad_line else "proved"] += 1

    they_agree()
    return outcomes


def test_they_agree(log):
    log.method = "generated strategies"
    outcomes = outcomes_on_which_they_agree()
    assert set(outcomes) == {"proved", "loss", "illegal", "crash"}
    log.say(f"Witness: the outcomes were {dict(outcomes)}.")


def test_fails_if_the_walk_overlooks_illegal_moves(monkeypatch):
    found = Walk._found
    monkeypatch.setattr(
        Walk, "_found", lambda walk, kind, *rest: kind == "illegal" or found(walk, kind, *rest)
    )
    with pytest.raises(AssertionError, match="they disagree"):
        outcomes_on_which_they_agree()
