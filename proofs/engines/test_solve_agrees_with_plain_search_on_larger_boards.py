"""The solver's shortcuts change no value on random positions of larger and oblong boards."""

from collections import Counter

import pytest

from tests.plain_search import plain_value, quiet_boards
from ttt._model.game import parse_game
from ttt._players.solver import bounds, prover, tactics, value

pytestmark = pytest.mark.sampled

GAMES = ["4x4:3", "3x7:3", "14x1:3", "5x4:4", "4x6:4", "6x6:4", "8x3:4", "7x5:5"]


def claim(free, count, games=GAMES):
    values = Counter()
    for game in map(parse_game, games):
        for board in quiet_boards(game, free, count):
            found = value(board, game)
            assert found == plain_value(board, game), f"{game} {board}"
            values[found] += 1
    return values


@pytest.mark.parametrize("threats_first", [False, True])
@pytest.mark.parametrize(
    ("free", "count"),
    [
        (7, 12),
        pytest.param(9, 150, marks=pytest.mark.full),
        pytest.param(11, 20, marks=pytest.mark.full),
    ],
)
def test_solve_agrees_with_plain_search(log, monkeypatch, free, count, threats_first):
    log.method = "random positions"
    if threats_first:  # as on boards too roomy for the plain search
        monkeypatch.setattr(prover, "ROOMY", 0)
    values = claim(free, count)
    assert values["win"]
    assert values["draw"]
    log.say(f"{values.total()} boards with {free} free cells agree: {dict(values)}.")


@pytest.mark.parametrize(
    ("module", "name", "broken"),
    [
        (bounds, "potential", lambda grid, lines, real=bounds.potential: real(grid, lines) // 4),
        (bounds, "pairing", lambda *_: []),
        (tactics, "_forks", lambda grid, lines, free: {free & -free: free} if lines else {}),
    ],
    ids=["potential", "pairing", "forks"],
)
def test_a_broken_shortcut_is_caught(monkeypatch, module, name, broken):
    monkeypatch.setattr(module, name, broken)
    with pytest.raises(AssertionError):
        claim(8, 50, ["4x4:3", "3x7:3", "4x6:4"])
