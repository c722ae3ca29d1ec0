"""The commands beside `verify` play a program too, and do not let its function speak for it."""

import io
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import SAMPLES, need_program, replay_command, run_here, run_json
from ttt._model.errors import Hung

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
    assert 'PROVED  the program levels.c, after "2", never loses' in done.stdout


def test_at_a_board_of_its_games_the_program_answers():
    code, found = run_json("explain", CARELESS, "--at", "X.O......")
    assert (code, found["at"]["plays"], found["remarks"]) == (1, [1], [])


def test_at_any_other_board_its_function_answers_and_is_named():
    done = run_here("explain", CARELESS, "--at", "....X....")
    assert (done.returncode, "careless.py:move," in done.stdout) == (0, True)
    assert "None of this program's games reaches" in done.stdout


@pytest.mark.full
def test_at_any_other_board_a_program_alone_has_no_answer():
    need_program("cc")
    done = run_here("explain", SAMPLES / "programs" / "slow_search.c", "--at", "XO..X....")
    assert (done.returncode, "no function that ttt can ask" in done.stderr) == (2, True)


def test_a_program_whose_function_is_sound_is_told_where_it_was_not_called():
    code, found = run_json("explain", CARELESS, "--fix")
    assert (code, found["fix"], found["smallest"]["board"]) == (1, None, "X.......O")
    assert "not seen to come from there. It is called at line 45" in found["remarks"][0]


TAKES_PAIRS = """
board = [["."] * 3 for _ in range(3)]
for turn in range(5):
    row, column = map(int, input("Enter row,col: ").split(","))
    board[row][column] = PERSON
    while HANGS and board[1][0] == board[0][0] == PERSON: pass
    free = [(r, c) for r in range(3) for c in range(3) if board[r][c] == "."]
    for r, c in free[:1]: board[r][c] = "XO".replace(PERSON, "")
    for marks in board: print(" | ".join(marks))
"""


def replayed(folder, person, hangs=False):
    (folder / "game.py").write_text(f"PERSON, HANGS = {person!r}, {hangs}\n{TAKES_PAIRS}")
    done = run_here("replay", folder / "game.py", "--moves", "0,1,3,2,6", "--timeout", 1)
    return " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize("person", ["O", pytest.param("X", marks=pytest.mark.full)])
def test_it_is_said_when_the_first_player_is_drawn_as_o(tmp_path, person):
    text = replayed(tmp_path, person)
    assert 'with Enter after each: "0,0", "1,0", "2,0"' in text
    assert ("shows that player as O" in text) == (person == "O")


def test_a_hang_names_the_keys_that_lead_to_it(tmp_path):
    text = replayed(tmp_path, "X", hangs=True)
    assert re.search(
        r'It hung after ttt typed: "[01],0", "[01],0"\. It neither .* endless loop', text
    )


def test_only_the_game_that_hung_says_when_and_only_once():
    error = Hung("It was busy.")
    with ThreadPoolExecutor(1) as another_game:
        another_game.submit(error.say_when, "Not here.").result()
    error.say_when("Here.")
    error.say_when("Nor later.")
    assert str(error).startswith("Here. It was busy.")


@pytest.mark.full
def test_a_page_that_draws_the_first_player_as_o_is_told_so(tmp_path):
    need_program("chromium", "chromium-browser")
    cells = "<button style='width: 90px; height: 90px; float: left'></button>" * 9
    (tmp_path / "game.html").write_text(f"""<div style="width: 270px">{cells}</div><script>
        const cells = [...document.querySelectorAll("button")];
        for (const cell of cells) cell.onclick = () => {{
            if (cell.textContent) return;
            cell.textContent = "O";
            cells.find((each) => !each.textContent)?.append("X");
        }};</script>""")
    done = run_here("replay", tmp_path / "game.html", "--moves", "0,1,3,2,6")
    assert "shows that player as O" in " ".join(done.stdout.split())
