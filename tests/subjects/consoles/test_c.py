"""C and C++ programs: building them, their console, their forks and their use of chance."""

import subprocess
import sys

import pytest

import ttt
from tests.subjects.consoles.running import WALK, responses, screen_of, write
from tests.support import SAMPLES, need_program, run_here
from ttt._model.errors import BadInput, GaveUp
from ttt._model.obstacles.of_programs import NotWatched
from ttt._subjects.consoles.terminal import TerminalScreen
from ttt._subjects.programs.screen import Flooded, Rolls
from ttt._subjects.runtimes.c.rewriting import rewritten

IN_C = SAMPLES / "playing" / "asks_in_many_ways.c"
IN_CPP = SAMPLES / "playing" / "rolls_in_many_ways.cpp"
HEADERS = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\n"


@pytest.fixture(scope="module")
def in_c():
    need_program("cc")
    with screen_of(IN_C) as screen:
        yield screen


@pytest.fixture(scope="module")
def in_cpp():
    need_program("c++")
    with screen_of(IN_CPP) as screen:
        yield screen


def last(screen, *typed, script="e"):
    return responses(screen, *typed, script=script)[-1]


def source_in(seen):
    return seen.rolls.unenumerated and seen.rolls.unenumerated.source


def printed_with_no_host(compiler, source, typed, folder):
    subprocess.run([compiler, "-w", source, "-o", folder / "real"], check=True)
    return subprocess.run([folder / "real"], input=typed, capture_output=True, text=True).stdout


def test_each_way_to_read_waits_and_each_way_to_print_is_seen(in_c):
    seen = responses(in_c, "1", "a line", "2", "another", "3", "9")
    texts = ['1 "arguments"\t\xe9', "", "a line\n", "", "another\nerror", "", "bye"]
    assert [each.text for each in seen] == texts
    assert [each.state for each in seen] == ["waiting"] * 6 + ["ended"]
    assert {each.rolls for each in seen} == {Rolls()}


def test_a_crash_a_flood_and_a_hang_are_told_apart(in_c, monkeypatch):
    assert last(in_c, "4").error == "last words\nIts process was stopped by signal 11."
    assert last(in_c, "5").error == "Its process was stopped by signal 6."
    assert last(in_c, "6", "1").state == "crashed"
    with pytest.raises(Flooded):
        responses(in_c, "7")
    with in_c.start("e") as session:
        monkeypatch.setattr(in_c, "arguments", in_c.arguments._replace(timeout=0.05))
        with pytest.raises(GaveUp, match="raise --timeout"):
            session.act("8", "e")


@pytest.mark.parametrize("seeding", ["10", "11", "12", "13"])
def test_a_seed_from_the_clock_is_harmless_and_frees_rand(in_c, seeding):
    _, seeded, rolled = responses(in_c, seeding, "21", script="e4")
    assert (seeded.rolls, rolled.text, rolled.rolls) == (Rolls(), "5", Rolls((9,), "4"))


@pytest.mark.parametrize(
    ("typed", "script", "text", "widths"),
    [("20", "e3", "5", (4,)), ("22", "e1,3", "7", (3, 4)), ("23", "4", "4 4", ())],
)
def test_a_remainder_is_a_roll(in_c, typed, script, text, widths):
    seen = last(in_c, "10", typed, script=script)
    assert (seen.text, seen.rolls) == (text, Rolls(widths, script.removeprefix("e")))


def test_a_loop_that_rolls_until_it_is_content_ends_and_is_capped(in_c):
    rolls = last(in_c, "10", "24").rolls
    assert (rolls.capped, rolls.script[-1]) == (True, "8")
    assert last(in_c, "10", "24", script=rolls.script).rolls == Rolls((), rolls.script)


