"""The drivers for tkinter and pygame, a few lines at a time."""

import io
import shutil
import sys

import psutil
import pytest
from PIL import Image

from tests.processes.test_processes import survivors
from tests.screens import (
    PROGRAMS,
    STYLES,
    arrive,
    board,
    choices,
    keypad_at,
    play,
    window,
    without_forks,
)
from tests.workspaces import lay_out
from ttt._model.errors import BadInput, GaveUp
from ttt._subjects.windows.display import hidden_display
from ttt._subjects.workspace.workspaces import Workspaces

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Xvfb or fork")


def colours_in(picture, box):
    return len(Image.open(io.BytesIO(picture)).crop(box).getcolors(2**16))


@on_linux
@pytest.mark.covers_children
def test_buttons_are_read_before_a_message_box_wipes_them():
    with window(PROGRAMS / "window_buttons.py") as screen:
        keypad = keypad_at(screen)
        won = play(screen, keypad, [2, 7, 1])
        assert (board(won), won.text) == ("tmm.t..mt", "O wins")
        with without_forks():
            lost = play(screen, keypad, [0, 8, 6, 3], faithful=True)
        assert board(lost) == "m.tmt.mtm"
        width, height = Image.open(io.BytesIO(lost.picture)).size
        last_mark = (0.1 * width, 0.35 * height, 0.25 * width, 0.5 * height)
        assert colours_in(lost.picture, last_mark) > 1
        assert play(screen, keypad, [], ["Quit"]).state == "ended"


@on_linux
@pytest.mark.covers_children
def test_a_canvas_behind_a_question_with_a_thread_and_a_seed_from_the_clock():
    with window(STYLES / "tk_canvas.py") as screen:
        assert choices(screen) == ["yes", "no"]
        assert not screen.keypads(lambda: arrive(screen))
        keypad = keypad_at(screen, ["no"])
        assert board(play(screen, keypad, [4, 8], ["no"])) == "ttt.m...m"
        assert keypad_at(screen, ["yes"]) == keypad
        with without_forks():
            rolled = play(screen, keypad, [4], ["yes", "any"], script="e7")
        assert (board(rolled), rolled.rolls.widths) == ("....m...t", (8,))
        assert rolled.rolls.unenumerated is None


@on_linux
@pytest.mark.covers_children
def test_pictures_on_labels_and_each_way_to_break_the_rules():
    with window(STYLES / "tk_labels.py") as screen:
        assert {"crash", "Volume 2", "Go"} < set(choices(screen))
        assert choices(screen, ["Go"]) == ["Leave"]
        keypad = keypad_at(screen, ["Go"])
        assert board(play(screen, keypad, [4, 8], ["Go"])) == "tt..m...m"
        assert board(play(screen, keypad, [4, 8], ["twice", "Go"])) == "ttt.m...m"
        assert board(play(screen, keypad, [4, 8], ["overwrite", "Go"])) == "t...t...m"
        with without_forks():
            crashed = play(screen, keypad, [4, 8], ["crash", "Go"])
            assert play(screen, keypad, [], ["Go", "Leave"]).state == "ended"
        assert (board(crashed), crashed.state) == ("t...m...m", "crashed")
        assert 'File "tk_labels.py"' in crashed.error


@pytest.mark.covers_children
def test_pygame_with_a_drawn_menu_a_timer_and_a_banner_over_the_last_move():
    with window(STYLES / "pygame_menu.py") as screen:
        assert {"Play", "key c"} < set(choices(screen))
        keypad = keypad_at(screen, ["Play"])
        won = play(screen, keypad, [4, 3, 8], ["Play"])
        assert (board(won), won.state) == ("tttmm...m", "ended")
        with without_forks():
            assert board(play(screen, keypad, [4], ["key c"])) == "tt..m...."
            lost = play(screen, keypad, [3, 4, 5], ["Play"], faithful=True)
        assert board(lost) == "tt.mmm..."
        assert Image.open(io.BytesIO(lost.picture)).size == (300, 260)
        if sys.platform == "linux":
            with arrive(screen, ["Play"], keypad) as session, session.fork() as twin:
                assert board(twin.act(keypad[0][0], "e")) == "mt......."
                assert board(session.act(keypad[8][0], "e")) == "t.......m"


def test_whole_rolls_and_times_can_be_passed_to_pygame(tmp_path):
    code = """\
import pygame, random, time
surface = pygame.display.set_mode((100, 100))
pygame.time.wait(int(random.random() * 50))
pygame.draw.circle(surface, "red", (time.time() % 99, 50), random.randint(1, 2))
input("X or O? ")
"""
    with window(lay_out(tmp_path, {"game.py": code}) / "game.py") as screen, arrive(screen) as run:
        assert (run.seen.state, run.seen.error) == ("waiting", "")


@on_linux
def test_a_window_leaves_no_process_even_if_it_is_stuck(tmp_path):
    code = """\
import subprocess, tkinter
tkinter.Tk()
subprocess.Popen(["sleep", "600"], start_new_session=True)
if input("X or O? ") == "X":
    while True: pass
"""
    Workspaces(tmp_path, "python").take()  # starts the helpers that last as long as ttt does
    earlier = set(psutil.Process().children(recursive=True))
    game = lay_out(tmp_path, {"game.py": code}) / "game.py"
    with window(game) as screen, arrive(screen) as stuck, arrive(screen) as ended:
        started = set(psutil.Process().children(recursive=True)) - earlier
        assert [each.name() for each in started].count("sleep") == 2
        assert ended.act("O", "e").state == "ended"
        screen.timeout = 0.3
        with pytest.raises(GaveUp, match="still busy"):
            stuck.act("X", "e")
    assert not survivors([each.pid for each in started])


def test_each_run_starts_from_the_users_files_as_they_are(tmp_path):
    program = tmp_path / "my gâme.py"
    program.write_text(
        "import os, pygame\n"
        "os.urandom(1)\n"
        "assert not os.path.exists('score')\n"
        "open('score', 'w').close()\n"
        "raise ValueError(input('X or O? '))\n"
    )
    with window(program) as screen:
        assert choices(screen) == ["X", "O"]
        with screen.start("e") as session:
            assert "os.urandom" in str(session.seen.rolls.unenumerated)
            assert session.act("o", "e").error.endswith("ValueError: O")
    assert list(tmp_path.iterdir()) == [program]


@pytest.mark.parametrize(
    ("files", "toolkit"),
    [
        ({"a.py": "import sys, pygame as pg"}, "pygame"),
        ({"a.py": "from b import App", "b.py": "import a\nfrom tkinter import *"}, "tkinter"),
        ({"a.py": "import pygame_helper  # import tkinter", "b.py": "import pygame"}, None),
        ({"A.java": "new Gui();", "Gui.java": "import javax.swing.*;"}, "Swing"),
    ],
)
def test_the_toolkit_is_told_from_the_imports(tmp_path, files, toolkit):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert toolkit_of(tmp_path / next(iter(files))) == toolkit


def test_another_toolkit_is_refused_with_a_skeleton(tmp_path):
    (tmp_path / "Game.java").write_text("import javax.swing.JFrame;")
    with pytest.raises(BadInput, match=r"(?s)Swing window.*readLine.*--cmd"):
        window(tmp_path / "Game.java")


def test_a_toolkit_that_is_not_installed_is_named(tmp_path, monkeypatch):
    (tmp_path / "pygame.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(BadInput, match="needs pygame"):
        window(PROGRAMS / "window_pixels.py")


@on_linux
def test_with_no_display_xvfb_is_asked_for(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(BadInput, match="Install Xvfb"), hidden_display():
        pass
