"""minimax never loses a random game, and plays each as its record says."""

import pytest

from proofs.one_check import run_check


@pytest.mark.sampled
def test_no_game_is_lost(log):
    log.method = "Hypothesis, against the live engine"
    for side in run_check("minimax", "games", log).values():
        assert side.checks["games"].status == "unrefuted"
        assert len(side.checks["games"].log.splitlines()) in (73, 400)
