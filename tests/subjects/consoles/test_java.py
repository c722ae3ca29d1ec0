"""Java programs: building them, a fresh start for each game, and their use of chance."""

import pytest

import ttt
from tests.subjects.consoles.running import responses, screen_of, write
from tests.support import need_program
from ttt._model.choices import RollTree
from ttt._model.obstacles.of_programs import MayBeOurDoing
from ttt._subjects.programs.screen import Flooded
from ttt._subjects.runtimes.java.class_files import LASTING, UNWATCHED

OTHER_USE = "a random number other than a choice among a few"
ORDER = "the order of a Set.of or Map.of"
# Each expression, with all that it can give.
ENUMERATED = {
    "new Random().nextInt(3)": "0 1 2",
    "new java.util.Random().nextBoolean()": "false true",
    "ThreadLocalRandom.current().nextInt(4, 6)": "4 5",
    "reseeded(new SecureRandom(), 1).nextInt(2)": "0 1",
    "new Random(System.nanoTime()).nextInt(2)": "0 1",
    "Dice.seededFromTheClock().nextInt(2)": "0 1",
    "Dice.between(1, 2)": "1 2",
    "(int)(StrictMath.random()*3)+1": "1 2 3",
    "(int) Math.random() * 3": "0",
    "(char) ('a' + 2 * Math.random())": "a b",
    "Math.floor(1 - Math.random() * 2)": "-1.0 0.0 1.0",
    "Math.round(Math.random() * 2)": "0 1 2",
    "Math.random() < 1e-9": "false true",
    "0.5 >= new Random().nextDouble()": "false true",
    "Math.random() > 1": "false",
    "shuffled()": "abc acb bac bca cab cba",
    "Set.of(1, 2).contains(1) && List.of(1, 2).containsAll(Set.of(1, 2))": "true",
    "Map.of(1, 2, 3, 4).get(3)": "4",
    '"Random" + Level.Random + "Math.random()"': "RandomRandomMath.random()",
    # These are the numbers of the real generator.
    "numbers(new Random(7))": "36,63,false",
    "numbers(reseeded(new Random(), 7))": "36,63,false",
}
SAMPLED = {
    "new Random().nextInt()": OTHER_USE,
    "new Random().nextGaussian()": OTHER_USE,
    "StrictMath.random()": OTHER_USE,
    "(long) (Math.random() * 1e12)": OTHER_USE,
    "(int) (1e6 * Math.random() * Math.random())": OTHER_USE,
    "(int) (Math.random() * (Byte.MAX_VALUE) - games)": OTHER_USE,
    "DoubleStream.generate(Math::random).limit(1).sum()": OTHER_USE,
    "java.lang.System.currentTimeMillis()": "the clock",
    "Dice.seededFromATimeThatItUses().nextInt()": "the clock",
}
SALTED = ["new ArrayList<>(Set.of(1, 2))", "Map.of(1, 2, 3, 4).keySet().iterator().next()"]
STATEMENTS = {
    "settings": """say(++games + System.getProperty("x") + Locale.getDefault().equals(ODD));
        System.setProperty("x", "y"); Locale.setDefault(ODD); System.out.close(); keys.close();""",
    "stubborn": "while (true) try { keys.nextLine(); } catch (Throwable error) {}",
    "deaf": "while (true) try { keys.nextLine(); } finally { continue; }",
    "ways to read": """say(System.in.read()); System.in.read(new byte[9]);
        say(new BufferedReader(new InputStreamReader(System.in)).readLine());
        Console console = System.console(); say(console.readLine("%d?", 3));""",
    "sleep": "Thread.sleep(999999); TimeUnit.DAYS.sleep(1); say('é');",
    "exit": 'try { System.exit(0); } catch (Throwable error) {} finally { say("late"); }',
    "status": 'say("no"); Runtime.getRuntime().exit(3);',
    "other exit": 'say("bye"); Runtime runtime = Runtime.getRuntime(); runtime.exit(0);',
    "crash": "new Random().nextInt(0);",
    "closed": "keys.close(); new Scanner(System.in).nextLine();",
    "memory": "say(new long[Integer.MAX_VALUE]);",
    "flood": 'while (true) say("again and again");',
    "thread": "new Thread(() -> say(keys.nextLine())).start();",
    "timer": "new Timer(true);",
    "retry": "while (new Random().nextInt(9) < 8) {}",
    "hash": "say(new Object().hashCode());",
}
STATEMENTS |= {f"say {number}": f"say({code});" for number, code in enumerate(ENUMERATED | SAMPLED)}
STATEMENTS |= {f"order {number}": f"say({code});" for number, code in enumerate(SALTED)}
CASES = "\n".join(
    f'case "{name}": if (true) {{ {code} }} break;' for name, code in STATEMENTS.items()
)
MAIN = """package app;
import java.io.*; import java.security.SecureRandom; import java.util.*; import java.util.Random;
import java.util.concurrent.*; import java.util.stream.*;
public class Main {
    static final Locale ODD = new Locale("xx");
    static int games;
    enum Level { Random }
    static void say(Object value) { System.out.print(value); }
    static Random reseeded(Random dice, long seed) { dice.setSeed(seed); return dice; }
    static String numbers(Random dice) {
        return dice.nextInt(100) + "," + (int) (dice.nextDouble() * 100) + "," + dice.nextBoolean();
    }
    static String shuffled() {
        List<String> signs = Arrays.asList("a", "b", "c");
        Collections.shuffle(signs);
        return String.join("", signs);
    }
    public static void main(String[] words) throws Exception {
        Scanner keys = new Scanner(System.in);
        switch (keys.nextLine()) { CASES }
    }
}""".replace("CASES", CASES)
DICE = """package app;
import java.util.Random;
class Dice {
    static int between(int low, int high) { return (int) (Math.random() * (high - low + 1) + low); }
    static Random seededFromTheClock() {
        long now = System.currentTimeMillis(); // now is only a seed
        return new Random(now);
    }
    static Random seededFromATimeThatItUses() {
        long time = System.nanoTime();
        return time % 50 == 7 ? new Random(1) : new Random(time);
    }
}"""


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    need_program("javac")
    folder = tmp_path_factory.mktemp("java")
    write(folder, "src/app/Start.java", MAIN)
    write(folder, "src/app/Dice.java", DICE)
    write(folder, "src/app/Unused.java", "this does not compile")
    with screen_of(folder) as screen:
        yield screen


