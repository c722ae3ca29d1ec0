"""Console programs for node: their keyboards, rolls, clocks and timers, and a warm process."""

# ruff: noqa: E501  (each row of JavaScript is easier to read on one line)

from contextlib import contextmanager

import pytest

import ttt
from tests.program_driver import counts
from tests.program_writer import COUNTS
from tests.subjects.consoles.running import WALK, responses, screen_of, write
from tests.support import ROOT, SAMPLES, need, need_program
from ttt._model.obstacles.of_programs import MayBeOurDoing
from ttt._subjects.programs.screen import Flooded

CLOCK = "the clock"
TOP = """
    const fs = require("fs"), readline = require("readline"), { stdin, stdout } = process;
    const line = (fd = 0, room = Buffer.alloc(999)) => room.toString("utf8", 0, fs.readSync(fd, room)).trim();
    const say = (text) => console.log("got " + text.toString().trim());
    const lines = () => readline.createInterface(stdin, stdout);
    const sleep = (delay) => new Promise((done) => setTimeout(done, delay));
"""


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    """Its program runs the first line that is typed, so one process serves many cases."""
    need_program("node")
    folder = tmp_path_factory.mktemp("node")
    write(folder, "counter.js", "let count = 0; module.exports = () => ++count;")
    write(folder, "counter.mjs", "let count = 0; export default () => ++count;")
    with screen_of(write(folder, "game.js", TOP + "eval(line());")) as screen:
        yield screen


def run(screen, code, *typed):
    return responses(screen, code, *typed)[1:]


@contextmanager
def in_one_process(screen):
    responses(screen)
    (process,) = screen.warm
    yield
    assert screen.warm == [process]


READERS = [
    "const l = lines(); l.question('? ', (typed) => { say(typed); l.close(); })",
    "const l = require('readline/promises').createInterface(stdin, stdout); l.question('? ').then(say).then(() => l.close())",
    "(async () => { const l = lines(); for await (const typed of l) { say(typed); l.close(); } })()",
    "readline.createInterface({ input: stdin }).on('line', (typed) => { say(typed); process.exit(); })",
    "stdin.on('data', (typed) => { say(typed); stdin.pause(); })",
    "stdin.once('readable', () => { say(stdin.read()); stdin.destroy(); })",
    "(async () => { for await (const typed of stdin) return say(typed); })()",
    "fs.createReadStream('/dev/stdin').on('data', (typed) => { say(typed); stdin.unref(); })",
    "fs.read(0, Buffer.alloc(9), 0, 9, null, (_, size, room) => say(room.subarray(0, size)))",
    "fs.writeSync(fs.openSync('/dev/tty', 'w'), 'got ' + line(fs.openSync('/dev/tty', 'rs')) + '\\n')",
    "let all = ''; stdin.setRawMode(true).on('data', (key) => key == '\\r' ? (say(all), stdin.pause()) : (all += key))",
    "readline.emitKeypressEvents(stdin); stdin.setRawMode(true).on('keypress', (key) => key === '2' && (say('b2'), stdin.pause()))",
]  # fmt: skip


@pytest.mark.parametrize("code", READERS)
def test_each_way_to_read_is_seen_to_wait(screen, code):
    with in_one_process(screen):
        waiting, ended = run(screen, code, "b2")
    assert (waiting.state, ended.state, ended.text) == ("waiting", "ended", "got b2\n")


def test_enter_is_not_pressed_after_a_single_key(screen):
    code = "stdin.setRawMode(true); say(line()); stdin.setRawMode(false); say(line())"
    assert [seen.text for seen in run(screen, code, "y", "5")] == ["", "got y\n", "got 5\n"]


def test_a_library_that_ends_its_own_output_leaves_the_terminal_open(screen):
    code = "const { Stream } = require('stream'), its = new Stream(); its.pipe(stdout); its.emit('end'); say(1)"
    assert run(screen, code)[0].text == "got 1\n"


def test_timers_and_files_settle_before_it_waits(screen):
    code = "lines(); fs.promises.readFile('game.js').then(() => sleep(20000)).then(() => say(1))"
    (waiting,) = run(screen, code)
    assert (waiting.state, waiting.text) == ("waiting", "got 1\n")


