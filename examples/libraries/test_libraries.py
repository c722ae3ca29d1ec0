"""Real engines from PyPI give their published counts. `tox -e libraries` installs them."""

from pathlib import Path

import pytest

import ttt

HERE = Path(__file__).parent
BLIND = [(99, 2, 0, 0), (498, 183, 0, 0)]


@pytest.mark.parametrize(
    ("engine", "lines", "positions"),
    [
        ("with_aima3.py", BLIND, [99, 447]),
        ("with_open_spiel.py", BLIND, [99, 447]),
        ("with_easyai.py", [(71, 2, 0, 0), (386, 183, 0, 0)], [81, 426]),
    ],
)
def test_proved(engine, lines, positions):
    sides = ttt.assert_unbeatable(HERE / engine).sides.values()
    assert [side.lines for side in sides] == lines
    assert [side.positions for side in sides] == positions


def test_aima3s_cut_off_search_is_refuted():
    x, o = ttt.verify(f"{HERE}/with_aima3.py:cut_off").sides.values()
    assert (x.verdict, x.lines, x.positions) == ("proved", (99, 2, 0, 0), 99)
    assert (o.verdict, o.lines, o.positions) == ("refuted", (420, 103, 98, 0), 305)
    assert o.counterexample.moves == (0, 1, 3, 2, 6)


def test_easyai_one_ply_shallower_loses_as_o():
    result = ttt.verify(HERE / "with_easyai.py", side="O", options={"depth": 5})
    assert result.verdict == "refuted"
