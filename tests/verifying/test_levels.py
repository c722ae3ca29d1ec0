"""Which of a program's levels decides, and which is shown."""

import pytest

from tests.in_memory import MemoryPlayer, first_free, perfect
from tests.support import SAMPLES, outcome, run, run_json
from tests.verifying.test_ending import LOSES_IN_7, blundering_on
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.levels import at_level
from ttt._model.results import EngineLabel
from ttt._model.settings import Settings
from ttt._model.subject import Subject
from ttt._processes.watch import Watch
from ttt._report.summary import summary
from ttt._verifying.run import verify_subject

LEVELS = SAMPLES / "class" / "levels"


def player(reply, *words, side="X", **more):
    return MemoryPlayer(reply, side, menu=words, words=words, **more)


def judged(level, *players):
    subject = at_level(Subject(EngineLabel("p"), Game(), players), level)
    settings = Settings(checks=("exhaustive",), wants_counts=False)
    return verify_subject(subject, settings, Watch(print, 2000))


def three_levels():
    return player(first_free, "Easy"), player(perfect, "Very hard"), player(first_free, "Hard")


@pytest.mark.parametrize(
    ("level", "verdict"),
    [("all", "refuted"), ("Best", "proved"), ("hard", "refuted"), ("VERY", "proved")],
)
def test_the_level_that_decides(level, verdict):
    assert judged(level, *three_levels()).verdict == verdict


def test_the_best_level_is_named_and_the_others_are_listed():
    result = judged("best", *three_levels())
    assert 'at its best level, "Very hard"' in summary(result).splitlines()[0]
    assert [each.label for each in result.settings] == ["Easy", "Very hard"]


def test_a_level_that_it_lacks_gets_those_that_it_has():
    with pytest.raises(
        BadInput, match=r"no level called 'Expert'\. Use 'Easy', 'Very hard' or 'Hard'"
    ):
        judged("Expert", *three_levels())
    assert outcome("verify", "--level", "Hard")[0] == 2


@pytest.mark.parametrize(
    "players",
    [
        [player(perfect, "Go first? n"), player(first_free, "Go first? y", side="O")],
        [player(perfect, "Play as X"), player(first_free, "Play as O")],
        [player(perfect, "Hard", "X"), player(first_free, "Hard", "O"), player(first_free, "Easy")],
    ],
)
def test_who_begins_and_with_which_mark_is_no_level(players):
    assert judged("best", *players).verdict == "refuted"


def test_a_level_is_what_is_selected_and_not_what_was_once_clicked():
    easy = player(first_free, selected=("Easy",))
    hard = player(perfect, "Easy", "Hard", selected=("Hard",))
    assert judged("Easy", easy, hard).settings == ()
    assert judged("Hard", easy, hard).verdict == "proved"


def test_the_summary_opens_with_the_levels_and_shows_the_strongest_that_loses():
    medium = player(blundering_on(LOSES_IN_7), "Medium", side="O")
    lines = summary(judged("all", medium, player(first_free, "Easy", side="O"))).splitlines()
    assert [line.split()[:2] for line in lines[2:4]] == [
        ["refuted", '"Medium":'],
        ["refuted", '"Easy":'],
    ]
    assert "It loses the game 0 4 8 2 6 1 3." in "\n".join(lines)


@pytest.mark.full
def test_a_students_levels_are_named_and_the_best_is_proved():
    code, result = run_json("verify", LEVELS, "--level", "best")
    assert (code, result["best_level"]) == (0, "Impossible")
    assert [each["label"] for each in result["settings"]] == ["Easy", "Medium", "Impossible"]


def test_play_says_which_level_it_plays_and_how_to_choose_another():
    said = run("play", LEVELS, input="q\n").stdout
    assert "It plays at the level Easy. For another, add --level 'Medium' or 'Impossible'." in said
