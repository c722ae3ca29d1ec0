"""The node host loads a file as people write it, and owns up to what it could not give it."""

# ruff: noqa: E501  (each row of JavaScript is easier to read on one line)

import pytest

from tests.subjects.runtimes.hosts import calling, hosting
from ttt._subjects.runtimes.javascript.rewriting.files import rewrite

HELPER = "export const any = () => Math.floor(Math.random() * 9); export const cell = 4;"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (
            "engine.mjs",
            """
            import { readFile } from "node:fs/promises";
            import "./look.css";
            import { createInterface } from "node:readline";
            import book from "./book.json";
            import { cell } from "./helper";
            await new Promise((done) => setTimeout(done, 60000));
            const [first] = JSON.parse(await readFile(new URL("./book.json", import.meta.url)));
            export const move = () => Math.min(first, cell, book[0]);
            """,
        ),
        ("engine.js", "async function move() { return (await import('./helper.js')).cell; }"),
        ("engine.js", "let ai; import('./helper.js').then((m) => ai = m); const move = () => ai.cell"),
    ],
    ids=["top-level await", "import() in a call", "import() at load"],
)  # fmt: skip
def test_a_module_has_finished_loading_before_it_is_called(tmp_path, name, code):
    (tmp_path / "helper.js").write_text(HELPER)
    (tmp_path / "book.json").write_text("[4]")
    with hosting(tmp_path, code, name) as host:
        reply = host.ask()
    assert (reply.value, reply.source) == (4, "")


def test_an_imported_file_is_rewritten_too(tmp_path):
    (tmp_path / "helper.js").write_text(HELPER)
    code = "import { any } from './helper.js'; export const move = () => any();"
    with hosting(tmp_path, code, "engine.js", describe=True, function="move") as host:
        assert host.loaded.sources == [code, HELPER]
        assert (host.ask("e7").value, host.ask().source) == (7, "")


MOVE = "function bestMove() { return 4; }"


@pytest.mark.parametrize(
    ("name", "code", "function"),
    [
        ("engine.js", f"export default {MOVE}\nawait new Promise(() => {{}});", "bestMove"),
        ("engine.cjs", f"module.exports = {MOVE}", "bestMove"),
        ("engine.js", f"while (prompt('again?') !== 'n') alert('hi');\nconst ai = {MOVE}", "ai"),
        ("engine.js", f"document.addEventListener('DOMContentLoaded', () => {{ {MOVE} }});", "bestMove"),
        ("engine.js", f"window.onload = function () {{ {MOVE} }};", "bestMove"),
        ("engine.js", f"(function () {{ 'use strict'; {MOVE} }})();", "bestMove"),
        (
            "engine.js",
            "class Bot { #cell = 0; at(cell) { this.#cell = cell; return this } go() { return this.#cell } }"
            "\nmodule.exports = new Bot().at(4)",
            "exports.go",
        ),
    ],
)  # fmt: skip
def test_a_function_is_found_wherever_a_file_keeps_it(tmp_path, name, code, function):
    with hosting(tmp_path, code, name, describe=True) as host:
        assert function in [each.name for each in host.loaded.functions]
        assert host.ask(**calling(function)).value == 4


def test_what_the_host_did_to_a_call_is_in_its_reply(tmp_path):
    code = """
        const waits = () => new Promise(() => {});
        const needsPage = () => document.body && fromAnotherScript;
        const needsModule = () => require("not-installed");
        const needsFolder = () => require("fs").appendFileSync("logs/moves.txt", "4");
        const needsTerminal = () => process.stdout.clearLine(0) && 4;
        const readsPage = () => document.getElementById("level").value;
        const needsLevel = () => level;
        function spins() { for (;;); }
        function crashes() {
          const n = 1 +
            2;
          null.cell;
        }
        const setUp = () => { level = 9; };
    """
    with hosting(tmp_path, code, "engine.js", function=None) as host:
        assert host.ask(**calling("waits")).waited
        assert "fromAnotherScript" in host.ask(**calling("needsPage")).lacked
        assert "not-installed" in host.ask(**calling("needsModule")).lacked
        assert "logs/moves.txt" in host.ask(**calling("needsFolder")).lacked
        assert "level" in host.ask(**calling("needsLevel")).lacked
        assert host.ask(**calling("needsTerminal")).value == 4
        assert host.ask(**calling("readsPage")).stand_in_read == "the page"
        assert (
            "its adapter" in host.ask(probe="const move = () => assign(engine, 'waits', 1);").lacked
        )
        assert host.ask(**calling("spins"), limit=0.02).timed_out
        crash = host.ask(**calling("crashes"))
    assert (crash.lacked, crash.waited, crash.timed_out) == ("", False, False)
    assert crash.error.splitlines()[1:] == [crash.error.splitlines()[1]]
    assert "engine.js:13:" in crash.error


def test_a_probe_can_start_from_the_data_as_it_was_loaded(tmp_path):
    code = """
        let calls = 0;
        const list = [1], set = new Set([1]), table = { a: 1 };
        function move() {
          list.push(0); set.add(list.length); table[list.length] = 0;
          return [++calls, list.length, set.size, Object.keys(table).length];
        }
    """
    with hosting(tmp_path, code, "engine.js", describe=True, function="move") as host:
        assert [host.ask(restore=True).value for _ in range(2)] == [[1, 2, 2, 2]] * 2


def test_a_class_is_described_and_built(tmp_path):
    code = "class Bot { constructor() { this.me = 'O'; } go(b, {n} = {}, deep = true, ...r) {} }"
    with hosting(tmp_path, code, "engine.js", describe=True) as host:
        (function,) = host.loaded.functions
        assert host.loaded.data == {"Bot.me": "O"}
    assert (function.name, function.open, function.needs_instance) == ("Bot.go", True, True)
    parameters = [(each.optional, each.takes) for each in function.parameters]
    assert parameters == [(False, ""), (True, ""), (True, "flag")]


@pytest.mark.parametrize("start", ["", "export "])
def test_an_edited_text_is_loaded_in_the_same_process(tmp_path, start):
    code = start + "const move = (board, side, game) => [side, game.k + 1];"
    with hosting(tmp_path, code, "engine.js") as host:
        assert host.ask(limit=9).value == ["O", 4]
        assert not host.reload(rewrite(code.replace("+", "-"), "main").code).error
        assert host.ask(limit=9).value == ["O", 2]


def test_a_problem_in_an_imported_file_names_that_file(tmp_path):
    (tmp_path / "board.js").write_text("module.exports = <div />;")
    refusal = pytest.raises(ValueError, match=r"in board\.js, it is written in JSX")
    with refusal, hosting(tmp_path, "require('./board');", "engine.js"):
        pass
