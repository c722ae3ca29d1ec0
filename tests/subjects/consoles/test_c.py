"""C programs: building them, and seeing their use of chance."""

import shutil

import pytest

import ttt
from tests.subjects.consoles.running import WALK, responses, screen_of, write
from tests.support import SAMPLES, need_program, run_here
from ttt._model.errors import BadInput, GaveUp
from ttt._model.obstacles.of_programs import NotWatched
from ttt._subjects.programs.screen import Flooded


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


def test_a_generator_that_is_used_is_never_proved_on_a_sample(tmp_path, monkeypatch):
    need_program("cc")
    monkeypatch.setattr("ttt._verifying.by_games._LONG_HUNT", 5)
    source = (SAMPLES / "programs" / "levels.c").read_text().replace("sleep(2);", "turn && rand();")
    result = ttt.verify(write(tmp_path, "game.c", source), menu=["2"], **WALK)
    assert result.verdict == "inconclusive"
    assert "C's rand" in result.sides["X"].reason


def test_a_shim_that_does_not_say_that_it_loaded_rules_out_a_proof(tmp_path):
    need_program("cc")
    with screen_of(write(tmp_path, "game.c", "int main(void) { return 0; }")) as screen:
        assert responses(screen)[0].rolls.unenumerated is None
        (screen.workshop / "ttt-shim.so").unlink()
        assert responses(screen)[0].rolls.unenumerated == NotWatched()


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


@pytest.mark.parametrize(("name", "tool"), [("game.c", "cc"), ("Game.java", "javac")])
def test_a_compile_error_and_a_missing_compiler_are_named(tmp_path, monkeypatch, name, tool):
    need_program(tool)
    path = write(tmp_path, name, "void main( oops")
    with pytest.raises(BadInput, match=f"does not compile:(?s:.*){name}:1"):
        ttt.verify(path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInput, match=f"needs {tool}, which is not on PATH"):
        ttt.verify(path)
