"""Rewriting keeps the meaning of a file, and says why if node cannot run it."""

# ruff: noqa: E501  (each row of JavaScript is easier to read on one line)

import pytest

from tests.subjects.runtimes.hosts import hosting
from ttt._subjects.runtimes.javascript.rewriting.files import rewrite, save_rewritten
from ttt._subjects.runtimes.javascript.rewriting.rolls import rewrite_for_rolls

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
    expected = ["2false", 1, 2, 0, 0, 2, "2", "undefined", 2, "\\n", "2a", 1, 2, 0, False]
    with hosting(tmp_path, AWKWARD, "engine.js") as host:
        assert host.ask().value == expected


def test_a_source_that_cannot_roll_or_be_parsed_is_left_alone():
    for source in ("a + b", "Math.random() * ("):
        assert rewrite_for_rolls(source) == source
    assert rewrite("// nothing yet", "main").code == "// nothing yet"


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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_reads_like_a_clean_one(tmp_path, encoding):
    (tmp_path / "engine.js").write_text("// é\r\nMath.random() * 9", encoding, newline="")
    save_rewritten((tmp_path / "engine.js").read_bytes(), "rolls", tmp_path / "saved.json")
    assert '"// é\\r\\n __ttt.operators' in (tmp_path / "saved.json").read_text("utf-8")
