"""The node host loads a file as people write it, and owns up to what it could not give it."""

# ruff: noqa: E501  (each row of JavaScript is easier to read on one line)

import pytest

from tests.javascript_host import hosting, steering
from ttt._subjects.runtimes import protocol
from ttt._subjects.runtimes.javascript.rewriting.files import rewrite, save_rewritten

HELPER = "let calls = 0; export const count = () => ++calls; export const cell = 4;"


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
        assert not host.loaded.error
        replies = host.play()
    assert (steering(replies), {reply.value for reply in replies}) == (set(), {4})


def test_an_imported_file_is_watched_too(tmp_path):
    (tmp_path / "helper.js").write_text(HELPER)
    code = "import { count } from './helper.js'; export const move = () => +(count() > 99);"
    with hosting(tmp_path, code, describe=True) as host:
        assert host.loaded.sources == [code, HELPER]
        assert steering(host.play()) == {"calls"}
        assert host.changes().followed == ["calls"]


def test_what_the_host_did_to_a_call_is_in_its_reply(tmp_path):
    code = """
        const waits = () => new Promise(() => {});
        const needsPage = () => document.body && fromAnotherScript;
        const needsModule = () => require("not-installed");
        const needsFolder = () => require("fs").appendFileSync("logs/moves.txt", "4");
        const needsTerminal = () => process.stdout.clearLine(0) && 4;
        const readsPage = () => document.getElementById("level").value;
        function spins() { for (;;); }
        function crashes() {
          const n = 1 +
            2;
          null.cell;
        }
    """
    with hosting(tmp_path, code) as host:
        assert host.ask(function="waits").waited
        assert "fromAnotherScript" in host.ask(function="needsPage").lacked
        assert "not-installed" in host.ask(function="needsModule").lacked
        assert "logs/moves.txt" in host.ask(function="needsFolder").lacked
        assert host.ask(function="needsTerminal").value == 4
        assert host.ask(function="readsPage").stand_in_read == "the page"
        assert "constant" in host.ask(function="waits", set={"needsPage": 1}).lacked
        assert host.ask(function="spins", limit=0.02).timed_out
        crash = host.ask(function="crashes")
    assert (crash.lacked, crash.waited, crash.timed_out) == ("", False, False)
    assert crash.error.splitlines()[1:] == [crash.error.splitlines()[1]]
    assert "engine.js:12:" in crash.error


def test_changes_tell_a_first_call_from_a_table_and_from_nothing(tmp_path):
    code = """
        let first = true;
        const memo = new Map();
        const pure = () => 4;
        const cached = (board) => memo.set(board, 4).get(board);
        function greets() { first = false; }
    """
    with hosting(tmp_path, code) as host:
        host.ask(function="greets")
        host.ask(function="cached")
        changes = host.changes()
        assert (changes.followed, changes.tables, changes.others) == ([], ["memo"], ["first"])
    with hosting(tmp_path, code) as host:
        host.play("pure")
        changes = host.changes()
        assert changes.followed == changes.tables == changes.others == []


def test_a_returned_time_is_blanked_in_a_variation(tmp_path):
    code = "function move() { const t = Date.now(); return [4, Date.now() - t]; }"
    with hosting(tmp_path, code) as host:
        reply = host.ask()
    (variation,) = reply.variations
    assert (reply.source, variation.source) == ("", "the clock")
    assert variation.outcome.value == [4, {"repr": "<symbol>"}]


