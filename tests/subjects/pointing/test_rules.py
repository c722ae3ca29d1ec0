"""How pages and windows keep the rules. Each takes the lowest free cell, so its games are known."""

from contextlib import contextmanager

import pytest

from tests.screens import STYLES, keypad_at, page, window
from ttt._boards import boards_along
from ttt._model.referee import KnownGame
from ttt._subjects.programs.player import Starters
from ttt._subjects.programs.reading import Reading
from ttt._subjects.programs.referee import ScreenReferee
from ttt._subjects.programs.runs import Input, Runner
from ttt._subjects.programs.screen_game import Opening
from ttt._subjects.programs.two_people import referee_for
from ttt._verifying.last_words import LastWords

WON, LOST, DRAWN = (4, 0, 2, 1, 6), (4, 0, 8, 1, 7, 2), (1, 0, 3, 2, 5, 4, 6, 7, 8)


@contextmanager
def trials_of(screen):
    """Gives a function that plays one game, with the habit that a button of that name brings."""
    with Runner(screen) as runner:
        keypad = keypad_at(screen, ["sound"])
        (view,) = screen.views(keypad, [])
        reading = Reading(keypad, keypad, view, frozenset({"free"}), "mine", "theirs")

        def trial(habit, moves):
            opening = Opening((Input("", "e"), Input(habit, "e")), reading, (), "")
            referee = ScreenReferee(screen, lambda *_: (opening.begin(runner), []), tuple)
            if habit.startswith("two"):
                referee = referee_for(opening, Starters(runner, runner), tuple)
            return referee.trial(KnownGame(moves), boards_along("." * 9, moves))

        yield trial


@pytest.fixture(scope="module")
def on_a_page():
    with page(STYLES / "habits.html") as screen, trials_of(screen) as trial:
        yield trial


def check_kept(trial, moves, says):
    assert (trial.moves, trial.breach, trial.obstacle) == (moves, None, None)
    assert [line for line in trial.last_words if line not in trial.earlier_words] == [says]
    assert not {"X", "O"} & set(trial.last_words)
    assert not [step for step in trial.transcript if step.action.startswith("(")]


@pytest.mark.full
@pytest.mark.parametrize(
    ("habit", "moves", "says"),
    [
        ("sound", DRAWN, "Remis"),
        ("scolds", LOST, "O gewinnt"),
        ("alerts and resets", WON, "X gewinnt"),
        ("resets later", LOST, "O gewinnt"),
        ("resets on a click", WON, "X gewinnt"),
        ("always throws", WON, "X gewinnt"),
        ("disables", WON, "X gewinnt"),
        ("two", LOST, "O gewinnt"),
    ],
)
def test_a_page_that_keeps_the_rules_is_not_blamed(on_a_page, habit, moves, says):
    trial = on_a_page(habit, moves)
    check_kept(trial, moves, says)
    assert trial.taken_cells_tried >= 6


BROKEN = [
    ("overwrites", WON, "changes its mark"),
    ("loses the turn", WON, "costs the turn"),
    ("throws", WON, "crashes it"),
    ("erases", WON, "wipes a mark"),
    ("locks", WON, "did not go on"),
    ("replies to a win", WON, "makes another move"),
    ("plays on", LOST, "takes another move"),
    ("draws early", DRAWN, "It stops, though"),
    ("two, loses the turn", WON, "did not go on"),
    ("two, draws early", DRAWN, "It stops, though"),
]


@pytest.mark.parametrize(("habit", "moves", "what"), BROKEN)
def test_a_page_that_breaks_a_rule_is_caught(on_a_page, habit, moves, what):
    assert what in on_a_page(habit, moves).breach.what


@pytest.mark.parametrize(("habit", "why"), [("hurries", "waits"), ("opens a modal", "a message")])
def test_what_may_be_no_breach_is_an_obstacle(on_a_page, habit, why):
    trial = on_a_page(habit, DRAWN)
    assert (trial.breach, why in str(trial.obstacle)) == (None, True)


@pytest.mark.full
@pytest.mark.parametrize("name", ["tk_habits.py", "pygame_habits.py"])
def test_a_window_is_held_to_the_rules(name):
    with window(STYLES / name) as screen, trials_of(screen) as trial:
        check_kept(trial("sound", WON), WON, "X gewinnt")
        check_kept(trial("sound", DRAWN), DRAWN, "Remis")
        check_kept(trial("resets later", LOST), LOST, "O gewinnt")
        check_kept(trial("two", DRAWN), DRAWN, "Remis")
        for habit, moves, what in BROKEN:
            if habit in ("erases", "locks", "throws"):
                continue
            assert what in trial(habit, moves).breach.what, habit


@pytest.mark.parametrize(("habit", "is_confused"), [("sound", False), ("miscalls", True)])
def test_the_words_of_a_page_tell_whether_it_names_the_result(on_a_page, habit, is_confused):
    words = LastWords([on_a_page(habit, moves) for moves in (WON, LOST, DRAWN)])
    assert bool(words.confusion()) == is_confused