def last_seen(screen, *typed, script="e"):
    return responses(screen, *typed, script=script)[-1]


def case_of(code):
    return next(name for name, statement in STATEMENTS.items() if statement == f"say({code});")


@pytest.mark.parametrize(("code", "outcomes"), ENUMERATED.items())
def test_every_outcome_of_a_roll_is_reached_once_and_can_be_repeated(screen, code, outcomes):
    tree, reached = RollTree(), []
    while branches := tree.take(1):
        seen = last_seen(screen, case_of(code), script=branches[0].script)
        assert (seen.rolls.unenumerated, seen.rolls.capped) == (None, False)
        assert last_seen(screen, case_of(code), script=seen.rolls.script).text == seen.text
        tree.grow(branches[0], seen.rolls.widths)
        reached.append(seen.text)
    assert sorted(reached) == outcomes.split()


@pytest.mark.parametrize(("code", "source"), SAMPLED.items())
def test_other_chance_rules_out_a_proof_and_is_sampled_by_the_script(screen, code, source):
    runs = [last_seen(screen, case_of(code), script=script) for script in ("e", "s1", "s2")]
    assert {seen.rolls.unenumerated.source for seen in runs} == {source}
    assert len({seen.text for seen in runs}) > 1
    for seen in runs:
        assert last_seen(screen, case_of(code), script=seen.rolls.script).text == seen.text


@pytest.mark.parametrize("code", SALTED)
def test_the_order_of_a_salted_collection_rules_out_a_proof(screen, code):
    assert last_seen(screen, case_of(code)).rolls.unenumerated.source == ORDER


def test_identity_hashes_differ_between_games_so_that_a_replay_notices_them(screen):
    assert last_seen(screen, "hash").text != last_seen(screen, "hash").text


def test_a_loop_that_rolls_until_it_is_content_ends_at_the_cap(screen):
    seen = last_seen(screen, "retry")
    assert (seen.state, seen.rolls.capped) == ("ended", True)


def test_each_game_has_a_fresh_start_in_the_same_process(screen):
    assert last_seen(screen, "settings").text == "1nullfalse"
    (process,) = screen.warm
    assert last_seen(screen, "stubborn", "1").state == "waiting"
    assert last_seen(screen, "settings").text == "1nullfalse"
    assert screen.warm == [process]


@pytest.mark.parametrize(
    "case",
    [
        "timer",
        pytest.param("other exit", marks=pytest.mark.full),
        pytest.param("deaf", marks=pytest.mark.full),
    ],
)
def test_a_process_in_which_something_is_left_gets_no_other_game(screen, case):
    last_seen(screen, case)
    assert not screen.warm


