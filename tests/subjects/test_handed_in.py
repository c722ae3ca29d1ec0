"""Notebooks and archives, as students hand them in."""

import io
import json
import stat
from pathlib import Path
from zipfile import ZIP_BZIP2, ZipFile, ZipInfo

import pytest

from tests.support import (
    PERFECT,
    SAMPLES,
    need_program,
    outcome,
    replay_command,
    run_json,
)
from ttt._formats.notebook import place_in, script_of, skipped_in
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, BadSyntax
from ttt._model.settings import Settings
from ttt._run import verify
from ttt._subjects import archives
from ttt._subjects.choosing import candidates_for
from ttt._subjects.submission import digests_of

QUICKLY = ("--side", "X", "--checks", "exhaustive")


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Title"}, *code]})


def zipped(files):
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def member(name, **attributes):
    info = ZipInfo(name)
    for attribute, value in attributes.items():
        setattr(info, attribute, value)
    return info


def link(name):
    return member(name, external_attr=stat.S_IFLNK << 16)


def found_in(name):
    return candidates_for(EngineArguments(name), None, Settings())


@pytest.mark.full
@pytest.mark.parametrize(
    ("sample", "name"),
    [("notebook", "HW3 TicTacToe.ipynb"), ("archive", "hw3.zip/hw3/tictactoe.py")],
)
def test_the_samples_are_proved_under_their_own_names(sample, name):
    folder = SAMPLES / "class" / sample
    code, result = run_json("verify", folder, "--checks", "exhaustive")
    assert (code, result["engine"]) == (0, str(folder / name))
    assert result["sides"]["O"]["through"] == "program"


def test_only_magics_are_skipped():
    cells = (
        "%matplotlib inline\r\nif True:\r\n    !echo it's\r\nx = (7\r\n% 4)\r\n",
        "%%bash\nls",
        "%%time\nfrom IPython.display import clear_output\nclear_output(wait=True)\n%time y = x",
    )
    script, variables = script_of(notebook(*cells), "a.ipynb"), {}
    exec(script, variables)
    assert variables["y"] == 3
    assert skipped_in(script) == [
        "%matplotlib inline (cell 2, line 1)",
        "!echo it's (cell 2, line 3)",
        "%%bash (cell 3, line 1)",
        "%%time (cell 4, line 1)",
    ]
    assert place_in("x = 1\n# %% cell 2\ny = 2", 3) == "line 3"


@pytest.mark.parametrize(("text", "why"), [("{", "is no notebook"), (notebook("%run a"), "%run")])
def test_a_notebook_that_cannot_be_run_is_refused(text, why):
    with pytest.raises(BadInput, match=why):
        script_of(text, "a.ipynb")


@pytest.mark.full
def test_a_function_in_a_windows_notebook_in_an_archive_crashes_in_its_cell(workdir):
    cells = "!pip install x\nimport helper", "def move(board, player):\r\n    return helper.no"
    text = notebook(*cells).replace("}, ", "},\r\n").encode("utf-16")
    Path("hw.zip").write_bytes(zipped({"hw\\my.ipynb": text, "hw\\helper.py": ""}))
    code, output, _ = outcome("verify", "hw.zip", *QUICKLY)
    assert code == 1
    assert 'my.ipynb", cell 3, line 2' in output
    assert "!pip install x (cell 2, line 1)" in " ".join(output.split())
    assert "ttt-" not in output
    assert outcome(*replay_command(output))[0] == 1


@pytest.mark.full
def test_a_fix_names_the_cell(workdir):
    wrong = "def move(board, player):\n    return min(free(board), key=lambda c: gain(board, c, player))"  # noqa: E501
    Path("my.ipynb").write_text(notebook(PERFECT, wrong))
    _, output, _ = outcome("explain", "my.ipynb", "--side", "X", "--fix", "--out", "why")
    assert "With this edit at cell 3, line 2" in output
    assert "def move(" in Path("why/fixed/my.py").read_text()


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        ("a.ipynb", notebook("x = 1", "input()\nif x\n"), "a.ipynb, cell 3, line 2: expected ':'"),
        ("a.js", "let a;\nlet b = (;\n", "a.js, line 2: Unexpected token"),
        ("a.c", "int main() {\n  return 0\n}\n", "a.c:2"),
    ],
)
def test_a_syntax_error_is_told_from_other_errors(workdir, name, code, said):
    if tool := {"a.js": "node", "a.c": "cc"}.get(name):
        need_program(tool)
    Path(name).write_text(code)
    with pytest.raises(BadSyntax, match=said):
        verify(EngineArguments(name), None, Settings())


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"../a.py": ""}, "leads out"),
        ({"/a.py": ""}, "leads out"),
        ({"C:\\a.py": ""}, "leads out"),
        ({link("a.py"): "../b.py"}, "the link a.py leads out"),
        ({"a/" * 31 + "a.py": ""}, "30 deep"),
        ({"a.py": " " * (2**20 + 1)}, "past the limit"),
        (dict.fromkeys("abcd", ""), "past the limit"),
        ({member("a.py", compress_type=ZIP_BZIP2): ""}, "Deflate"),
        ({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped({"a.py": ""})})})}, "3 deep"),
        ({"b.zip": "no archive"}, r"Cannot unpack .*a\.zip.b\.zip"),
        ({"b.zip": "", "c.zip": ""}, "several archives"),
    ],
)
def test_an_archive_is_refused(workdir, monkeypatch, files, why):
    monkeypatch.setattr(archives, "MOST_MEGABYTES", 1)
    monkeypatch.setattr(archives, "MOST_FILES", 3)
    Path("a.zip").write_bytes(zipped(files))
    with pytest.raises(BadInput, match=why):
        found_in("a.zip")
    assert [path.name for path in workdir.iterdir()] == ["a.zip"]


@pytest.mark.parametrize(("stored", "name"), [(b"Jos\xc3\xa9", "José"), (b"Jos\x82e", "Josée")])
def test_names_that_are_not_marked_as_utf_8(workdir, stored, name):
    files = {"QQQQQ.py": "input()", "__MACOSX/._a.py": "input()", link("b.py"): "a.py", "d/": ""}
    Path("a.zip").write_bytes(zipped(files).replace(b"QQQQQ", stored))
    assert Path(found_in("a.zip").program.name) == Path("a.zip", f"{name}.py")


def test_a_file_depends_on_what_it_imports_or_names_and_not_on_its_classmates(workdir):
    files = {"ann.py": "import rules", "rules.py": "open('book.txt')", "book.txt": "", "bob.py": ""}
    for name, text in files.items():
        Path(name).write_text(text)
    assert {Path(name).name for name in digests_of("ann.py:move")} == {"", "rules.py", "book.txt"}
    Path("adapter.py").write_text("# ttt-adapter 1 for ann.py")
    assert digests_of("adapter.py") is digests_of("minimax") is None
