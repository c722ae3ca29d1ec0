"""Every game of up to 49 cells in the manual's table, 7x7:5 too, has a certificate that holds."""

import pytest

from tests.certificates import checked, text_for
from ttt import certificate
from ttt._model.game import Game, parse_game

WINS = ["4x3:3", "4x4:3", "6x5:4", "6x6:4", "7x7:4", "8x5:4"]
DRAWS = ["3x3:3", "4x4:4", "5x4:4", "5x5:4", "5x5:5", "6x6:5", "7x4:4", "7x6:5", "7x7:5"]
SLOW = {"7x4:4": pytest.mark.full, "8x5:4": pytest.mark.full}


@pytest.mark.parametrize("game", [pytest.param(g, marks=SLOW.get(g, ())) for g in WINS + DRAWS])
def test_the_checker_accepts_it(log, game):
    log.method = "certificate"
    proof = checked(text := text_for(parse_game(game)))
    assert (proof.value, set(proof.start)) == ("win" if game in WINS else "draw", {"."})
    assert len(text) < 5_000_000
    log.say(f"{game} is a {proof.value}: {len(proof.nodes):,} nodes, {len(text):,} bytes.")


def test_fails_without_any_one_line():
    lines = text_for(Game()).splitlines()
    for lost in range(2, len(lines)):
        with pytest.raises(certificate.Rejected):
            checked("\n".join(lines[:lost] + lines[lost + 1 :]))
