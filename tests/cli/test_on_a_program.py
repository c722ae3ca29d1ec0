"""The commands beside `verify` play a program too, and do not let its function speak for it."""

import io
import re
import sys

import pytest

from tests.support import SAMPLES, need_program, replay_command, run_here, run_json

CARELESS = SAMPLES / "programs" / "careless.py"
LOSING_LINE = "0,2,1,8,5,6,3,4"


def test_replay_plays_the_program():
    done = run_here("replay", CARELESS, "--moves", LOSING_LINE)
    assert (done.returncode, "with Enter after each: 1, 3, 9, 7, 5" in done.stdout) == (1, True)


def test_replay_with_function_asks_the_function():
    done = run_here("replay", CARELESS, "--function", "--moves", LOSING_LINE)
    assert (done.returncode, "at move 3 it plays 3, not 1" in done.stdout) == (0, True)


@pytest.mark.full
def test_replay_refuses_a_side_that_is_not_offered():
    done = run_here("replay", CARELESS, "--side", "O", "--moves", "0")
    assert (done.returncode, "never O" in done.stderr) == (2, True)


@pytest.mark.full
def test_the_printed_replay_command_repeats_the_loss():
    assert run_here(*replay_command(run_here("verify", CARELESS).stdout)).returncode == 1


def test_play_answers_the_menu_and_can_undo(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"1\nundo\n2\n8\n6\n4\n")))
    said = run_here("play", CARELESS).stdout
    assert "Its menus were answered with 'Play the computer'" in said
    assert re.findall(r"The machine takes (\d)", said) == ["0", "2", "1", "5", "3"]
    assert said.endswith(f"You win. The moves were {LOSING_LINE}.\n")


@pytest.mark.full
def test_a_page_plays_a_setting_that_was_recorded(workdir):
    need_program("cc")
    done = run_here("play", SAMPLES / "programs" / "levels.c", "--out", "game.html")
    assert done.returncode == 0
    assert done.stdout.startswith('PROVED  the program levels.c, after "2", never loses')


def test_at_a_board_of_its_games_the_program_answers():
    code, found = run_json("explain", CARELESS, "--at", "X.O......")
    assert (code, found["at"]["plays"], found["remarks"]) == (1, [1], [])


def test_at_any_other_board_its_function_answers_and_is_named():
    done = run_here("explain", CARELESS, "--at", "....X....")
    assert (done.returncode, "careless.py:move(board, player)" in done.stdout) == (0, True)
    assert "None of this program's games reaches" in done.stdout


@pytest.mark.full
def test_at_any_other_board_a_program_alone_has_no_answer():
    done = run_here("explain", CARELESS, "--program", "--at", "....X....")
    assert (done.returncode, "no function that ttt can ask" in done.stderr) == (2, True)


def test_a_program_whose_function_is_sound_is_explained_by_its_games_alone():
    code, found = run_json("explain", CARELESS, "--fix")
    assert (code, found["fix"], found["smallest"]["board"]) == (1, None, "X.......O")
    assert "look at the code around it" in found["remarks"][0]