def test_rand_with_a_constant_seed_or_none_gives_its_real_numbers(in_c, tmp_path):
    typed = ["21", "30", "14", "20", "22", "30", "10", "14", "21", "31"]
    seen = responses(in_c, *typed, script="s5")
    real = printed_with_no_host("cc", IN_C, "\n".join([*typed, ""]), tmp_path)
    assert ("".join(each.text for each in seen), {each.rolls for each in seen}) == (real, {Rolls()})


@pytest.mark.parametrize(
    ("typed", "source"),
    [
        *((typed, "C's rand") for typed in ("30", "31", "32")),
        *((typed, "the clock") for typed in ("15", "33", "34")),
        ("35", "its process id"),
        ("36", "another process"),
    ],
)
def test_any_other_use_rules_out_a_proof(in_c, typed, source):
    assert source_in(last(in_c, "10", typed)) == source


@pytest.mark.parametrize("typed", ["30", "33"])
def test_such_a_use_is_sampled_by_the_script(in_c, typed):
    one, other = (last(in_c, "10", typed, script=script) for script in ("s1", "s2"))
    assert last(in_c, "10", typed, script=one.rolls.script).text == one.text != other.text


def assert_that_forks_have_files_of_their_own(screen):
    with screen.start("e") as session:
        assert session.act("40", "e").text == "1"
        with session.fork() as fork, fork.fork() as second:
            texts = [each.act("40", "e").text for each in (fork, fork, second, session)]
        assert texts == ["2", "3", "2", "2"]
        session.act("41", "e")
        assert session.fork() is None  # it would share the open file
    assert not IN_C.with_name("log").exists()


def test_a_fork_has_files_of_its_own(in_c):
    assert_that_forks_have_files_of_their_own(in_c)


@pytest.mark.usefixtures("copies")
def test_so_it_has_in_a_copy_unless_it_may_have_kept_a_full_path(tmp_path):
    need_program("cc")
    with screen_of(write(tmp_path, "one/game.c", IN_C.read_text())) as screen:
        assert_that_forks_have_files_of_their_own(screen)
    source = HEADERS + 'int main(void) { getenv("HOME"); getchar(); }'
    with screen_of(write(tmp_path, "two/game.c", source)) as screen, screen.start("e") as session:
        assert session.fork() is None


@pytest.mark.full
def test_cpp_waits_sleeps_and_crashes(in_cpp):
    *_, line, slept, crashed = responses(in_cpp, "1", "a line", "2", "3")
    assert (line.text, slept.rolls) == ('a line\n# rand() % 3 "\n', Rolls())
    assert (crashed.state, "out_of_range" in crashed.error) == ("crashed", True)


@pytest.mark.full
@pytest.mark.parametrize("typed", range(10, 18))
def test_a_uniform_number_is_a_roll(in_cpp, typed):
    started, seen = responses(in_cpp, str(typed), script="e4")
    assert (started.rolls, seen.text, seen.rolls) == (Rolls(), "5", Rolls((6,), "4"))


@pytest.mark.full
@pytest.mark.parametrize("typed", ["20", "21", "22"])
def test_a_shuffle_gives_every_order(in_cpp, typed):
    one, other = last(in_cpp, typed).rolls.widths
    scripts = [f"e{first},{second}" for first in range(one) for second in range(other)]
    assert len({last(in_cpp, typed, script=each).text for each in scripts}) == len(scripts) == 6


@pytest.mark.full
def test_an_engine_with_a_constant_seed_or_none_gives_its_real_numbers(in_cpp, tmp_path):
    seen = last(in_cpp, "30")
    assert (seen.text, seen.rolls) == (
        printed_with_no_host("c++", IN_CPP, "30\n", tmp_path),
        Rolls(),
    )


@pytest.mark.full
def test_any_other_use_in_cpp_rules_out_a_proof(in_cpp):
    sources = [source_in(seen) for seen in responses(in_cpp, "40", "41", "42")[1:]]
    assert sources == ["a generator's raw numbers", "std::random_device", "the clock"]


def as_preprocessed(code):
    return f'# 1 "game.cpp"\n{code}\n'


