"""The solver gives the known value of ten games, from 3x3:3 to 6x6:5."""

import pytest

from ttt._model.game import parse_game
from ttt._players.solver import bounds, value

KNOWN = {
    **dict.fromkeys(["4x3:3", "4x4:3", "6x5:4", "6x6:4"], "win"),
    **dict.fromkeys(["3x3:3", "4x4:4", "5x4:4", "5x5:4", "5x5:5", "6x6:5"], "draw"),
}


def claim():
    for name, known in KNOWN.items():
        game = parse_game(name)
        assert value("." * game.cells, game) == known, name


def test_solve_gives_the_known_values(log):
    log.method = "exact search"
    claim()
    for name, known in KNOWN.items():
        log.say(f"{name}: a {known} for X.")


def test_a_false_pairing_is_caught(monkeypatch):
    monkeypatch.setattr(bounds, "pairing", lambda *_: [])
    with pytest.raises(AssertionError):
        claim()
