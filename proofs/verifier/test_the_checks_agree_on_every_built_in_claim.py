"""On generated games and strategies, the walk, Hypothesis and Z3 agree on each built-in claim."""

from collections import Counter

import pytest
from hypothesis import Phase, given, settings

from proofs.generated import SMALL_GAMES, records
from ttt import claims
from ttt._checks.exhaustive import Walk, from_record
from ttt._checks.games import play_games
from ttt._checks.smt import solving
from ttt._model.claims import ABOUT_MOVES
from ttt._model.strategy import Answer, Strategy
from ttt._verifying.built_in_claims import built_in

pytestmark = pytest.mark.sampled
GAMES = [game for game in SMALL_GAMES if game.k > 1 and game.cells > 3]
MORE_THAN_THEIR_LINES = 400  # Hypothesis repeats no game, so with so many it plays them all


def found_by_each(record, claim):
    game, side, starts = record.game, record.side, ["." * record.game.cells]

    def ask(board, rolls=""):
        return record.get(board, Answer(()))

    walk = Walk(game, side, claims=[claim]).run(from_record(record))
    by_z3 = solving.judge(Strategy(game, side), starts, ask, claim)
    found = {"walk": walk.bad_line_for(claim), "Z3": by_z3.bad_line}
    if not walk.lines.fault:  # a live game ends at a fault, and so misses what lies beside it
        games = play_games(
            game, side, ask, {}, starts, 0, count=MORE_THAN_THEIR_LINES, claims=[claim]
        )
        found["Hypothesis"] = games.finding
    return found


def outcomes_on_which_they_agree(name):
    outcomes = Counter()

    @settings(max_examples=40, phases=[Phase.generate])
    @given(records(GAMES))
    def they_agree(record):
        found = found_by_each(record, built_in(name, record.game))
        assert len(set(map(bool, found.values()))) == 1, f"they disagree: {found}"
        outcomes[found["walk"].kind if found["walk"] else "no bad line"] += 1

    they_agree()
    return outcomes


@pytest.mark.parametrize("name", ABOUT_MOVES)
def test_they_agree(log, name):
    log.method = "generated strategies"
    outcomes = outcomes_on_which_they_agree(name)
    assert outcomes["no bad line"], "the claim must hold of some strategy"
    assert outcomes["claim"] + outcomes["loss"], "and some strategy must break it"
    log.say(f"Witness: for {name} the outcomes were {dict(outcomes)}.")


@pytest.mark.parametrize("name", ["takes-wins", "blocks"])
def test_fails_if_a_claim_is_stated_wrongly_for_the_walk(monkeypatch, name):
    monkeypatch.setitem(claims.BY_NAME, name, lambda *_: True)
    with pytest.raises(AssertionError, match="they disagree"):
        outcomes_on_which_they_agree(name)
