"""Java programs: building them, and seeing their use of chance."""

import pytest

from tests.subjects.consoles.running import responses, screen_of, write
from tests.support import need_program


@pytest.mark.parametrize(
    ("call", "source"),
    [
        ("java.util.Calendar.getInstance()", "Calendar.getInstance"),
        pytest.param("java.lang.System.nanoTime()", "System.nanoTime", marks=pytest.mark.full),
    ],
)
def test_a_clock_that_cannot_be_redirected_is_an_unseen_source(tmp_path, call, source):
    need_program("javac")
    main = f"class G {{ public static void main(String[] w) {{ {call}; }} }}"
    with screen_of(write(tmp_path, "G.java", main)) as screen:
        assert screen.launch.unseen_source == f"Java's {source}"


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
