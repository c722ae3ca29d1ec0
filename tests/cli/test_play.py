"""`ttt play`: the game in the terminal, and how the page is written and opened."""

import io
import os
import re
import sys
import tempfile
import webbrowser
from pathlib import Path

import pytest

from tests.support import ENGINES, SAMPLES, outcome, run
from ttt._cli.playing.browser import temporary_page
from ttt._cli.playing.cells import cell_name, parse_cell
from ttt._model.errors import BadInput
from ttt._model.game import Game

GREEDY = ENGINES / "greedy.py"
STRATEGY_AS_O = SAMPLES / "strategy-1.txt"
SMALL = ("first-free", "--game", "2x2:2")


@pytest.fixture(autouse=True)
def opened(monkeypatch, tmp_path):
    """The addresses that a browser was asked for. No real one is ever started."""
    addresses = []
    monkeypatch.setattr(webbrowser, "open", lambda address: addresses.append(address) or True)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("DISPLAY", "none")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return addresses


@pytest.fixture
def play(monkeypatch):
    def play(*arguments, typed=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        code, out, err = outcome("play", *arguments)
        return code, out + err

    return play


def test_greedy_is_beaten_through_a_pipe_by_numbers_and_names():
    done = run("play", GREEDY, input="0\nC3\n a3 \n3\n")
    assert done.returncode == 0
    assert "draw           1 3 5 7" in done.stdout
    assert "machine loses  [2] 6" in done.stdout
    assert done.stdout.count("*X*") == 3
    assert done.stdout.endswith("You win. The moves were 0,4,8,2,6,7,3.\n")
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("side", "typed", "ending"),
    [("X", b"0\n1\n3\n", "The machine wins."), ("o", b"4\n2\n3\n7\n", "A draw.")],
)
def test_minimax_plays_either_side(play, side, typed, ending):
    code, said = play("--as", side, typed=typed)
    assert (code, ending in said) == (0, True)


def test_a_typo_or_a_taken_cell_asks_again_and_the_end_of_input_quits(play):
    code, said = play(typed=b"9\n-1\nd1\n\x1b[31m\n\xff\n\n0\n0\nb2\n")
    assert code == 0
    assert said.count("is no cell. Type 0 to 8, or a1 to c3") == 5
    assert said.count("is taken") == 2
    assert "'\\x1b[31m'" in said
    assert said.endswith("Game left unfinished.\n")


def test_undo_hint_new_and_quit(play):
    _, said = play("first-free", typed=b"undo\n4\nundo\n0\nhint\nnew\n0\nhelp\nquit\n8\n")
    assert "no move of yours to undo" in said
    assert "you win  3 4 6" in said
    assert "is taken" not in said
    assert said.count("The machine takes") == 3


def test_undo_and_new_start_the_engine_afresh(play, tmp_path):
    (tmp_path / "counts.py").write_text(
        "calls = []\n"
        "def move(board: str, player: str):\n"
        "    calls.append(board)\n"
        "    free = [cell for cell, mark in enumerate(board) if mark == '.']\n"
        "    return free[0] if len(calls) == board.count('X') else free[-1]\n"
    )
    _, said = play(tmp_path / "counts.py", typed=b"4\n2\nundo\n2\nnew\n4\n")
    assert re.findall(r"The machine takes (\d)", said) == ["0", "1", "1", "0"]


def test_a_new_game_as_o_lets_the_machine_start_again(play):
    assert play("first-free", "--as", "O", typed=b"new\n")[1].count("takes 0 (a1)") == 2


def test_gomoku_is_played_by_search_and_its_estimates_are_marked(play):
    code, said = play("--game", "15x15:5", typed=b"h8\n")
    assert code == 0
    assert "too large for minimax, so search plays" in said
    assert "(estimate)" in said
    assert max(map(len, said.splitlines())) < 80


def test_every_cell_of_a_wide_board_has_its_own_name():
    game = Game(75, 3, 3)
    names = [cell_name(cell, game) for cell in range(game.cells)]
    assert names[25:27] == ["z1", "aa1"]
    assert [parse_cell(name, "." * game.cells, game) for name in names] == [*range(game.cells)]


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_no_color_is_set(play, monkeypatch, no_color, coloured):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setattr(
        io, "StringIO", type("Terminal", (io.StringIO,), {"isatty": lambda _: True})
    )
    assert ("\x1b[" in play(typed=b"0\n")[1]) == coloured


@pytest.mark.parametrize(
    ("body", "told"),
    [("raise ValueError('\\x1b[2Jboom')", "\\x1b[2Jboom"), ("return 0", "0, which is taken")],
)
def test_a_fault_ends_the_game_and_escape_codes_stay_text(play, tmp_path, body, told):
    file = tmp_path / "odd\x1b[1m.py"
    file.write_text(
        f"def move(board: str, player: str):\n    if 'X' in board: {body}\n    return 0"
    )
    code, said = play(file, typed=b"0\n")
    assert code == 1
    assert told in said
    assert "odd\\x1b[1m.py" in said


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (("search", "--option", "dept=3"), "Did you mean depth?"),
        (("--cmd", "./no-such-program"), "Cannot run"),
        ((STRATEGY_AS_O, "--as", "O"), "plays as O only. Play --as X"),
        (("--game", "4x4:4", "--web"), "Play it in the terminal"),
        (("--out", "."), "is not a file"),
    ],
)
def test_bad_input_is_refused_before_the_first_move(play, arguments, told):
    code, said = play(*arguments)
    assert (code, told in said, "Your move" in said) == (2, True, False)


def test_a_strategy_file_takes_its_own_side(play, tmp_path):
    (tmp_path / "x.txt").write_text("ttt-strategy 1 3x3:3 X\n......... 4\n")
    assert "You are O" in play(tmp_path / "x.txt")[1]


def test_the_page_is_opened_from_a_temporary_file(play, opened, tmp_path):
    code, said = play(*SMALL, "--web")
    (page,) = tmp_path.glob("*.html")
    assert (code, opened) == (0, [page.as_uri()])
    assert f"Opened {page}" in said


def test_with_no_browser_the_path_is_printed(play, opened, monkeypatch):
    for name in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("ttt._cli.playing.browser._ALWAYS_A_DESKTOP", False)
    code, said = play(*SMALL, "--web")
    assert (code, opened) == (0, [])
    assert Path(said.partition("Found no browser. Open ")[2].strip()).is_file()


def test_with_no_temporary_folder_out_is_suggested(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with pytest.raises(BadInput, match="Use --out"):
        temporary_page("")


def test_out_only_writes_and_replaces_only_its_own_page(play, opened, workdir):
    assert play(*SMALL, "--web", "--out", "game.html")[0] == 0
    assert play(*SMALL, "--as", "O", "--out", "game.html")[0] == 0
    assert '"machine":"X"' in Path("game.html").read_text("utf-8")
    Path("mine.html").write_text("<p>mine")
    assert play(*SMALL, "--out", "mine.html")[0] == 2
    assert Path("mine.html").read_text() == "<p>mine"
    assert (sorted(os.listdir()), opened) == (["game.html", "mine.html"], [])


@pytest.mark.full
def test_an_engine_that_cannot_be_recorded_is_refused_with_the_reason(play, workdir):
    Path("dice.py").write_text(
        "import random\n"
        "def move(board: str, player: str):\n"
        "    return random.choice([c for c, mark in enumerate(board) if mark == '.'])\n"
    )
    code, said = play("dice.py", "--game", "2x2:2", "--max-reruns", "1", "--out", "game.html")
    assert code == 2
    assert "cannot be recorded" in said
    assert "only sampled" in said
    assert not Path("game.html").exists()
