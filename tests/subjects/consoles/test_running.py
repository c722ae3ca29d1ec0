"""Real programs in real processes: building, starting, forking, and the commands around them."""

import shutil
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import ttt
from tests.program_driver import counts
from tests.program_writer import COUNTS, Style
from tests.support import need_program, run_here
from ttt._subjects.choosing import options_for
from ttt._subjects.drivers import open_screen
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._subjects.programs.screen import Flooded
from ttt._processes.shell import join_command

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples" / "programs"
SAMPLES = ROOT / "tests" / "samples" / "programs"
STARTS = Style(starter="program")
BEST = "engine.move(board, engine.to_move(board))"
WALK = {"checks": "exhaustive", "jobs": 2}


def write(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@contextmanager
def screen_of(path=None, **arguments):
    arguments = EngineArguments(path and str(path), program=True, **arguments)
    with closing(open_screen(options_for(arguments, None).program, arguments)) as screen:
        yield screen


def responses(screen, *typed, script="e"):
    with screen.start(script) as session:
        return [session.seen, *(session.act(action, script) for action in typed)]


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
    result = ttt.verify(EXAMPLES / name)
    assert {side: counts(result)[side] for side in expected} == expected
    assert all(result.sides[side].through == "program" for side in expected)
    failure = result.sides["O"].counterexample
    assert len(failure.moves if failure else ()) == shortest


def test_a_python_program_is_forked_and_its_score_file_harms_nothing(tmp_path):
    engine = f"board.index('.') if os.path.exists('score') else {BEST}"
    source = STARTS._replace(engine=f"time.sleep(9) or os.system('clear') or {engine}").source
    path = write(tmp_path, "my gäme/game.py", source + "open('score', 'a').write('1')")
    result = ttt.verify(path.parent, side="X", **WALK)
    assert (result.verdict, counts(result)) == ("proved", {"X": COUNTS["minimax"]["X"]})
    assert [file.name for file in path.parent.iterdir()] == ["game.py"]
    assert len(result.label.source_digest) == 64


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
        _, rolled, printed, steered, crashed, after = responses(screen, *typed, script="e2")
        assert (rolled.text, rolled.rolls.widths) == ("c\n", (3,))
        assert printed.rolls.unenumerated is None
        assert "the clock" in str(steered.rolls.unenumerated)
        assert (crashed.state, after.state) == ("crashed", "crashed")
        assert 'File "game.py", line 4' in crashed.error
        assert responses(screen, "__import__('absent')")[1].interference
        assert responses(screen, "open('/no/such/scores.txt')")[1].interference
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
                stuck._channel.settimeout(0.05)
                stuck.act("any(iter(int, 1))", "e")


def test_c_is_refuted_at_its_random_level_and_proved_where_it_only_seeds(tmp_path):
    need_program("cc")
    result = ttt.verify(SAMPLES / "levels.c", **WALK)
    easy, hard = (choice.sides["X"] for choice in result.settings)
    assert (easy.verdict, easy.lines, hard.verdict) == ("refuted", None, "proved")
    assert hard.lines[:3] == (99, 2, 0)
    found = easy.counterexample
    line = [
        "--side=X",
        f"--moves={','.join(map(str, found.moves))}",
        f"--draws={'/'.join(found.draws)}",
    ]
    assert run_here("replay", SAMPLES / "levels.c", "--menu=1", *line).returncode == 1
    assert "leaves the line" in run_here("replay", SAMPLES / "levels.c", "--menu=2", *line).stdout


def test_a_generator_that_is_used_is_never_proved_on_a_sample(tmp_path, monkeypatch):
    need_program("cc")
    monkeypatch.setattr("ttt._verifying.program_failures._LONG_HUNT", 5)
    source = (SAMPLES / "levels.c").read_text().replace("sleep(2);", "rand();")
    result = ttt.verify(write(tmp_path, "game.c", source), menu=["2"], **WALK)
    assert result.verdict == "inconclusive"
    assert "C's rand" in result.sides["X"].reason


def test_c_in_many_files_is_built_and_watched(tmp_path):
    need_program("cc")
    write(tmp_path, "include/ask.h", "int ask(void);")
    write(
        tmp_path, "ask.c", '#include <stdio.h>\nint ask(void) { int n; scanf("%d", &n); return n; }'
    )
    main = """\
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include "ask.h"
int main(void) {
    for (;;) switch (ask()) {
        case 1: printf("%d", time(0) > 0); break;
        case 2: *(volatile int *)0 = 1;
        case 3: for (;;) puts("flood flood flood flood flood flood flood flood flood flood");
        case 4: for (volatile int spin = 1; spin;) {}
        case 5: srand(time(0) ^ getpid()); break;
        case 6: printf("%d", getpid() > 0); break;
        case 7: printf("%d", time(0) > 0); srand(time(0)); break;
    }
}"""
    write(tmp_path, "main.c", main)
    with screen_of(tmp_path) as screen:
        _, clock, crashed, after = responses(screen, "1", "2", "1")
        assert (clock.text, clock.rolls.unenumerated.source) == ("1", "the clock")
        assert (crashed.state, after.state) == ("crashed", "crashed")
        sources = [seen.rolls.unenumerated for seen in responses(screen, "5", "6", "7")[1:]]
        assert [each and each.source for each in sources] == [None, "its process id", "the clock"]
        with pytest.raises(Flooded):
            responses(screen, "3")
        with screen.start("e") as session, pytest.raises(GaveUp, match="raise --timeout"):  # noqa: PT012
            screen.arguments = screen.arguments._replace(timeout=0.05)
            session.act("4", "e")
        executable = shutil.copy(screen.workshop / "plain", tmp_path / "game")
    with screen_of(executable) as screen:
        assert responses(screen, "1")[1].rolls.unenumerated


def test_a_command_runs_in_a_copy_of_its_scripts_folder(tmp_path):
    need_program("cc")
    script = write(tmp_path, "game.py", "print(open(input('Name? '), 'w').write('abc'))")
    with screen_of(cmd=join_command([sys.executable, str(script)])) as screen:
        started, ended = responses(screen, "score")
    assert (started.text, ended.text, ended.state) == ("Name? ", "3\n", "ended")
    assert not (tmp_path / "score").exists()


def test_node_has_its_rolls_forced_and_its_timers_shortened():
    need_program("node")
    with screen_of(SAMPLES / "corners.js") as screen:
        _, opened, replied = responses(screen, "y", "4", script="e3")
    assert (opened.rolls.widths, replied.rolls.widths) == ((4,), ())
    assert "[O][ ][ ]\n[ ][X][ ]\n[ ][ ][O]" in replied.text


@pytest.mark.parametrize(
    "clock", ["Date.now()", "process.uptime()", "Intl.DateTimeFormat().format()"]
)
def test_node_is_seen_to_use_a_clock(tmp_path, clock):
    need_program("node")
    source = f"import fs from 'fs'; fs.readSync(0, Buffer.alloc(9)); console.log({clock} % 9)"
    with screen_of(write(tmp_path, "game.mjs", source)) as screen:
        started, ended = responses(screen, "1")
    assert (started.rolls.unenumerated, ended.rolls.unenumerated.source) == (None, "the clock")


@pytest.mark.parametrize(("wait", "source"), [(3_600_000, "a time limit"), (1, None)])
def test_a_node_timer_that_races_the_person_is_a_time_limit(tmp_path, wait, source):
    need_program("node")
    program = f"""const lines = require('readline').createInterface(process.stdin, process.stdout);
        const nap = setTimeout(() => {{}}, {wait});
        const ask = () => lines.question('? ', () => {{ clearTimeout(nap); lines.close() }});
        setTimeout(ask, 5)"""
    with screen_of(write(tmp_path, "game.js", program)) as screen:
        _, ended = responses(screen, "1")
    assert getattr(ended.rolls.unenumerated, "source", None) == source


@pytest.mark.parametrize(("source", "only_a_status"), [("process.exit(1)", True), ("x.y", False)])
def test_an_exit_on_purpose_is_told_from_an_uncaught_error(tmp_path, source, only_a_status):
    need_program("node")
    with screen_of(write(tmp_path, "game.js", source)) as screen:
        (ended,) = responses(screen)
    assert (ended.state, ended.only_a_status) == ("crashed", only_a_status)


def test_java_that_asks_its_calendar_has_an_unseen_source(tmp_path):
    need_program("javac")
    main = "class G { public static void main(String[] w) { java.util.Calendar.getInstance(); } }"
    with screen_of(write(tmp_path, "G.java", main)) as screen:
        assert screen.launch.unseen_source == "Java's Calendar.getInstance"


def test_java_is_seen_to_use_its_generator_and_not_merely_to_make_one(tmp_path):
    need_program("javac")
    write(
        tmp_path,
        "src/app/Dice.java",
        "package app; class Dice { java.util.Random r = new java.util.Random(); }",
    )
    write(tmp_path, "src/app/Unused.java", "this does not compile")
    main = """package app;
public class Main {
    public static void main(String[] words) throws Exception {
        Dice dice = new Dice();
        Thread.sleep(100000);
        System.in.read();
        System.out.print(dice.r.nextInt(1));
    }
}"""
    write(tmp_path, "src/app/Start.java", main)
    with screen_of(tmp_path) as screen:
        started, ended = responses(screen, "1")
    assert started.rolls.unenumerated is None
    assert (ended.text, ended.rolls.unenumerated.source) == ("0", "Java's Random")


@pytest.mark.parametrize(("name", "tool"), [("game.c", "cc"), ("Game.java", "javac")])
def test_a_compile_error_and_a_missing_compiler_are_named(tmp_path, monkeypatch, name, tool):
    need_program(tool)
    path = write(tmp_path, name, "void main( oops")
    with pytest.raises(BadInput, match=f"does not compile:(?s:.*){name}:1"):
        ttt.verify(path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInput, match=f"needs {tool}, which is not on PATH"):
        ttt.verify(path)


REMEMBERS = """\
from ttt import engine
seen = []

def move(board, player):
    global seen
    if {is_new_game}:
        seen = []
    seen.append(board)
    best = engine.score(board)
    cells = [c for c in engine.free_cells(board) if -engine.score(engine.play(board, c)) == best]
    return cells[-1] if len(seen) > 2 and seen[1][1] == "O" else cells[0]
"""


def test_a_function_that_remembers_only_this_game_is_proved(tmp_path):
    path = write(tmp_path, "mine.py", REMEMBERS.format(is_new_game="board.count('.') > 7"))
    assert ttt.verify(path, side="X", function=True, **WALK).verdict == "inconclusive"
    side = ttt.verify(path, side="X", **WALK).sides["X"]
    assert (side.verdict, side.through, side.lines.loss) == ("proved", "function", 0)
    path = write(tmp_path, "mine.py", REMEMBERS.format(is_new_game="False"))
    assert ttt.verify(path, side="X", **WALK).verdict == "inconclusive"
