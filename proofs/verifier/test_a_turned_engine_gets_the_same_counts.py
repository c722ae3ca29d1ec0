"""An engine that is turned or mirrored gets the same counts as before."""

import pytest
from hypothesis import Phase, given, settings

from proofs.generated import records
from proofs.theory.symmetry import image, symmetries
from ttt._checks import packed_rules
from ttt._checks.exhaustive import Walk, from_record
from ttt._model.game import Game
from ttt._model.strategy import Strategy

pytestmark = pytest.mark.sampled

GAMES = [Game(3, 3, 3), Game(3, 3, 2), Game(3, 2, 2), Game(2, 4, 3), Game(6, 1, 3)]


def turned(record, symmetry):
    answers = []
    for board, answer in record.entries():
        cells = tuple(sorted(symmetry.index(cell) for cell in answer.cells))
        answers.append((image(board, symmetry), answer._replace(cells=cells)))
    return Strategy(record.game, record.side, answers)


def counts(record):
    walk = Walk(record.game, record.side).run(from_record(record))
    return walk.lines, len(walk.strategy)


def number_of_changed_records():
    changed = []

    @settings(max_examples=15, phases=[Phase.generate])
    @given(records(GAMES))
    def counts_stay(record):
        for symmetry in symmetries(record.game):
            other = turned(record, symmetry)
            assert counts(other) == counts(record), "the counts changed"
            changed.append(other.packed != record.packed)

    counts_stay()
    return sum(changed)


def test_the_counts_stay(log):
    log.method = "generated strategies"
    changed = number_of_changed_records()
    assert changed > 0
    log.say(f"Witness: {changed} of the turned engines played differently from the first.")


def test_fails_if_the_walk_forgets_one_streak(monkeypatch):
    streaks = packed_rules._streaks
    monkeypatch.setattr(packed_rules, "_streaks", lambda game: list(streaks(game))[1:])
    with pytest.raises(AssertionError, match="the counts changed"):
        number_of_changed_records()