SOURCES = [
    ("Date.now()", CLOCK),
    ("process.uptime()", CLOCK),
    ("Intl.DateTimeFormat().format()", CLOCK),
    ("setTimeout(say, 900, 1); sleep(0).then(() => sleep(0))", CLOCK),
    ("const left = setInterval(() => clearInterval(left), 900); sleep(0).then(() => sleep(0))", CLOCK),
    ("setTimeout(say, 900, 1); setImmediate(say, 2)", CLOCK),
    ("crypto.getRandomValues(new Uint8Array(1))", "crypto"),
    ("import('node:process').then(({ pid }) => pid % 2)", "its process id"),
    ("require('child_process').execSync('echo')", "another program"),
    ("const nap = setTimeout(say, 25000); lines().question('', () => process.exit())", "a time limit"),
    ("setTimeout(say, 24000, 1); lines().question('', () => process.exit())", None),
    ("const spinner = setInterval(say, 80, 1); sleep(900).then(() => clearInterval(spinner))", None),
    ("sleep(Math.random()); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1e6)", None),
    ("setInterval(say, 9, 1).unref(); require('child_process').execSync('sleep 999')", None),
    ("import('node:process').then(() => require('crypto').createHash('md5'))", None),
]  # fmt: skip


@pytest.mark.parametrize(("code", "source"), SOURCES)
def test_a_source_of_chance_or_time_is_named(screen, code, source):
    with screen.start("e") as session:
        seen = session.act(code, "e")
        seen = session.act("1", "e") if seen.state == "waiting" else seen
    assert (seen.state, getattr(seen.rolls.unenumerated, "source", None)) == ("ended", source)


ENDINGS = [
    ("process.exit(1)", "exited with status 1", True),
    ("process.exitCode = 3", "exited with status 3", True),
    ("x.y", "ReferenceError: x is not defined", False),
    ("sleep(9).then(() => x.y)", "game.js:", False),
    ("setTimeout(say(1), 9)", "must be of type function", False),
    ("sleep(9).then(() => x.y).catch((error) => { console.error(error); process.exit(1); })", "x is not defined", False),
]  # fmt: skip


@pytest.mark.parametrize(("code", "error", "only_a_status"), ENDINGS)
def test_an_exit_on_purpose_is_told_from_an_uncaught_error(screen, code, error, only_a_status):
    with in_one_process(screen):
        (ended,) = run(screen, code)
    assert (ended.state, ended.only_a_status, ended.excuse) == ("crashed", only_a_status, None)
    assert error in ended.error


def test_what_the_terminal_lacks_is_no_fault_of_the_program(screen):
    (ended,) = run(screen, "process.stdin.setNoDelay()")
    assert isinstance(ended.excuse, MayBeOurDoing)


def test_its_handlers_run_and_nothing_counts_after_its_exit(screen):
    code = (
        "process.on('exit', say).on('uncaughtException', () => say('it')).on('beforeExit', () => {"
        "try { process.exit(0); } catch { say('too late'); process.exit(1); } }); x.y"
    )
    (ended,) = run(screen, code)
    assert (ended.state, ended.text) == ("ended", "got it\ngot 0\n")


def test_a_flood_is_stopped(screen):
    with pytest.raises(Flooded):
        run(screen, "for (;;) say('again'.repeat(999))")


@pytest.mark.parametrize(
    "count",
    [
        *(
            f"say({holder}.games = ({holder}.games | 0) + 1)"
            for holder in ("globalThis", "Array.prototype", "Math", "process", "process.env", "fs")
        ),
        "say(Math.abs(1)); Math.abs = () => 2",
        "say(process.on('exit', () => {}).listenerCount('exit') - 1)",
        "say(stdin.on('keypress', say).listenerCount('keypress'))",
        "console.count('got'); console.group()",
        "say(require('./counter.js')())",
        "import('./counter.js').then((module) => say(module.default()))",
        "import('./counter.mjs').then((module) => say(module.default()))",
        "setTimeout(say, 30000, 2); say(1); lines()",
        "try { say(1); line(); } catch { globalThis.say = null; }",
    ],
)
def test_the_next_game_in_a_process_finds_nothing_of_the_last(screen, count):
    with in_one_process(screen):
        texts = [run(screen, count)[0].text.replace(":", "") for _ in range(2)]
    assert texts == ["got 1\n"] * 2


