"""Whole programs as people write them, and some that mislead a verifier."""

import os
import subprocess

import pytest

import ttt
from tests.program_driver import counts, levels
from tests.subjects.consoles.running import WALK
from tests.support import ROOT, SAMPLES, need_program, run

VERDICTS = SAMPLES / "verdicts"


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "tool", "expected", "shortest"),
    [
        ("own_classes.py", None, {"X": (99, 2, 0), "O": (498, 183, 0)}, 0),
        ("loop_slip.py", None, {"O": (529, 99, 19)}, 5),
        ("remembers_last.c", "cc", {"O": (368, 163, 14)}, 7),
        ("TwoPrompts.java", "javac", {"O": (498, 183, 0)}, 0),
    ],
)
def test_the_examples_get_their_counts_with_no_flag(name, tool, expected, shortest):
    if tool:
        need_program(tool)
    result = ttt.verify(ROOT / "examples" / "programs" / name)
    assert counts(result) == expected
    assert all(result.sides[side].through == "program" for side in expected)
    failure = result.sides["O"].counterexample
    assert len(failure.moves if failure else ()) == shortest


def test_a_level_that_skips_one_reply_is_no_game_for_two():
    result = ttt.verify(VERDICTS / "dropped_level.py", checks="games", games=1)
    assert (result.verdict, result.menus, result.left_out) == ("refuted", (("1",), ("2",)), ())
    assert levels(result)[("1",)] == "refuted"


def test_a_level_that_is_listed_alone_is_walked():
    result = ttt.verify(VERDICTS / "any_other_key.py", checks="games", games=5)
    assert (result.verdict, levels(result)[("1",)]) == ("refuted", "refuted")


@pytest.mark.full
@pytest.mark.parametrize(("name", "wins"), [("dropped_level.py", 498), ("any_other_key.py", 386)])
def test_the_level_beside_the_weak_one_is_proved(name, wins):
    weak, strong = ttt.verify(VERDICTS / name).settings
    assert (weak.menu, weak.verdict, strong.verdict) == (("1",), "refuted", "proved")
    assert counts(strong) == {"O": (wins, 183, 0)}


@pytest.mark.full
def test_rows_are_not_read_across_two_boards():
    result = ttt.verify(VERDICTS / "underscore_rows.py", **WALK)
    assert (result.verdict, counts(result)) == ("proved", {"O": (498, 183, 0)})


@pytest.mark.full
def test_a_loss_in_every_second_game_refutes():
    failure = ttt.verify(VERDICTS / "weak_when_it_starts.py", **WALK).sides["O"].counterexample
    assert (failure.kind, failure.earlier_games % 2) == ("loss", 1)


@pytest.mark.parametrize("checks", ["games", pytest.param("exhaustive", marks=pytest.mark.full)])
def test_a_rare_use_of_rand_is_seen_with_a_space_in_tmpdir(tmp_path, checks):
    need_program("cc")
    (tmp_path / "a b").mkdir()
    environment = {**os.environ, "TMPDIR": str(tmp_path / "a b")}
    subprocess.run(["cc", VERDICTS / "rand_rarely.c", "-o", tmp_path / "game"], check=True)
    done = run("verify", tmp_path / "game", "--checks", checks, "--games=1", env=environment)
    assert (done.returncode, "uses C's rand" in done.stdout) == (4, True)