def test_cpp_is_rewritten_where_no_compiler_is_needed_to_see_it():
    (text,) = rewritten([as_preprocessed(IN_CPP.read_text() + "namespace __gnu_cxx {}")]).texts
    names = ("as_a_seed", "ttt_host_use", "Uniform<", "shuffle_with", "ttt_host_rand_below")
    assert [text.count(name) for name in names] == [5, 1, 2, 3, 3]


@pytest.mark.parametrize(
    ("code", "is_a_seed"),
    [
        ("void f() { timeval now; gettimeofday(&now, 0); srand(now.tv_usec); }", True),
        ("void f() { long t; t = time(0); srand(t); } void g() { int t = 1; }", True),
        ("long t = time(0); void f() { srand(t); }", True),
        ("using Rng = std::mt19937; Rng rng(time(0));", True),
        ("void f() { srand(start = time(0)); }", False),
        ("void f() { long t = time(0), u = t; srand(u); }", False),
        ("void f() { long t = time(0); if (easy) t = 1; srand(t); }", False),
        ("void f() { long t; for (;;) { play(t); t = time(0); srand(t); } }", False),
        ("void f() { if (time(0) % 2) seed = 1; srand(seed); }", False),
        ("void f() { *seed = time(0); srand(*seed); }", False),
        ("struct A { long t; A() { t = time(0); srand(t); } }; int f(A a) { return a.t; }", False),
        ("struct A { int time; A() : time(0) {} }; int f() { return easy and time(0); }", False),
        ("struct A { int time() { return 1; } }; int f() { return time(0); }", False),
    ],
)
def test_a_reading_is_a_seed_only_if_it_goes_nowhere_else(code, is_a_seed):
    (text,) = rewritten([as_preprocessed(code)]).texts
    assert ("read_a_seed" in text, "ttt_host_time" in text) == (is_a_seed, not is_a_seed)


def test_another_file_may_use_a_global_seed():
    files = ["long t = time(0); void f() { srand(t); }", "extern long t;"]
    assert "ttt_host_time" in rewritten([*map(as_preprocessed, files)]).texts[0]


@pytest.mark.parametrize(
    ("code", "source"),
    [
        ('FILE *f = fopen("/dev/urandom", "r");', "/dev/urandom"),
        ("auto read = clock;", "the clock"),
        ("auto t = watch.now();", "the clock"),
        ("using std::time; int i, times; long clock = times + clock;", ""),
    ],
)
def test_a_source_that_the_host_cannot_see_is_found_in_the_text(code, source):
    assert rewritten([as_preprocessed(code)]).unseen_source == source


def test_old_c_in_many_files_reads_single_keys_and_has_a_thread(tmp_path):
    need_program("cc")
    write(tmp_path, "include/ask.h", "int asked;")  # which only -fcommon allows in two files
    ask = """#include <termios.h>
        #include "ask.h"
        ask() {
            struct termios settings;
            if (tcgetattr(0, &settings)) abort();
            settings.c_lflag &= ~ICANON;
            tcsetattr(0, TCSANOW, &settings);
            return getchar();
        }"""
    main = """#include <pthread.h>
        #include "ask.h"
        void *roll(void *unused) { printf("%d", rand() % 2 < 2); }
        main() {
            pthread_t other;
            for (srand(time(0)); putchar(ask()); pthread_join(other, 0))
                pthread_create(&other, 0, roll, 0);
        }"""
    write(tmp_path, "ask.c", HEADERS + ask)
    write(tmp_path, "main.c", HEADERS + main)
    with screen_of(tmp_path) as screen, screen.start("e") as session:
        seen = session.act("a", "e")
        assert (seen.text, source_in(seen)) == ("a1", "random numbers in a thread")
        assert session.fork() is None


def test_code_that_cannot_be_rewritten_is_played_but_never_proved(tmp_path):
    need_program("cc")
    source = HEADERS + "int n = 3, *p = &n; int main() { getchar(); rand() % (int) *p; }"
    with screen_of(write(tmp_path, "game.c", source)) as screen:
        assert "hides its random numbers" in source_in(last(screen, "1"))


