"""Commands are split and quoted as each platform's shells do it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ttt._processes.shell import join_command, split_command


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r".\bin\engine.exe --book C:\new\table", [r".\bin\engine.exe", "--book", r"C:\new\table"]),
        (r'"C:\Program Files\py.exe" bot.py', [r"C:\Program Files\py.exe", "bot.py"]),
        (r"py Ann's\bot.py", ["py", r"Ann's\bot.py"]),
        (r'py -c "print(\"4\")"', ["py", "-c", 'print("4")']),
        ("bot a&b", ["bot", "a&b"]),
    ],
)
def test_windows_keeps_backslashes_and_apostrophes(text, words):
    assert split_command(text, "win32") == words


def test_a_command_for_windows_has_only_double_quotes():
    words = ["ttt", r"my games\bot.py", "--moves", "0,4,8", "--empty=", 'name="Al"', "a&b", ""]
    quoted = r'ttt "my games\bot.py" --moves "0,4,8" --empty= "name=""Al""" "a&b" ""'
    assert join_command(words, "win32") == quoted


@pytest.mark.parametrize("platform", ["linux", "win32"])
@given(words=st.lists(st.text("ab \\\"'&^-.é\t", max_size=6), max_size=3))
def test_splitting_undoes_quoting(platform, words):
    assert split_command(join_command(["ttt", *words], platform), platform) == ["ttt", *words]
