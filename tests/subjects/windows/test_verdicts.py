"""Whole runs of small windows. `tox -e newest` has the Python and the pygame-ce that some need."""

import sys

import pygame
import pytest

import ttt
from tests.screens import choices, window
from tests.support import SAMPLES, need_program
from tests.workspaces import lay_out
from ttt._subjects.programs.menus import Menus
from ttt._subjects.programs.runs import Runner

pytestmark = pytest.mark.full
PLAYING = SAMPLES / "playing"
PERFECT = (498, 183, 0, 0)


def side_o(path):
    if "pygame" not in path.read_text():
        need_program("Xvfb")
    return ttt.verify(str(path), side="O", checks=["exhaustive"]).sides["O"]


def test_a_copy_of_the_window_can_be_painted():
    side = side_o(PLAYING / "pygame_convert.py")
    assert (side.verdict, side.lines) == ("proved", PERFECT)


@pytest.mark.parametrize("name", ["turtle_done.py", "tk_update_loop.py"])
def test_each_kind_of_main_loop_is_played(name):
    loss = side_o(PLAYING / name).counterexample
    assert (loss.kind, len(loss.moves)) == ("loss", 5)


@pytest.mark.skipif(not hasattr(pygame, "IS_CE"), reason="it needs pygame-ce")
def test_words_in_a_font_by_its_short_name_are_seen():
    loss = side_o(PLAYING / "pygame_ce_names.py").counterexample
    assert (loss.kind, len(loss.moves)) == ("loss", 5)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="it needs Python 3.14")
def test_a_timer_takes_keywords():
    side = side_o(PLAYING / "tk_after_keywords.py")
    assert (side.verdict, side.lines) == ("proved", PERFECT)


@pytest.mark.skipif(sys.version_info < (3, 15), reason="it needs Python 3.15")
def test_a_console_game_imports_a_file_of_its_own():
    side = side_o(PLAYING / "console_imports.py")
    assert (side.verdict, side.lines) == ("proved", PERFECT)


def test_sparks_at_random_places_refute_nothing():
    side = side_o(PLAYING / "pygame_sparks.py")
    assert (side.verdict, side.counterexample) == ("inconclusive", None)
    assert "a random float" in str(side)


def test_a_course_runner_has_one_way_to_each_side():
    result = ttt.verify(SAMPLES / "class" / "course_with_runner", checks=["exhaustive"])
    assert (result.verdict, sorted(result.menus)) == ("proved", [("Play as O",), ("Play as X",)])


@pytest.mark.skipif(sys.platform != "linux", reason="it needs fork")
@pytest.mark.usefixtures("writable")
def test_a_slow_opening_is_not_searched_for_each_trial(tmp_path):
    course = PLAYING / "course_with_runner"
    log = tmp_path / "openings"
    counting = f"""
def minimax(board, search=minimax):
    if board == initial_state():
        print(file=open({str(log)!r}, "a"), flush=True)
        sum(range(10**7))
    return search(board)
"""
    files = {file.name: file.read_text() for file in course.glob("*.py")}
    lay_out(tmp_path, files | {"tictactoe.py": files["tictactoe.py"] + counting})
    with window(tmp_path / "runner.py") as screen, Runner(screen) as runner:
        assert choices(screen) == ["Play as X", "Play as O"]  # it reads no keys
        sides = {path.side for path in Menus(runner, lambda _: None).explore(["Play as O"])}
    assert sides == {"X"}
    assert log.read_text().count("\n") == 1
