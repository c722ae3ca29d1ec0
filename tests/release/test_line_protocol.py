"""What a program behind `--cmd` is asked, and how its answers are read."""

from pathlib import Path

import pytest


def test_a_question_is_game_board_and_player(walk, program):
    walk(f"--cmd {program('first')} --game 3x1:2", side="O")
    questions = set(Path("questions.txt").read_bytes().splitlines(keepends=True))
    assert questions == {b"3x1:2 X.. O\n", b"3x1:2 .X. O\n", b"3x1:2 ..X O\n"}


@pytest.mark.parametrize(("way", "draws", "losses"), [("first", 1, 2), ("all", 2, 4)])
def test_an_answer_is_one_cell_or_several(walk, program, way, draws, losses):
    lines = walk(f"--cmd {program(way)} --game 3x1:2", side="O").json["sides"]["O"]["lines"]
    assert (lines["draw"], lines["loss"], lines["fault"]) == (draws, losses, 0)


def test_a_program_can_be_proved(walk, program):
    assert walk(f"--cmd {program('all')} --game 2x2:2").json["verdict"] == "proved"


def test_nonsense_is_an_illegal_move(walk, program):
    side = walk(f"--cmd {program('nonsense')}").json["sides"]["X"]
    assert (side["verdict"], side["counterexample"]["kind"]) == ("refuted", "illegal")


def test_silence_is_a_time_out(walk, program):
    assert walk(f"--cmd {program('silent')} --timeout 0.1").json["verdict"] == "inconclusive"


def test_stderr_is_kept_in_the_log(walk, program):
    walk(f"--cmd {program('first')} --out proof")
    assert "a line for the log" in Path("proof/engine.log").read_text()


def test_replay_asks_the_program(cli, program):
    assert cli(f"replay --cmd {program('first')} --side O --moves 0,1,3,2,6").code == 1
