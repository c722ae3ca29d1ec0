"""With no flag, a real program's loss comes soon, and what cannot be played gets a next step."""

import re
import shutil

import pytest

import ttt
from tests.program_driver import counts, opened
from tests.screens import page
from tests.subjects.consoles.running import write
from tests.support import SAMPLES, need_program, outcome

PLAYING = SAMPLES / "playing"


def test_the_first_levels_loss_is_shown_before_a_slow_level_is_met(monkeypatch):
    monkeypatch.setattr("ttt._verifying.ending.SECONDS_FOR_THE_REST", -1)
    code, out, err = outcome("verify", PLAYING / "slow_levels.py", "--side", "O")
    assert (code, "Found in slow_levels.py as O" in err) == (1, True)
    assert 'slow_levels.py, after "1" then "X", can be beaten' in out
    assert "--count finds every setting" in " ".join(out.split())


@pytest.mark.full
def test_a_page_that_loses_in_five_moves_is_refuted_at_once():
    need_program("chromium")
    code, out, _ = outcome("verify", PLAYING / "lost_page.html")
    assert (code, "no shorter loss exists" in out) == (1, True)


@pytest.mark.full
def test_each_level_of_a_page_is_named_with_its_loss():
    need_program("chromium")
    code, out, _ = outcome("verify", PLAYING / "page_levels")
    levels = re.findall(r'refuted +"?(\w+).*: as O refuted, in the game \d', out)
    assert (code, levels) == (1, ["Easy", "Medium", "Hard"])


def test_a_command_that_ttt_cannot_guess_is_asked_for():
    code, out, _ = outcome("verify", PLAYING / "typed_command.py")
    question = "it asks 'Command:', and no 3x3 board changed with what ttt typed. What does one"
    assert (code, question in " ".join(out.split())) == (4, True)


@pytest.mark.full
def test_with_that_command_it_is_proved():
    result = ttt.verify(PLAYING / "typed_command.py", menu=["start user hard"])
    assert (result.verdict, counts(result)) == ("proved", {"O": (386, 183, 0)})


@pytest.mark.parametrize(
    ("name", "language"), [("main.go", "Go"), ("a.rs", "Rust"), ("A.cs", "C#")]
)
def test_source_that_ttt_does_not_build_gets_the_next_step(tmp_path, name, language):
    for target in (write(tmp_path, name, "main"), tmp_path):
        code, _, err = outcome("verify", target)
        assert (code, f"source in {language}" in err, "ttt verify ./game" in err) == (2, True, True)


PYTHON_2 = """\
def show((a, b, c)):
    print a, b, c
board = list('.........')
while '.' in board:
    board[int(raw_input('Move: ')) - 1] = 'X'
    if '.' in board:
        board[board.index('.')] = 'O'
    for top in 0, 3, 6:
        show(board[top:top + 3])
"""


def test_python_2_is_known_by_a_tuple_parameter_and_named_once(tmp_path, monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == "python2" else which(name))
    code, _, err = outcome("verify", write(tmp_path, "old.py", PYTHON_2))
    assert (code, err.count("written in Python 2")) == (2, 1)


@pytest.mark.full
def test_python_2_is_used_where_it_is_installed(tmp_path):
    from ttt._processes.process_tree import run_to_end

    if not shutil.which("python2") or run_to_end(["python2", "-V"], timeout=60).status:
        pytest.skip("python2 is not installed")
    code, out, _ = outcome("verify", write(tmp_path, "my old.py", PYTHON_2))
    assert (code, "program my old.py can be beaten" in out) == (1, True)


HIDES_ITS_LEVEL = """\
<style>td { width: 60px; height: 60px; border: 1px solid }</style>
<div id="menu">
  <p id="says">Choose</p>
  <button onclick="says.textContent = 'Gently, then'; weak = true">Easy</button>
  <button onclick="menu.remove(); grid.hidden = false">Start</button>
</div>
<table id="grid" hidden><tr><td><td><td><tr><td><td><td><tr><td><td><td></table>
<script>
var weak = false;
const cells = [...document.querySelectorAll("td")];
for (const cell of cells) cell.onclick = () => {
  if (cell.textContent) return;
  cell.textContent = "X";
  const free = cells.filter((each) => !each.textContent);
  if (free.length) free.at(weak ? 0 : -1).textContent = "O";
};
</script>
"""


@pytest.mark.full
def test_a_level_that_leaves_no_trace_on_the_screen_of_the_game_is_still_found(tmp_path):
    with page(write(tmp_path, "game.html", HIDES_ITS_LEVEL)) as screen, opened(screen) as subject:
        menus = [player.menu for player in subject.players if not player.is_a_detour]
        assert menus == [("Start",), ("Easy", "Start")]
