"""`--out` and `ttt check`: what is written, what is left alone, and what is rejected."""

import json
import shutil

import pytest

import ttt
from tests.support import MINIMAX_LINES, SAMPLES, need, quick, run_here
from ttt._formats.folder import write_folder
from ttt._verifying import second_solver


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proof")
    ttt.verify(out=folder)
    return folder


@pytest.fixture
def proof(made, workdir):
    """Without its queries, which take cvc5 a while."""
    return shutil.copytree(made, workdir / "proof", ignore=shutil.ignore_patterns("*.smt2"))


def edit(path, change):
    saved = json.loads(path.read_text())
    change(saved)
    path.write_text(json.dumps(saved))


def test_the_folder_holds_the_whole_proof(made):
    logs = {f"{check}-{side}.log" for check in ("exhaustive", "games", "z3") for side in "XO"}
    queries = {f"z3-{side}-{goal}.smt2" for side in "XO" for goal in ("bad-line", "witness")}
    rest = {"result.json", "report.html", "strategy-X.txt", "strategy-O.txt", ".ttt-files.json"}
    assert {path.name for path in made.iterdir()} == logs | queries | rest
    assert (made / "strategy-O.txt").read_text().startswith("ttt-strategy 1 3x3:3 O\nX........ 4\n")


def test_cvc5_agrees_and_notices_a_false_status(made, proof):
    need(second_solver.installed(), "cvc5")
    done = run_here("check", made)
    assert (done.returncode, done.stdout.count("agrees with Z3")) == (0, 4)
    query = (made / "z3-X-witness.smt2").read_text()
    (proof / "z3-X-bad-line.smt2").write_text(query.replace(":status sat", ":status unsat"))
    assert run_here("check", proof).returncode == 1
    (proof / "z3-X-bad-line.smt2").write_text(query.replace("(assert whole)", "(assert"))
    assert run_here("check", proof).returncode == 2


def test_a_query_cannot_make_cvc5_write_a_file(workdir):
    need(second_solver.installed(), "cvc5")
    script = '(set-option :regular-output-channel "made") (set-logic QF_UF) (echo "x") (check-sat)'
    assert second_solver.answer(script) == "sat"
    assert not list(workdir.iterdir())


def test_without_cvc5_check_says_that_it_did_not_use_it(made, monkeypatch):
    monkeypatch.setattr(second_solver, "installed", lambda: None)
    done = run_here("check", made)
    assert (done.returncode, "were not run again" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("change", "exit_code"),
    [
        (lambda saved: saved["sides"]["O"]["lines"].update(win=387), 1),
        (lambda saved: saved["sides"]["O"].update(positions=1), 1),
        (lambda saved: saved["sides"]["O"]["checks"].update(z3="refuted"), 1),
        (lambda saved: saved["sides"].pop("O"), 1),
        (lambda saved: saved.update(game="4x4:4"), 1),
        (lambda saved: saved.update(verdict="refuted"), 1),
        (lambda saved: saved.update({"from": "any"}), 4),
        (lambda saved: saved.update(format=2), 2),
        (lambda saved: saved.update(sides={}), 2),
        (lambda saved: saved.pop("game"), 2),
    ],
)
def test_a_result_that_its_strategies_do_not_bear_out(proof, change, exit_code):
    edit(proof / "result.json", change)
    assert run_here("check", proof).returncode == exit_code


def test_a_refutation_relabelled_as_a_proof_is_rejected(workdir):
    quick("first-free", out="out")
    assert "bears out the refutation" in run_here("check", "out").stdout
    edit(
        workdir / "out/result.json",
        lambda s: [each.update(verdict="proved") for each in (s, s["sides"]["O"])],
    )
    assert run_here("check", "out").returncode == 1


def test_a_missing_swapped_spoiled_or_malformed_strategy(proof):
    strategy = proof / "strategy-O.txt"
    good = strategy.read_text()
    assert (
        run_here("check", strategy).returncode
        == run_here("check", proof / "result.json").returncode
        == 0
    )
    strategy.write_text(good.replace("X........ 4", "X........ 0"))
    assert "X........ lists the illegal move 0" in run_here("check", strategy).stdout
    strategy.write_text(good + "nonsense\n")
    assert "line 428" in run_here("check", proof).stderr
    shutil.copy(proof / "strategy-X.txt", strategy)
    assert run_here("check", proof).returncode == 1
    strategy.unlink()
    assert run_here("check", proof).returncode == 1


@pytest.mark.parametrize(
    ("board", "change"),
    [
        (".........", {"value": "win"}),
        ("XO.......", {"value": "draw"}),
        ("XO.......", {"best": 2}),
        ("XO.X.....", {"to_move": "X"}),
    ],
)
def test_a_solved_value_is_confirmed_and_a_false_one_is_not(workdir, board, change):
    run_here("solve", board, "--out", "out")
    assert run_here("check", "out").returncode == 0
    edit(workdir / "out/result.json", lambda saved: saved.update(change))
    assert run_here("check", "out").returncode == 1
    edit(workdir / "out/result.json", lambda saved: saved.update(strategies=[]))
    assert run_here("check", "out").returncode != 0


@pytest.mark.full
def test_a_strategy_file_is_an_engine_for_its_own_side_and_game(proof):
    result = ttt.verify(proof / "strategy-O.txt")
    assert {mark: side.lines for mark, side in result.sides.items()} == {"O": MINIMAX_LINES["O"]}
    for how, cause in (({"side": "X"}, "for O only"), ({"game": "4x4"}, "is for 3x3:3")):
        with pytest.raises(ValueError, match=cause):
            ttt.verify(proof / "strategy-O.txt", **how)
    (proof / "cut.txt").write_text("ttt-strategy 1 3x3:3 X\n......... 0\n")
    assert ttt.verify(proof / "cut.txt").sides["X"].counterexample.kind == "illegal"


@pytest.mark.parametrize("sample", ["result-1", "solve-1"])
def test_stored_folders_of_format_1_check_and_can_be_written_again(workdir, sample):
    shutil.copytree(SAMPLES / sample, "copy")
    assert run_here("check", "copy").returncode == 0
    assert run_here("solve", "--out", "copy").returncode == 0


def test_a_new_run_removes_only_its_own_stale_files(proof):
    (proof / "notes.txt").write_text("mine")
    quick("minimax", side="X", out=proof)
    assert not (proof / "strategy-O.txt").exists()
    assert (proof / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["result.json", "strategy-O.txt", ".ttt-files.json"])
def test_a_file_that_ttt_did_not_write_is_never_replaced(proof, name):
    (proof / name).write_text('{"mine": true}')
    with pytest.raises(ValueError, match="is kept"):
        ttt.verify(out=proof)
    assert (proof / name).read_text() == '{"mine": true}'


def test_an_interrupted_write_leaves_the_earlier_files_whole(proof):
    def interrupted():
        yield "half"
        raise KeyboardInterrupt

    before = {path.name: path.read_bytes() for path in proof.iterdir()}
    with pytest.raises(KeyboardInterrupt):
        write_folder(proof, {"result.json": "{}", "strategy-X.txt": interrupted()})
    assert {path.name: path.read_bytes() for path in proof.iterdir()} == before
