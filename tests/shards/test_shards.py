"""Shards, by `--shard` and by pytest-xdist. A part that is missing never ends in a proof."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support import ENGINES, SAMPLES, first_in_ci, run_here, run_json, write

GREEDY = ENGINES / "greedy.py"
GREEDY_LINES = {"X": [68, 9, 0, 0], "O": [318, 135, 4, 0]}


def counts(result):
    return {mark: list(side["lines"].values()) for mark, side in result["sides"].items()}


def shard(folder, part, *arguments):
    return run_json("verify", *arguments, "--shard", part, "--out", folder)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shards")
    for number in (1, 2):
        code, result = shard(folder / f"s{number}", f"{number}/2", "--games", 3)
        assert (code, result["verdict"]) == (0, "partial")
    return folder


@pytest.fixture
def parts(made, workdir):
    shutil.copytree(made, workdir, dirs_exist_ok=True)
    return workdir


def test_all_shards_merge_to_a_proof_that_checks(parts):
    code, result = run_json("merge", "s2", "s1", "--out", "all")
    assert (code, counts(result)) == (0, {"X": [71, 2, 0, 0], "O": [386, 183, 0, 0]})
    assert result["sides"]["O"]["checks"] == {
        "exhaustive": "proved",
        "games": "unrefuted",
        "z3": "proved",
    }
    assert result["sides"]["O"]["positions"] == 426
    assert result["sides"]["O"]["scope"] == "games"
    assert [run_here("check", name).returncode for name in ("all", "s1")] == [0, 4]


def test_a_loss_in_one_shard_refutes_the_whole(workdir):
    how = (GREEDY, "--checks", "exhaustive", "--scope", "positions", "--side", "O")
    assert [shard(f"s{n}", f"{n}/2", *how)[0] for n in (1, 2)] == [1, 0]
    code, result = run_json("merge", "s1", "s2")
    assert (code, counts(result)) == (1, {"O": GREEDY_LINES["O"]})
    assert (result["call"], result["sides"]["O"]["scope"]) == ("(board, player)", "positions")
    assert result["sides"]["O"]["counterexample"]["moves"] == [0, 4, 8, 2, 6, 7, 3]


@pytest.mark.parametrize(("of", "start"), [(4, "start"), (9, "start"), (20, "start"), (3, "any")])
def test_shards_share_out_every_line_once(of, start):
    from ttt import engine
    from ttt._checks.exhaustive import Walk
    from ttt._model.results import Shard
    from ttt._model.strategy import Answer
    from ttt._verifying.starts import starts_of

    def lines(part):
        starts, admits = starts_of(engine.CLASSIC, "O", start, part)
        walk = Walk(engine.CLASSIC, "O", starts)
        return sum(
            walk.run(
                lambda boards: (Answer((engine.move(b, "O"),)) for b in boards), admits=admits
            ).lines
        )

    assert sum(lines(Shard(number, of)) for number in range(1, of + 1)) == lines(None)


def test_a_missing_shard_is_named(parts):
    code, result = run_json("merge", "s1")
    assert (code, result["verdict"], result["sides"]["X"]["lines"]) == (4, "inconclusive", None)
    assert "2/2" in result["sides"]["X"]["reason"]


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (("1/2",), "given twice"),
        (("2/3",), "numbers of shards"),
        (("2/2", "any-best"), "engines or options"),
        (("2/2", "--game", "3x2:3"), "different games"),
        (("2/2", "--from", "any"), "--from"),
    ],
)
def test_shards_of_other_runs_are_refused(parts, other, cause):
    shard("other", *other, "--checks", "exhaustive", "--side", "X")
    done = run_here("merge", "s1", "other")
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_other_options_or_edited_code_make_another_engine(workdir):
    path = write(workdir, "def move(board: str, player, level=0): return board.index('.')")
    how = (path, "--checks", "exhaustive", "--side", "O", "--game", "2x2:2")
    shard("s1", "1/2", *how)
    shard("s2", "2/2", *how, "--option", "level=1")
    path.write_text(path.read_text() + "\nEDITED = True")
    shard("s3", "2/2", *how)
    assert [run_here("merge", "s1", other).returncode for other in ("s2", "s3")] == [2, 2]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda lines: lines[:-5],
        lambda lines: [*lines[:-1], lines[-1][:14]],
        lambda lines: [lines[0].replace("2/2", "1/2"), *lines[1:]],
    ],
)
def test_a_damaged_record_is_refused(parts, spoil):
    record = parts / "s2/shard-O.txt"
    record.write_text("\n".join(spoil(record.read_text().splitlines())))
    assert run_here("merge", "s1", "s2").returncode == 2


def test_shards_that_saw_different_answers_prove_nothing(parts):
    record = parts / "s2/shard-X.txt"
    record.write_text(
        record.read_text().replace('......... {"cells":[0]', '......... {"cells":[4]')
    )
    code, result = run_json("merge", "s1", "s2")
    assert (code, "answered 0, then 4" in result["sides"]["X"]["reason"]) == (4, True)


def test_merge_takes_only_shards_and_never_writes_over_one(parts):
    assert run_here("merge", SAMPLES / "result-1").returncode == 2
    assert run_here("merge", "s1", "s2", "--out", "s1").returncode == 2


def test_stored_shards_of_format_1_merge():
    code, result = run_json("merge", *(SAMPLES / "shards-1").iterdir())
    assert (code, counts(result)) == (0, {"X": [71, 2, 0, 0]})


def sharded(*arguments):
    command = [sys.executable, "-m", "pytest", "--pyargs", "ttt.shards", "-p", "no:cacheprovider"]
    return subprocess.run([*command, *map(str, arguments)], capture_output=True, text=True)


@pytest.mark.full
@pytest.mark.usefixtures("writable")
def test_xdist_proves_a_sound_engine_and_asks_few_boards_twice(workdir):
    code = """
        import os
        def move(board: str, player):
            with open("asked-" + os.environ["PYTHONHASHSEED"], "a") as log: log.write(board + "\\n")
            return perfect(board, player)
    """
    write(workdir, code)
    done = sharded("-n", "2", "-v", "--ttt-engine=engine.py", "--ttt-out=out")
    assert done.returncode == 0, done.stdout
    assert "as-O-opponent-opens-4" in done.stdout
    assert run_here("check", "out").returncode == 0
    asked = (workdir / "asked-0").read_text().split()
    assert len(set(asked)) == 81 + 426 + 5  # loading tries five boards that the walk never meets
    assert len(asked) < 600  # shards that shared nothing would ask about 700


@pytest.mark.full
@pytest.mark.parametrize(("claim", "code"), [("blocks", 0), ("best-value", 1)])
def test_the_named_claims_decide_under_xdist(workdir, claim, code):
    done = sharded("-n", "2", f"--ttt-engine={GREEDY}", "--ttt-side=O", f"--ttt-claim={claim}")
    assert done.returncode == code, done.stdout
    assert f"the claim {claim}" in done.stdout


@pytest.mark.full
def test_a_beatable_engine_fails_under_xdist_as_over_sockets(workdir):
    with ExitStack() as stack:
        gateways = []
        for _ in range(2):
            command = [sys.executable, "-u", "-m", "execnet.script.socketserver", "127.0.0.1:0"]
            process = stack.enter_context(
                subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
            )
            stack.callback(process.kill)
            port = re.search(r"(\d+)\)", process.stdout.readline())[1]
            gateways += ["--tx", f"socket=127.0.0.1:{port}"]
        remote = sharded("--dist=load", *gateways, f"--ttt-engine={GREEDY}", "--ttt-out=remote")
    local = sharded("-n", "2", f"--ttt-engine={GREEDY}", "--ttt-out=local")
    for name, done in (("remote", remote), ("local", local)):
        assert done.returncode == 1, done.stdout + done.stderr
        assert re.search("4 failed, 14 passed", done.stdout)
        assert counts(json.loads((workdir / name / "result.json").read_text())) == GREEDY_LINES


def test_a_deselected_shard_fails_the_run(workdir):
    done = sharded("--ttt-game=3x2:3", "-k", "not opens-4")
    assert (done.returncode, "10 passed" in done.stdout) == (1, True)
    assert "did not report: as-O-opponent-opens-4, as-X-opponent-opens-4" in done.stdout


@pytest.mark.full
def test_a_worker_that_dies_fails_the_run(workdir):
    (workdir / "dies.py").write_text(
        "import os\ndef pytest_runtest_call(item):\n    if 'opens-4' in item.name: os._exit(0)\n"
    )
    done = sharded("-n", "1", "-p", "dies", "--ttt-side=x")
    assert done.returncode == 1
    assert "did not report: as-X-opponent-opens-4" in done.stdout


@pytest.mark.parametrize(
    "flag", first_in_ci("--ttt-call=x=1", "--ttt-engine=missing.py", "--ttt-game=9x9")
)
def test_bad_flags_stop_pytest_at_once(workdir, flag):
    done = sharded(flag)
    assert (done.returncode, "ERROR: ttt: " in done.stderr) == (pytest.ExitCode.USAGE_ERROR, True)


def test_the_plugin_imports_nothing_heavy_in_other_runs():
    code = "import sys, _ttt_pytest; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    ours = {name for name in loaded.split() if name.startswith(("ttt", "z3"))}
    assert ("_ttt_pytest" in loaded, ours) == (True, set())


@pytest.mark.full
def test_memory_that_only_one_shard_touches_fails_the_run(workdir):
    """By position it answers soundly, since the board before is then another game's."""
    code = """
        asked = []
        def move(board: str, player):
            asked.append(board)
            is_second_turn_after_8 = asked[0] == "........X" and len(asked) == 2
            is_one_game = is_second_turn_after_8 and board.count(".") == 6
            return (worst if is_one_game else perfect)(board, player)
    """
    done = sharded(f"--ttt-engine={write(workdir, code)}", "--ttt-side=O")
    assert (done.returncode, "1 failed, 8 passed" in done.stdout) == (1, True), done.stdout
    assert "REFUTED" in done.stdout.partition("= ttt =")[2]


@pytest.mark.full
def test_the_shards_of_a_program_judge_its_function_and_say_so(workdir):
    done = sharded(f"--ttt-engine={SAMPLES / 'programs' / 'careless.py'}", "--ttt-side=X")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "PROVED  the function careless.py:move(board, player) never loses" in done.stdout
