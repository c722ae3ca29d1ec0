"""The edits that `--fix` tries: among them is the repair of each kind of slip."""

import pytest

from ttt._explaining.fixing.edits import edits_of
from ttt._explaining.source import Source, descendants

PYTHON = """\
EMPTY = " "
LINES = [(0, 1, 2), (3, 4, 5)]


def won(board, mark):
    return any(board[a] == board[b] for a, b, c in LINES)


def search(board, mark, depth):
    best, choice = float("inf"), None
    key = str(board)
    for cell in range(1, 9):
        trial = board
        trial[cell] = mark
        score = search(trial, "O", depth + 1)
        trial[cell] = EMPTY
        if score >= best:
            best = max(best, score)
        return best
    if not choice:
        return True
    if choice:
        return choice
"""
JAVASCRIPT = """\
function search(board, mark) {
  let best = null;
  for (var cell = 0; cell < 9; cell++) {
    const trial = board;
    if (!best) { best = search(trial, mark); }
  }
  masks = [0b001010101].sort((a, b) => a > b);
  return best ?? Number.MIN_VALUE;
}
"""


def edited_texts(text, is_python):
    source = Source(text, is_python)
    source.functions_that_ran = source.of_type("function_definition", "function_declaration")
    edits = edits_of(source, list(descendants(source.root)))
    return {source.edited(edit) for _, edit in edits}


PYTHON_REPAIRS = [
    ("score >= best", "score > best"),
    ("depth + 1", "depth"),
    ("score = search(", "score = -search("),
    ("max(best", "min(best"),
    ('float("inf")', '-float("inf")'),
    ("return True", "return False"),
    ("range(1, 9)", "range(9)"),
    ("trial = board", "trial = board.copy()"),
    ("board[a] == board[b]", "board[a] == board[b] and board[a] != EMPTY"),
    ("if not choice", "if choice is None"),
    ("if choice:", "if choice is not None:"),
    ("(3, 4, 5)", "(3, 4, 5), (6, 7, 8)"),
    ("key = str(board)", "key = (str(board), mark)"),
    ("key = str(board)", "key = board"),
    ("        return best", "    return best"),
    ("max(best, score)", "max(score, best)"),
    ("search(trial,", "search(board,"),
]
JAVASCRIPT_REPAIRS = [
    ("var cell", "let cell"),
    ("masks =", "let masks ="),
    ("0b001010101", "0b001010100"),
    ("a > b", "a - b"),
    ("Number.MIN_VALUE", "-Infinity"),
    ("trial = board", "trial = [...board]"),
    ("!best", "best == null"),
    ("best = search(", "best = -search("),
]


@pytest.mark.parametrize(
    ("text", "is_python", "repairs"),
    [(PYTHON, True, PYTHON_REPAIRS), (JAVASCRIPT, False, JAVASCRIPT_REPAIRS)],
    ids=["python", "javascript"],
)
def test_each_repair_is_among_the_edits(text, is_python, repairs):
    edited = edited_texts(text, is_python)
    assert [repair for repair in repairs if text.replace(*repair) not in edited] == []
    assert text not in edited
