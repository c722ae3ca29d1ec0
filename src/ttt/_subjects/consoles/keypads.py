"""The ways in which people let a move be typed. The learner tries each."""

import re
from collections.abc import Iterator, Sequence

from ttt._subjects.consoles.text import rows_in
from ttt._subjects.programs.screen import Keypad

# Each has the names of the rows, those of the columns, and how the two are put together. A line
# break stands for a second prompt. Counting from 1 is tried before counting from 0, because
# Python takes -1 for the last row.
_COORDINATES = (
    ("123", "123", "{} {}"),
    ("012", "012", "{} {}"),
    ("123", "123", "{}\n{}"),
    ("012", "012", "{}\n{}"),
    ("123", "123", "{},{}"),
    ("012", "012", "{},{}"),
    ("ABC", "123", "{}{}"),
    ("abc", "123", "{}{}"),
    ("123", "ABC", "{}{}"),
    ("123", "abc", "{}{}"),
    ("123", "123", "{}{}"),
    ("012", "012", "{}{}"),
)
_RARER_COORDINATES = (
    ("ABC", "123", "{} {}"),
    ("ABC", "123", "{}\n{}"),
    ("123", "ABC", "{}\n{}"),
    ("abc", "123", "{}\n{}"),
    ("123", "abc", "{}\n{}"),
    ("123", "ABC", "{} {}"),
    ("ABC", "012", "{}{}"),
    ("123", "123", "({}, {})"),
    ("012", "012", "({}, {})"),
    ("123", "123", "{}-{}"),
    ("123", "123", "{};{}"),
    (("top", "mid", "low"), "LMR", "{}-{}"),
)
_RARER_SINGLE_KEYS = ("abcdefghi", "ABCDEFGHI", "qweasdzxc")


def keypads_for(shown: str, has_shown_a_board: bool) -> Iterator[Keypad]:
    """Rarer schemes are tried only where a board, or a key to one, has been shown."""
    yield _single_keys("123456789")
    yield _single_keys("012345678")
    yield from (_coordinates(*scheme) for scheme in _COORDINATES)
    if not has_shown_a_board:
        return
    yield from map(_single_keys, _names_in(shown))
    yield from (_coordinates(*scheme) for scheme in _RARER_COORDINATES)
    yield from map(_single_keys, _RARER_SINGLE_KEYS)
    yield tuple((key, "") for key in "123456789")  # it waits for Enter before it shows anything


def _names_in(shown: str) -> Iterator[list[str]]:
    """Nine different names, as a printed key or a list gives them."""
    candidates = [[label for row in rows_in(shown) for label in re.findall(r"\w[\w-]*", row)][:9]]
    for line in shown.split("\n"):
        items = line.rpartition(":")[2].split(",")
        candidates.append([item.strip(" .()") for item in items])
    return (names for names in candidates if len(names) == len(set(names)) == 9)


def _single_keys(keys: Sequence[str]) -> Keypad:
    return tuple((key,) for key in keys)


def _coordinates(rows: Sequence[str], columns: Sequence[str], form: str) -> Keypad:
    return tuple(tuple(form.format(row, column).split("\n")) for row in rows for column in columns)