@pytest.mark.skipif(sys.platform != "linux", reason="the terminal needs Linux")
def test_what_the_host_would_miss_is_played_in_a_terminal_and_watched_by_the_shim(tmp_path):
    need_program("cc")
    main = """int main(void) {
        FILE *keys = fopen("/dev/tty", "r");
        for (int n; fscanf(keys, "%d", &n);) switch (n) {
            case 1: srand(time(0) ^ getpid()); break;
            case 2: printf("%d", time(0) > 0); srand(time(0)); break;
            case 3: rand(); break;
            case 4: abort();
            case 5: for (;;) puts("flood flood flood flood flood flood flood flood flood flood");
            case 6: for (volatile int spin = 1; spin;) {}
        }
    }"""
    with screen_of(write(tmp_path, "game.c", HEADERS + main)) as screen:
        assert isinstance(screen, TerminalScreen)
        *seen, crashed, after = responses(screen, "1", "2", "3", "4", "1")
        assert [*map(source_in, seen)] == [None, None, "the clock", "C's rand"]
        assert (crashed.state, after.state) == ("crashed", "crashed")
        with pytest.raises(Flooded):
            responses(screen, "5")
        with screen.start("e") as session, pytest.raises(GaveUp, match="raise --timeout"):  # noqa: PT012
            arguments, screen.arguments = screen.arguments, screen.arguments._replace(timeout=0.05)
            session.act("6", "e")
        screen.arguments = arguments
        (screen.workshop / "ttt-shim.so").unlink()
        assert last(screen).rolls.unenumerated == NotWatched()


def test_c_is_refuted_at_its_random_level_and_proved_where_it_only_seeds(tmp_path):
    need_program("cc")
    result = ttt.verify(SAMPLES / "programs" / "levels.c", **WALK)
    easy, hard = (choice.sides["X"] for choice in result.settings)
    assert (easy.verdict, easy.lines, hard.verdict) == ("refuted", None, "proved")
    assert hard.lines[:3] == (99, 2, 0)
    found = easy.counterexample
    line = [
        "--side=X",
        f"--moves={','.join(map(str, found.moves))}",
        f"--draws={'/'.join(found.draws)}",
    ]
    assert run_here("replay", SAMPLES / "programs" / "levels.c", "--menu=1", *line).returncode == 1
    assert (
        "leaves the line"
        in run_here("replay", SAMPLES / "programs" / "levels.c", "--menu=2", *line).stdout
    )


@pytest.mark.full
@pytest.mark.parametrize(
    ("opening", "verdict"), [("2 * (rand() % 5)", "proved"), ("rand() & 8", "inconclusive")]
)
def test_a_random_opening_is_proved_only_if_enumerated(tmp_path, monkeypatch, opening, verdict):
    need_program("cc")
    monkeypatch.setattr("ttt._verifying.by_games._LONG_HUNT", 5)
    source = (SAMPLES / "programs" / "levels.c").read_text()
    source = source.replace("&cell);\n        }", f"&cell); if (!turn) cell = {opening}; }}")
    result = ttt.verify(write(tmp_path, "game.c", source), menu=["2"], **WALK)
    assert result.verdict == verdict
    assert verdict == "proved" or "C's rand" in result.sides["X"].reason


@pytest.mark.parametrize(("name", "tool"), [("game.c", "cc"), ("Game.java", "javac")])
def test_a_compile_error_and_a_missing_compiler_are_named(tmp_path, monkeypatch, name, tool):
    need_program(tool)
    path = write(tmp_path, name, "void main( oops")
    with pytest.raises(BadInput, match=f"does not compile:(?s:.*){name}:1"):
        ttt.verify(path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInput, match=f"needs {tool}, which is not on PATH"):
        ttt.verify(path)