@pytest.mark.parametrize(
    "code",
    [
        "Object.defineProperty(Math, 'games', { value: 1 })",
        "for (;;) try { line(); } catch {}",
        *(
            pytest.param(code, marks=pytest.mark.full)
            for code in (
                "Object.freeze(Math)",
                "process.chdir('..')",
                "require('vm').runInThisContext('let games')",
                "try { require('./counter.mjs'); } catch { Object.freeze(Math); }",
                "fs.watch('.'); process.exit()",
                "AbortSignal.timeout(9999)",
                "process.stdout.constructor.kept = Buffer.alloc(2e8, 1)",
            )
        ),
    ],
)
def test_a_process_that_cannot_be_made_fresh_is_not_used_again(screen, code):
    run(screen, code)
    assert screen.warm == []


def test_node_has_its_rolls_forced_in_a_real_process_too():
    need_program("node")
    with screen_of(SAMPLES / "programs" / "corners.js") as screen:
        with screen.start("e", faithful=True) as session:
            opened, replied = session.act("y", "e3"), session.act("4", "e")
        assert screen.warm == []
    assert (opened.rolls.widths, replied.rolls.widths) == ((4,), ())
    assert "[O][ ][ ]\n[ ][X][ ]\n[ ][ ][O]" in replied.text


def test_a_module_is_rewritten_with_all_that_it_loads_in_every_game(tmp_path):
    """Fails if node drops `require.extensions`, `register` or `runMain`, which the host needs."""
    need_program("node")
    pick = "pick = (items) => items[Math.random() * items.length | 0];"
    write(tmp_path, "pick.cjs", f"exports.{pick}")
    write(tmp_path, "pick.mjs", f"export const {pick}")
    source = """#!/usr/bin/env node
        import { argv, stdin, stdout } from "node:process";
        import { createInterface } from "node:readline/promises";
        import { pathToFileURL } from "node:url";
        import { pick } from "./pick.cjs";
        import * as other from "./pick.mjs";
        await createInterface(stdin, stdout).question("? ");
        const isMain = import.meta.url === pathToFileURL(argv[1]).href;
        console.log(pick("abc"), other.pick("ab"), Math.random() < 0.5, isMain);
        process.exit();"""
    with screen_of(write(tmp_path, "game.mjs", source)) as screen, in_one_process(screen):
        _, ended = responses(screen, "1", script="e2,1,0")
    assert (ended.state, ended.text) == ("ended", "c b true true\n")
    assert (ended.rolls.widths, ended.rolls.unenumerated) == ((3, 2, 2), None)


@pytest.mark.full
@pytest.mark.parametrize(
    ("package", "ask"), [("prompt-sync", "()"), ("readline-sync", ".question")]
)
def test_the_packages_that_read_the_terminal_themselves(tmp_path, package, ask):
    need_program("node")
    installed = ROOT / "tests" / "node_modules" / package
    need(installed.exists(), f"{package} (npm install, in tests/)")
    source = f"const ask = require({str(installed)!r}){ask}; for (;;) console.log('got', ask('? '))"
    with screen_of(write(tmp_path, "game.js", source)) as screen, in_one_process(screen):
        texts = [seen.text for seen in responses(screen, "1 2", "3")]
    assert texts == ["? ", "got 1 2\n? ", "got 3\n? "]


@pytest.mark.full
def test_a_node_program_is_walked_to_the_counts_of_its_engine(tmp_path):
    need_program("node")
    source = (SAMPLES / "programs" / "corners.js").read_text().replace("[0, 2, 6, 8]", "[0]")
    result = ttt.verify(write(tmp_path, "game.js", source), menu=["y"], **WALK)
    assert (result.verdict, counts(result)) == ("refuted", {"X": COUNTS["first-free"]["X"]})
