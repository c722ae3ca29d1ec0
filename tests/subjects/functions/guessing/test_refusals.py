"""Where no call can be confirmed there is no verdict, and the message leads on."""

import pytest

from tests.readings import loaded
from tests.support import offered_commands, run_here
from ttt._model.errors import BadInput


def test_a_guess_that_the_probes_reject_cannot_refute_but_its_flags_can(workdir):
    (workdir / "weak.py").write_text("def computer_move(board):\n    return board.index(' ')\n")
    refused = run_here("verify", "weak.py", "--board=flat", "--marks=X,O")
    assert refused.returncode == 2
    assert "cannot confirm" in refused.stderr
    told = run_here(
        *offered_commands(refused.stderr)[0], "--checks=exhaustive", "--scope=positions"
    )
    assert told.returncode == 1
    assert "83 lines won, 16 drawn, 58 lost" in told.stdout


def test_an_engine_on_its_own_state_class_gets_a_skeleton(workdir):
    (workdir / "own.py").write_text("def best_move(state):\n    return state.legal_moves()[0]\n")
    refused = run_here("verify", "own.py", "--board=flat")
    assert refused.returncode == 2
    assert "def move(board: str, player: str)" in refused.stderr
    assert "best_move(state)" in refused.stderr
    assert "has no attribute 'legal_moves'" in refused.stderr


def test_a_list_of_the_free_cells_is_not_offered_as_an_engine(tmp_path):
    path = tmp_path / "engine.py"
    path.write_text("def open_spots(board): return [c for c in range(9) if board[c] == ' ']")
    with pytest.raises(BadInput, match="No move function") as refusal:
        loaded(path, calling={"board": "flat", "empty": " "})
    assert not offered_commands(str(refusal.value))


def test_a_function_that_writes_files_is_not_probed(workdir, writable):
    (workdir / "notes.py").write_text("def save(name):\n    open('saved', 'w').close()\n")
    assert run_here("verify", "notes.py").returncode == 2
    assert [path.name for path in workdir.iterdir()] == ["notes.py"]