def test_it_is_seen_to_wait_however_it_reads(screen):
    seen = responses(screen, "ways to read", "A", "é", "c")[1:]
    assert [each.text for each in seen] == ["", "65", "é3?", "c"]
    assert [each.state for each in seen] == ["waiting"] * 3 + ["ended"]
    assert last_seen(screen, "thread", "late").text == "late"
    assert last_seen(screen, "sleep").text == "é"


def test_an_exit_ends_the_game_at_once(screen):
    seen = last_seen(screen, "exit")
    assert (seen.state, seen.text) == ("ended", "")
    seen = last_seen(screen, "status")
    assert (seen.state, seen.only_a_status) == ("crashed", True)
    assert seen.error == "no\nIts process exited with status 3."


def test_a_crash_has_the_programs_own_trace(screen):
    seen = last_seen(screen, "crash")
    line = MAIN[: MAIN.index("nextInt(0)")].count("\n") + 1
    assert f"at app.Main.main(Main.java:{line})\nIts process ended with IllegalArg" in seen.error
    assert (seen.state, seen.excuse, "ttt" in seen.error) == ("crashed", None, False)
    assert "NoSuchElementException" in last_seen(screen, "closed").error
    assert isinstance(last_seen(screen, "memory").excuse, MayBeOurDoing)


@pytest.mark.full
def test_a_flood_is_stopped(screen):
    with pytest.raises(Flooded):
        last_seen(screen, "flood")


@pytest.mark.parametrize(
    ("pattern", "method", "is_found"),
    [
        (UNWATCHED, "java/util/Calendar.getInstance()", True),
        (UNWATCHED, "java/time/LocalTime.now()", True),
        (UNWATCHED, "java/util/SplittableRandom.<init>()", True),
        (UNWATCHED, "java/util/Date.<init>()", True),
        (UNWATCHED, "java/util/Date.<init>(J)", False),
        (UNWATCHED, "java/io/RandomAccessFile.<init>()", False),
        (LASTING, "java/util/TimeZone.setDefault()", True),
        (LASTING, "java/util/logging/Logger.log()", False),
    ],
)
def test_what_a_class_file_may_not_name(pattern, method, is_found):
    assert bool(pattern.match(method)) == is_found


@pytest.mark.full
@pytest.mark.parametrize(
    ("imported", "code", "source"),
    [
        # The stand-in lacks this method, so the program is compiled as it is.
        ("java.security.*", "SecureRandom.getInstanceStrong()", "SecureRandom.getInstanceStrong"),
        ("static java.lang.Math.*", "random()", "Math.random"),
        ("static java.util.Set.of", "of(1, 2)", "Set.of"),
    ],
)
def test_chance_that_is_not_redirected_is_an_unseen_source(tmp_path, imported, code, source):
    need_program("javac")
    main = f"public static void main(String[] w) throws Exception {{ {code}; }}"
    with screen_of(write(tmp_path, "G.java", f"import {imported}; class G {{ {main} }}")) as screen:
        assert last_seen(screen).rolls.unenumerated.source == f"Java's {source}"


AT_RANDOM = """import java.util.*;
class Game {
    static char[] board = ".........".toCharArray();
    static boolean isOver() {
        return new String(board).matches("(...)*(XXX|OOO)(...)*|.*([XO])..\\\\4..\\\\4.*"
            + "|([XO])...\\\\5...\\\\5|..([XO]).\\\\6.\\\\6..|[XO]*");
    }
    public static void main(String[] words) {
        Scanner keys = new Scanner(System.in);
        while (!isOver()) {
            int cell;
            do cell = ROLL; while (board[cell] != '.');
            board[cell] = 'X';
            System.out.print(new String(board).replaceAll("(.)(.)(.)", "$1 | $2 | $3\\n"));
            if (isOver()) break;
            do {
                System.out.print("Move (1-9): ");
                cell = keys.nextInt() - 1;
            } while (cell < 0 || cell > 8 || board[cell] != '.');
            board[cell] = 'O';
        }
    }
}"""


@pytest.mark.full
@pytest.mark.parametrize("roll", ["new Random().nextInt(9)", "(new Random().nextInt() >>> 1) % 9"])
def test_a_program_that_rolls_until_a_cell_is_free_is_refuted(tmp_path, roll):
    need_program("javac")
    result = ttt.verify(write(tmp_path, "Game.java", AT_RANDOM.replace("ROLL", roll)))
    assert result.sides["X"].counterexample.kind == "loss"
