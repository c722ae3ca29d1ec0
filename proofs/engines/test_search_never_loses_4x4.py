"""The `search` engine, with its default options, never loses 4x4:4 or 3x3 as either side."""

import pytest

import ttt


@pytest.mark.parametrize("game", ["3x3:3", "4x4:4"])
def test_search_never_loses(log, game):
    log.method = "exhaustive"
    result = ttt.verify("search", game=game, side="both", checks=["exhaustive"])
    for side in "XO":
        found = result.sides[side]
        assert found.verdict == "proved"
        log.say(f"{game} as {side}: {len(found.strategy):,} boards, {found.lines}.")


def test_a_search_cut_too_short_is_refuted():
    options = {"depth": 1, "forced": False, "fours": False}
    assert ttt.verify("search", checks=["exhaustive"], options=options).verdict == "refuted"
