"""The drivers for tkinter and pygame, a few lines at a time."""

import io
import shutil
import sys

import psutil
import pytest
from PIL import Image

import ttt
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
from tests.support import SAMPLES
from tests.workspaces import lay_out
from ttt._model.errors import BadInput, GaveUp
from ttt._model.obstacles.of_screens import RaisedInAStandIn
from ttt._subjects.windows import toolkits_of
from ttt._subjects.windows.display import hidden_display
from ttt._subjects.workspace.workspaces import Workspaces

PLAYING = SAMPLES / "playing"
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
        assert play(screen, keypad, [], ["yes", "any"]).selected == ("any",)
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
        plain, chosen = (play(screen, keypad, [], menu) for menu in (["Go"], ["twice", "Go"]))
        assert chosen.selected == ("twice",)
        assert chosen.question != plain.question  # though the two look alike by now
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
        assert board(play(screen, keypad, [4], ["key c"])) == "tt..m...."
        lost = play(screen, keypad, [3, 4, 5], ["Play"], faithful=True)
        assert board(lost) == "tt.mmm..."
        assert Image.open(io.BytesIO(lost.picture)).size == (300, 260)
        if sys.platform == "linux":
            with arrive(screen, ["Play"], keypad) as session, session.fork() as twin:
                assert board(twin.act(keypad[0][0], "e")) == "mt......."
                assert board(session.act(keypad[8][0], "e")) == "t.......m"


@pytest.mark.covers_children
def test_pygame_does_as_it_would_without_ttt(tmp_path):
    code = """\
import pygame, random, time
pygame.init()
surface = pygame.display.set_mode((100, 100))
pygame.time.wait(int(random.random() * 50))
pygame.draw.circle(surface, "red", (time.time() % 99, 50), random.randint(1, 2))
for copy in (surface.convert_alpha(), surface.copy(), surface.subsurface(0, 0, 9, 9)):
    copy.fill("red")
    surface.blit(copy.copy(), ((0, 0), (9, 9)))
sound = pygame.mixer.Sound(buffer=bytes(4 * 44100))
assert sound.get_length() == 1
for _ in range(9):
    sound.play(loops=-1).set_volume(0.5)
pygame.mixer.find_channel().play(sound)
assert not pygame.mixer.Channel(0).get_busy() and not pygame.mixer.get_busy()
pygame.mixer.quit()
if input("X or O? ") == "X":
    pygame.draw.circle(surface, "red", (random.uniform(0, 99), 50), random.random())
    input("X or O? ")
surface.fill("red", colour="blue")
"""
    game = lay_out(tmp_path, {"game.py": code}) / "game.py"
    with window(game) as screen, arrive(screen, faithful=True) as run:
        assert (run.seen.error, run.seen.rolls.unenumerated) == ("", None)
        confetti = run.act("X", "e")
        assert (confetti.state, confetti.error) == ("waiting", "")
        assert "a random float" in str(confetti.rolls.unenumerated)
        assert run.act("O", "e").excuse == RaisedInAStandIn()


@on_linux
@pytest.mark.usefixtures("copies")
def test_a_fork_of_tkinter_has_its_parents_windows_and_no_later_ones(tmp_path):
    code = """\
import tkinter as tk
from tkinter import ttk
tk.Tk().destroy()
input("X or O? ")
root = tk.Tk()
level = tk.StringVar(value="1")
tk.Radiobutton(root, text="Easy", variable=level, value="1").pack()
ttk.Radiobutton(root, text="Hard", variable=level, value="2").pack()
tk.Checkbutton(root, text="Sound").pack()
tk.Button(root, text="More", command=lambda: tk.Button(tk.Toplevel(), text="Less").pack()).pack()
root.mainloop()
"""
    with window(lay_out(tmp_path, {"game.py": code}) / "game.py") as screen, arrive(screen) as run:
        with run.fork() as first:
            assert first.act("X", "e").selected == ("Easy",)
            second = first.fork()
            first.act("More", "e")
            assert first.survey.controls == ("Easy", "Hard", "Sound", "More", "Less")
        with second:
            assert second.act("Hard", "e").selected == ("Hard",)
            assert second.survey.controls == ("Easy", "Hard", "Sound", "More")
            assert second.seen.rolls.unenumerated is None


@on_linux
@pytest.mark.full
def test_a_loop_around_update_is_played_as_a_main_loop():
    with window(PLAYING / "tk_update_loop.py") as screen:
        keypad = keypad_at(screen)
        assert board(play(screen, keypad, [4, 8], faithful=True)) == "tt..m...m"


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


@pytest.mark.full
def test_each_faithful_run_has_a_hash_seed_of_its_own(tmp_path):
    code = "import pygame\ninput(hash('a'))"
    with window(lay_out(tmp_path, {"game.py": code}) / "game.py") as screen:
        assert play(screen, None, []).text != play(screen, None, [], faithful=True).text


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
    ("files", "toolkits"),
    [
        ({"a.py": "import sys, pygame as pg"}, ["pygame"]),
        ({"a.py": "from b import App", "b.py": "import a\nfrom tkinter import *"}, ["tkinter"]),
        ({"a.py": "import pygame_helper  # import tkinter", "b.py": "import pygame"}, []),
        ({"a.py": "import pygame, tkinter"}, ["tkinter", "pygame"]),
        ({"a.py": "import pygame, tkinter\npygame.display.set_mode()"}, ["pygame", "tkinter"]),
        ({"A.java": "new Gui();", "Gui.java": "import javax.swing.*;"}, ["Swing"]),
    ],
)
def test_the_toolkit_is_told_from_the_imports(tmp_path, files, toolkits):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert toolkits_of(tmp_path / next(iter(files))) == toolkits


def test_another_toolkit_is_refused_with_a_skeleton(tmp_path):
    (tmp_path / "Game.java").write_text("import javax.swing.JFrame;")
    with pytest.raises(BadInput, match=r"(?s)Swing window.*readLine.*--cmd"):
        window(tmp_path / "Game.java")


def test_a_folder_with_another_toolkit_is_refused_by_its_name(tmp_path):
    lay_out(tmp_path, {"main.py": "from game import ui", "game/ui.py": "import sys, pyglet"})
    with pytest.raises(BadInput, match=r"main\.py opens a pyglet window"):
        ttt.verify(str(tmp_path))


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
