"""What a console printed, as plain lines, and which of those lines may belong to a board."""

import re
from functools import lru_cache

BARS = "|│┃║¦┆┊╎｜:!\t"  # noqa: RUF001
_CLEAR = re.compile(r"\x1b\[[0-3]?J|\x1bc|\f")
_ESCAPE = re.compile(
    r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|[()][0-~]|[0-~])|[\x00\x07\ufe0e\ufe0f]"
)
_ROWS = (
    re.compile(rf"[{BARS}][^{BARS}]{{0,11}}[{BARS}]"),  # a cell between two bars
    re.compile(r"([\[(<{][^\])>}]{0,5}[\])>}] *){3}"),  # three cells in brackets
    re.compile(r"^\W*(\w{1,2}\b\W*|(None|null)\W*)*$"),  # nothing but short words and signs
    re.compile(r"( +\S){3} *$"),  # three signs, after a label of any length
    re.compile(r"^ *[XOxo\d._-]{3} *$"),
)
_LONGEST_ROW = 120


def plain(printed: str) -> str:
    """Without colours and other escape codes. A cleared screen becomes a new line."""
    text = _ESCAPE.sub("", _CLEAR.sub("\n", printed))
    return re.sub(r"\r+\n?", "\n", text)


@lru_cache(4096)
def may_be_a_row(line: str) -> bool:
    """This only tells where to look. Whether it is a row is found by experiment."""
    return 3 <= len(line) <= _LONGEST_ROW and any(row.search(line) for row in _ROWS)


def rows_in(text: str) -> list[str]:
    return [line for line in text.split("\n") if may_be_a_row(line)]


def may_show_a_board(text: str) -> bool:
    rows = rows_in(text)
    return len(rows) >= 3 or any(row.count(",") == 8 for row in rows)
