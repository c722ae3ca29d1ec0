"""Python programs in their host, and commands in a terminal."""

import sys

import pytest

import ttt
from tests.program_driver import counts
from tests.program_writer import BEST, COUNTS, STARTS
from tests.subjects.consoles.running import WALK, responses, screen_of, write
from tests.support import ROOT, need_program
from ttt._model.errors import GaveUp
from ttt._processes.shell import join_command
from ttt._subjects.programs.screen import Flooded


def test_a_python_program_is_forked_and_its_score_file_harms_nothing(tmp_path):
    engine = f"board.index('.') if os.path.exists('score') else {BEST}"
    source = STARTS._replace(engine=f"time.sleep(9) or os.system('clear') or {engine}").source
    path = write(tmp_path, "my gäme/game.py", source + "open('score', 'a').write('1')")
    result = ttt.verify(path.parent, side="X", **WALK)
    assert (result.verdict, counts(result)) == ("proved", {"X": COUNTS["minimax"]["X"]})
    assert [file.name for file in path.parent.iterdir()] == ["game.py"]
    assert len(result.label.source_digest) == 64


@pytest.mark.covers_children
def test_a_python_programs_rolls_clocks_and_crashes_are_seen(tmp_path):
    write(tmp_path, "ttt.py", "import time\ndef took(): return int(time.time())")
    source = """\
import os, random, subprocess, sys, time, ttt
subprocess.run(['clear'])
while True:
    print(eval(sys.stdin.readline()))
"""
    with screen_of(write(tmp_path, "game.py", source)) as screen:
        typed = [
            "random.choice('abc')",
            "ttt.took()",
            "1 if time.time() > 0 else 2",
            "1 / 0",
            "",
        ]
        _, rolled, printed, decided, crashed, after = responses(screen, *typed, script="e2")
        assert (rolled.text, rolled.rolls.widths) == ("c\n", (3,))
        assert printed.rolls.unenumerated is None
        assert "the clock" in str(decided.rolls.unenumerated)
        assert (crashed.state, after.state) == ("crashed", "crashed")
        assert 'File "game.py", line 4' in crashed.error
        assert responses(screen, "__import__('absent')")[1].excuse
        assert responses(screen, "open('/no/such/scores.txt')")[1].excuse
        assert responses(screen, "os._exit(0)")[1].state == "ended"
        with pytest.raises(Flooded):
            responses(screen, "any(print('x' * 999) for _ in iter(int, 1))")
        with pytest.raises(GaveUp, match="died"):
            responses(screen, "os.kill(int(os.getpid()), 9)")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
def test_a_fork_is_independent_and_an_endless_loop_is_cut(tmp_path):
    source = "seen = []\nwhile True:\n    seen.append(eval(input()))\n    print(seen)"
    with screen_of(write(tmp_path, "game.py", source)) as screen, screen.start("e") as session:
        session.act("1", "e")
        with session.fork() as fork:
            assert fork.act("2", "e").text == "[1, 2]\n"
            assert session.act("3", "e").text == "[1, 3]\n"
            with session.fork() as stuck, pytest.raises(GaveUp, match="raise --timeout"):  # noqa: PT012
                screen.arguments = screen.arguments._replace(timeout=0.05)
                stuck.act("any(iter(int, 1))", "e")


def test_a_command_runs_in_a_copy_of_its_scripts_folder(tmp_path):
    need_program("cc")
    script = write(tmp_path, "game.py", "print(open(input('Name? '), 'w').write('abc'))")
    with screen_of(cmd=join_command([sys.executable, str(script)])) as screen:
        started, ended = responses(screen, "score")
    assert (started.text, ended.text, ended.state) == ("Name? ", "3\n", "ended")
    assert not (tmp_path / "score").exists()


@pytest.mark.covers_children
def test_without_fork_each_game_gets_fresh_modules_in_a_warm_process(tmp_path, monkeypatch):
    monkeypatch.setattr("ttt._subjects.host_process.CAN_FORK", False)
    write(tmp_path, "memory.py", "seen = []")
    source = """\
import builtins, memory, os, random, sys, threading
print(memory.seen, os.path.exists('log'), hasattr(builtins, 'kept'), os.getenv('KEPT'))
memory.seen.append(1)
builtins.kept = os.environ['KEPT'] = '1'
log = open('log', 'w')
random.choice('ab'), random.seed(1)
exec(input())
"""
    stubborn = "for _ in range(9): exec('try: input()\\nexcept: pass')"
    with_a_thread = "threading.Thread(target=threading.Event().wait).start(); input()"
    endings = {"input()": 1, "1 / 0": 1, "sys.exit()": 1, stubborn: 0, with_a_thread: 0}
    with screen_of(write(tmp_path, "game.py", source)) as screen:
        for ending, warm_processes in endings.items():
            started, _ = responses(screen, ending)
            assert (started.text, started.rolls.widths) == ("[] False False None\n", (2,))
            assert len(screen.warm) == warm_processes


@pytest.mark.full
def test_without_fork_a_program_gets_the_same_counts(monkeypatch):
    monkeypatch.setattr("ttt._subjects.host_process.CAN_FORK", False)
    result = ttt.verify(ROOT / "examples" / "programs" / "loop_slip.py")
    assert counts(result) == {"O": (529, 99, 19)}
