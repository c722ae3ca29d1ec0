"""Pages and windows from the command line to the verdict."""

import shutil
import subprocess

import pytest

import ttt
from tests.screens import PROGRAMS, STYLES, board, keypad_at, page, play, serving
from tests.support import (
    ENGINES,
    MINIMAX_LINES,
    ROOT,
    SAMPLES,
    lines_of,
    need,
    need_program,
    outcome,
    quick,
    run_here,
)
from ttt._report.pages.play import play_page

VERDICTS = SAMPLES / "verdicts"
PLAYING = SAMPLES / "playing"
P5 = ROOT / "tests" / "node_modules" / "p5" / "lib"
TABLE_AS_X = (344, 64, 0, 0)


@pytest.fixture(autouse=True)
def _browser():
    need_program("chromium", "chromium-browser")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("<script>missing()</script>", "missing is not defined"),
        pytest.param("<p>Only words", "no 3x3 board", marks=pytest.mark.full),
    ],
)
def test_a_page_that_cannot_be_played_gets_exit_2_and_a_screenshot(tmp_path, script, words):
    (tmp_path / "index.html").write_text(script)
    code, _, errors = outcome("verify", tmp_path / "index.html", "--out", tmp_path / "out")
    assert code == 2
    assert words in errors
    (screenshot,) = (tmp_path / "out").glob("*.png")
    assert screenshot.read_bytes().startswith(b"\x89PNG")


@pytest.mark.full
def test_a_window_that_asks_the_system_for_a_font_is_proved():
    result = quick(VERDICTS / "system_font.py", "X")
    assert (result.verdict, lines_of(result)) == ("proved", {"X": (99, 2, 0, 0)})


@pytest.mark.full
def test_a_page_that_takes_both_of_the_last_two_cells_is_seen_to_move_twice():
    line = ("--side", "O", "--moves", "0,4,1,2,6,3,5")
    done = run_here("replay", VERDICTS / "double_mark.html", *line)
    assert done.returncode == 1
    assert "It moved more than once: to 7 and 8." in done.stdout


@pytest.mark.full
def test_a_page_that_moves_twice_is_refuted_with_no_click_after_its_fault():
    failure = quick(VERDICTS / "double_mark.html").sides["O"].counterexample
    assert (failure.kind, len(failure.moves)) == ("illegal", 7)
    assert "It moved more than once" in failure.detail
    clicks = [step.action for step in failure.transcript if step.action]
    assert len(clicks) == len(failure.moves[::2])


@pytest.mark.full
def test_a_page_is_proved():
    result = quick(STYLES / "perfect.html", "X")
    assert (result.verdict, lines_of(result)) == ("proved", {"X": (85, 7, 0, 0)})


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("page_table", {"X": TABLE_AS_X, "O": (976, 432, 32, 0)}),
        ("page_canvas", {"O": (498, 183, 0, 0)}),
        ("window_buttons.py", {"O": (350, 127, 12, 0)}),
        ("window_pixels.py", {"O": (498, 183, 0, 0)}),
    ],
)
def test_each_example_gets_its_counts(name, lines):
    if name == "window_buttons.py":
        need_program("Xvfb")
    result = ttt.verify(str(PROGRAMS / name), program=True, checks=["exhaustive"])
    assert lines_of(result) == lines
    loss = result.sides["O"].counterexample
    assert result.verdict == ("refuted" if lines["O"][2] else "proved")
    if loss:
        assert len(loss.moves) == 7
        assert all(step.picture.startswith(b"\x89PNG") for step in loss.transcript)


@pytest.mark.full
@pytest.mark.parametrize(
    ("engine", "lines"),
    [
        ("minimax", MINIMAX_LINES),
        (ENGINES / "greedy.py", {"X": (68, 9, 0, 0), "O": (318, 135, 4, 0)}),
    ],
)
def test_the_play_page_gets_the_counts_of_its_engine(tmp_path, engine, lines):
    path = tmp_path / "play.html"
    path.write_text(play_page(ttt.verify(str(engine), checks=["exhaustive"])), encoding="utf-8")
    # With no menu, each of its buttons would cost another walk.
    for side, button in (("O", "Play X"), ("X", "Play O")):
        result = ttt.verify(str(path), menu=[button], checks=["exhaustive"])
        assert lines_of(result) == {side: lines[side]}


@pytest.mark.full
def test_a_page_in_gbk_is_proved():
    result = quick(PLAYING / "gbk_page.html")
    assert (result.verdict, lines_of(result)) == ("proved", {"O": (498, 183, 0, 0)})


@pytest.mark.full
def test_a_page_that_waits_for_a_service_worker_is_refuted():
    loss = quick(PLAYING / "waits_for_worker.html").sides["O"].counterexample
    assert (loss.kind, len(loss.moves)) == ("loss", 5)


@pytest.mark.full
def test_a_sketch_with_p5_and_its_sound_library_is_proved(tmp_path):
    need(P5.exists(), "p5 (npm install, in tests/)")
    for folder in (P5, PLAYING / "p5_sketch"):
        shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    result = quick(tmp_path / "index.html", "X")
    assert (result.verdict, lines_of(result)) == ("proved", {"X": (99, 2, 0, 0)})


@pytest.mark.full
def test_a_sketch_that_takes_p5_from_another_host_needs_the_network(tmp_path):
    need(P5.exists(), "p5 (npm install, in tests/)")
    index = shutil.copytree(PLAYING / "p5_sketch", tmp_path / "sketch") / "index.html"
    with serving(P5) as (other, _):
        scripts = (f"{other}/p5.min.js", "sketch.js")
        index.write_text("".join(f'<script src="{script}"></script>' for script in scripts))
        code, _, errors = outcome("verify", index)
        assert code == 2
        assert "--allow-network" in errors
        with page(index, allow_network=True) as screen:
            seen = play(screen, keypad_at(screen), [4])
    assert (board(seen), seen.rolls.unenumerated) == ("t..tm....", None)


@pytest.mark.full
def test_a_react_game_is_proved_from_its_build_folder_and_from_its_address(tmp_path):
    npm = need_program("npm")
    project = shutil.copytree(SAMPLES / "react_game", tmp_path / "game")
    subprocess.run([npm, "install", "--no-audit", "--no-fund"], cwd=project, check=True)
    subprocess.run([npm, "run", "build"], cwd=project, check=True)
    shutil.copy(project / "src" / "index.html", project / "build")
    with serving(project / "build") as (address, _):
        for target in (str(project / "build"), address):
            result = ttt.verify(target, checks=["exhaustive"])
            assert (result.verdict, lines_of(result)) == ("proved", {"X": TABLE_AS_X})
