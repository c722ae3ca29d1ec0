"""A draw that is proved in parts: over cores, over xdist's gateways, resumed and merged."""

import os
import subprocess
import sys

import pytest

from tests.support import outcome
from ttt._model.game import Game
from ttt._players.solver import Budget, Prover, parts, position_of

GAME = Game(5, 4, 4)
START = position_of("." * GAME.cells, GAME)
SOLVE = ("solve", "--game", GAME, "--parts", "parts", "--jobs", 1)


@pytest.fixture
def folder(workdir):
    for board in parts.split(START):
        parts.save_part(workdir / "parts", board, GAME, parts.prove_part(board, GAME, Budget()))
    return workdir / "parts"


def ages(folder):
    return {path: path.stat().st_mtime_ns for path in folder.iterdir()}


def test_the_parts_spare_the_merge_its_search(tmp_path):
    game = Game(5, 5, 4)
    start, alone, merging = position_of("." * 25, game), Prover(Budget()), Prover(Budget())
    for board in parts.split(start):
        parts.save_part(tmp_path, board, game, parts.prove_part(board, game, Budget()))
        parts.load_part(parts.part_path(tmp_path, board, game), start, merging)
    assert alone.zones.cover(start, 0)
    assert merging.zones.cover(start, 0)
    assert merging.budget.spent * 10 < alone.budget.spent


def test_only_missing_parts_are_proved(folder):
    lost = min(folder.iterdir())
    lost.unlink()
    before = ages(folder)
    assert outcome(*SOLVE, "--json")[0] == 0
    assert lost.exists()
    assert ages(folder).items() >= before.items()


@pytest.mark.parametrize("board", [".........", "XO.......", "XX.OO.X..", "XXXOO...."])
def test_parts_change_no_value(workdir, board):
    whole = outcome("solve", board, "--json")[:2]
    assert outcome("solve", board, "--json", "--parts", "parts", "--out", "out")[:2] == whole
    assert outcome("check", "out")[0] == 0


@pytest.mark.parametrize(("old", "new"), [("+", "+-"), ("+", "-")])
def test_a_damaged_part_is_named_and_not_believed(folder, old, new):
    path = min(folder.iterdir())
    path.write_text(path.read_text().replace(old, new))
    code, printed, error = outcome(*SOLVE)
    assert (code, printed) == (2, "")
    assert f"{path.name} is damaged" in error


def test_out_of_time_it_says_how_far_it_got(workdir):
    code, printed, error = outcome(
        "solve", "--game", "8x8:5", "--parts", "p", "--max-seconds", 1e-9
    )
    assert (code, printed) == (4, "")
    assert "Out of time" in error
    assert "Run it again to go on" in error


def test_a_lost_worker_gives_no_value(workdir, monkeypatch):
    monkeypatch.setattr(parts, "prove_part", lambda *_: os._exit(1))
    code, printed, error = outcome(*SOLVE)
    assert (code, printed, "A worker was killed" in error) == (4, "", True)


def run_pytest(*arguments):
    command = [sys.executable, "-m", "pytest", "-q", "--pyargs", "ttt.shards.parts", *arguments]
    command += ["-p", "no:hypothesispytest"]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.mark.covers_children
def test_parts_over_gateways_resume_and_merge(workdir):
    flags = ["--ttt-game=3x3:3", "--ttt-out=parts"]
    boards = parts.split(position_of("." * 9, Game()))
    for board in boards[:2]:
        parts.save_part(workdir / "parts", board, Game(), parts.prove_part(board, Game(), Budget()))
    before = ages(workdir / "parts")
    done = run_pytest(*flags, "--dist=load", "--tx", "2*popen")
    total = len(boards)
    assert (done.returncode, f"{total - 2} passed" in done.stdout) == (0, True), done.stdout
    made = ages(workdir / "parts")
    assert (len(made), made.items() >= before.items()) == (total, True)
    assert outcome("solve", "--parts", "parts", "--out", "out")[0] == 0
    assert (outcome("check", "out")[0], ages(workdir / "parts")) == (0, made)


@pytest.mark.full
def test_pytest_needs_a_game_and_a_folder_but_no_workers(workdir):
    assert run_pytest("--ttt-game=3x3:3", "--ttt-out=parts").returncode == 0
    assert len(ages(workdir / "parts")) == len(parts.split(position_of("." * 9, Game())))
    done = run_pytest()
    assert (done.returncode, "--ttt-out" in done.stderr) == (4, True)