def test_temporal_now_is_a_clock(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.javascript_host.NODE_FLAGS", ["--harmony-temporal"])
    code = """
        const move = () => (Temporal.Now.instant().epochMilliseconds % 2 ? 1 : 2);
        const logs = () => console.log(Temporal.Now.instant().epochMilliseconds) ?? 4;
    """
    with hosting(tmp_path, code) as host:
        assert host.ask().source == "the clock"
        assert steering([host.ask(function="logs")]) == set()


def test_a_probe_can_start_from_the_data_as_it_was_loaded(tmp_path):
    code = """
        let calls = 0;
        const list = [1], set = new Set([1]), table = { a: 1 };
        function move() {
          list.push(0); set.add(list.length); table[list.length] = 0;
          return [++calls, list.length, set.size, Object.keys(table).length];
        }
    """
    with hosting(tmp_path, code) as host:
        assert [host.ask(restore=True).value for _ in range(2)] == [[1, 2, 2, 2]] * 2


def test_a_class_is_described_and_built_with_the_given_arguments(tmp_path):
    code = (
        "class Bot { constructor(me) { this.me = me; } go(b, {n} = {}, ...r) { return this.me; } }"
    )
    with hosting(tmp_path, code, describe=True, constructors={"Bot": (["O"], {})}) as host:
        (function,) = host.loaded.functions
        assert (function.name, function.open, function.source[:5]) == ("Bot.go", True, "go(b,")
        assert [each.optional for each in function.parameters] == [False, True]
        assert (host.loaded.data, host.ask(function="Bot.go").value) == ({"Bot.me": "O"}, "O")


@pytest.mark.parametrize("start", ["", "export "])
def test_an_edited_text_is_loaded_in_the_same_process(tmp_path, start):
    code = start + "const move = (board, side, game) => [side, game.k + 1];"
    with hosting(tmp_path, code, function="move", native=True) as host:
        ask = protocol.Ask("O", ["X........"], ["e"], limit=9)
        assert host.request(ask, protocol.decode_reply).value == ["O", 4]
        reload = protocol.Reload(rewrite(code.replace("+", "-"), "main").code)
        assert not host.request(reload, protocol.decode_loaded).error
        assert host.request(ask, protocol.decode_reply).value == ["O", 2]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("const Board = () => <div>{cells}</div>;", "JSX"),
        ("let a = 1;\nfunction (", "syntax error at or after line 2"),
        ("let a = 1;\nif (a) {\n  a++;", "syntax error"),
    ],
)
def test_what_cannot_run_is_named(code, words):
    assert words in rewrite(code, "main").problem


def test_a_problem_in_an_imported_file_names_that_file(tmp_path):
    (tmp_path / "board.js").write_text("module.exports = <div />;")
    with hosting(tmp_path, "require('./board');") as host:
        assert host.loaded.error.startswith("in board.js, it is written in JSX")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_reads_like_a_clean_one(tmp_path, encoding):
    (tmp_path / "engine.js").write_text("// é\r\nMath.random() * 9", encoding, newline="")
    save_rewritten((tmp_path / "engine.js").read_bytes(), "rolls", tmp_path / "saved.json")
    assert '"// é\\r\\n __ttt.operators' in (tmp_path / "saved.json").read_text("utf-8")


AWKWARD = r"""
    "use strict"
    let count = 0 // no semicolon
    let text = "1", big = 1n
    const box = { n: 1, get twice() { return this.n * 2 } }
    count++ // nor here
    const nothingMuch = () => {}
    (function () {})()
    function move() {
      const tag = (parts) => parts.raw[0]
      const found = [text++, text, --box.n, box.n++, box.twice, String(++big), typeof(nothing)]
      outer: for (const a of [1, 2]) for (;;) { if (a > 1) break outer; continue outer }
      do count += 2 ** -1; while (count < 2)
      switch (count + 1) { case 1 + 2: found.push(count) }
      let sum = 1; sum += box.n++; sum += `${!box.n--}`
      return [sum, ...found, tag`\n`, `${1 + 1}${"a"}`, - -1, 1 - -1, null ?? 0, this === globalThis]
    }
"""


def test_rewriting_keeps_the_meaning_of_awkward_code(tmp_path):
    with hosting(tmp_path, AWKWARD) as host:
        reply = host.ask()
    assert reply.value == [
        "2false",
        1,
        2,
        0,
        0,
        2,
        "2",
        "undefined",
        2,
        "\\n",
        "2a",
        1,
        2,
        0,
        False,
    ]
