"""In random play by ttt.engine's rules, turns alternate, at most one side wins, and symmetry holds.

These games are samples: they can refute the claim, but not prove it.
"""

from collections import Counter

import hypothesis
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from proofs.theory.rules import streaks
from proofs.theory.symmetry import image, symmetries
from ttt import engine
from ttt._model.game import Game, parse_game

pytestmark = pytest.mark.sampled


class Play(RuleBasedStateMachine):
    def __init__(self, game, endings):
        super().__init__()
        self.game, self.endings = game, endings
        self.streaks, self.symmetries = streaks(game), symmetries(game)
        self.board, self.turn = "." * game.cells, "X"

    @rule(choice=st.integers(0, 255))
    def move_or_start_again(self, choice):
        if engine.is_over(self.board, self.game):
            self.endings[engine.winner(self.board, self.game) or "nobody"] += 1
            self.board, self.turn = "." * self.game.cells, "X"
        free = engine.free_cells(self.board)
        cell = free[choice % len(free)]
        before, self.board = self.board, engine.play(self.board, cell)
        changes = [(c, old, self.board[c]) for c, old in enumerate(before) if old != self.board[c]]
        assert changes == [(cell, ".", self.turn)], "turns alternate"
        self.turn = "O" if self.turn == "X" else "X"

    @invariant()
    def symmetry_keeps_the_winner(self):
        winners = {engine.winner(image(self.board, each), self.game) for each in self.symmetries}
        assert len(winners) == 1, "symmetry"

    @invariant()
    def the_winner_is_the_one_side_with_a_streak(self):
        marks = [{self.board[cell] for cell in streak} for streak in self.streaks]
        with_a_streak = [side for side in "XO" if {side} in marks]
        assert len(with_a_streak) <= 1, "at most one winner"
        assert [engine.winner(self.board, self.game)] == (with_a_streak or [None]), "the winner"


def play_at_random(log, game):
    log.method, log.solver = "state machine (sampled)", f"Hypothesis {hypothesis.__version__}"
    endings = Counter()
    limits = settings(
        max_examples=25, stateful_step_count=50, phases=[Phase.generate], report_multiple_bugs=False
    )
    run_state_machine_as_test(lambda: Play(game, endings), settings=limits)
    return endings


@pytest.mark.parametrize("game", ["3x3:3", "4x3:3", "2x5:2", "4x4:3", "5x4:4"])
def test_rules_hold(log, game):
    endings = play_at_random(log, parse_game(game))
    assert {"X", "O"} <= endings.keys()
    log.say(f"No game of {game} broke a rule. Witness: the winners were {dict(endings)}.")


@pytest.mark.parametrize(
    ("name", "broken", "law"),
    [
        ("to_move", lambda board: "X", "turns alternate"),
        ("is_over", lambda board, game: "." not in board, "at most one winner"),
        ("streaks", lambda game, real=engine.streaks: real(game)[1:], "symmetry"),
    ],
    ids=["X always moves", "play goes on after a win", "the top row does not count"],
)
def test_fails_on_a_broken_rule(log, monkeypatch, name, broken, law):
    monkeypatch.setattr(engine, name, broken)
    with pytest.raises(AssertionError, match=law):
        play_at_random(log, Game(3, 3, 3))
    log.say(f'Broken rule: with a wrong `{name}`, a game breaks "{law}".')
