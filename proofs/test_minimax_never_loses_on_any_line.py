"""minimax never loses, on any line that an opponent can play."""

from proofs.one_check import run_check


def test_no_line_is_lost(log):
    log.method = "exhaustive walk"
    sides = run_check("minimax", "exhaustive", log)
    assert [side.checks["exhaustive"].status for side in sides.values()] == ["proved", "proved"]
    assert [side.lines for side in sides.values()] == [(71, 2, 0, 0), (386, 183, 0, 0)]
