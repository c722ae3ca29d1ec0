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
    return min(range(9), key=lambda cell: cell)
"""
JAVASCRIPT = """\
function search(board, mark) {
  let best = null;
  for (var cell = 0; cell < 9; cell++) {
    const trial = board;
    if (!best) { best = search(trial, mark); }
  }
  masks = [0b001010101].sort((a, b) => a > b);
  return best || Number.MIN_VALUE;
}
"""


def edited_texts(text, is_python):
    source = Source(text, is_python)
    source.functions_that_ran = source.of_type("function_definition", "function_declaration")
    edits = edits_of([(source, node) for node in descendants(source.root)], set())
    return [source.edited(edit) for _, _, edit in edits]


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
    ("best ||", "best ??"),
    ("masks =", "let masks ="),
    ("0b001010101", "0b001010100"),
    ("a > b", "a - b"),
    ("Number.MIN_VALUE", "-Infinity"),
    ("trial = board", "trial = [...board]"),
    ("!best", "best == null"),
    ("best = search(", "best = -search("),
]


PYTHON_SCORES = """\
def won(b, m):
    if b[0][0] == b[1][1] == b[2][2] == m:
        return True
    return all(b[i][i] == m for i in range(3)) or b[1] == b[2] == b[3] == m


def is_full(b):
    return None not in b


def value(b, is_max, depth, alpha, beta):
    key = str(b)
    if won(b, "O"):
        return None, 10
    if won(b, "X") or depth > 8:
        return None, depth - 10
    for i in cells(b):
        b[i] = "O"
        best = value(b, not is_max, depth, alpha, beta)
        b[i] = None
    return 1 if best == "O" else -1


def score(self, b):
    if won(self.b, "O"):
        return 1
    if won(self.b, "X"):
        return -1
    if full:
        result = 0
    elif lost:
        result = -1
    for cell in b:
        if cell:
            result = 2
            return result
"""
CASES = "    if {}:\n        result = {}\n    elif {}:\n        result = {}"
DIAGONAL = "    if b[0][0] == b[1][1] == b[2][2] == m:\n        return True\n"
ENDINGS = 'None, {}\n    if won(b, "X") or depth > 8:\n        return None, {}'
PYTHON_SCORE_REPAIRS = [
    (DIAGONAL, DIAGONAL + "    if b[0][2] == b[1][1] == b[2][0] == m:\n        return True\n"),
    ("range(3))", "range(3)) or all(b[i][2 - i] == m for i in range(3))"),
    ("b[3] == m", "b[3] == m or b[3] == b[5] == b[7] == m"),
    ("    for i in cells", "    if not cells(b):\n        return None, 0\n    for i in cells"),
    ("    for i in cells", "    if None not in b:\n        return None, 0\n    for i in cells"),
    ("    for i in cells", "    if is_full(b):\n        return None, 0\n    for i in cells"),
    ("None, depth - 10", 'None, depth - 10 if won(b, "X") else 0'),
    ("else -1", "else (-1 if best else 0)"),
    ("None, 10", "None, 10 if is_max else -10"),
    ("None, 10", "None, 10 - depth"),
    (ENDINGS.format("10", "depth - 10"), ENDINGS.format("depth - 10", "10")),
    ("best = value(", "best = 0.9 * value("),
    ("key = str(b)", "key = (str(b), alpha, beta)"),
    ("won(self.b,", "won(b,"),
    ('won(self.b, "O"', 'won(self, "O"'),
    ("result = 0", "result = -1000"),
    ("            return result", "    return result"),
    (CASES.format("full", 0, "lost", -1), CASES.format("lost", -1, "full", 0)),
]
JAVASCRIPT_SCORES = """\
const ROWS = ["012", "345"];
const PAIRS = [[[0, 0], [1, 1], [2, 2]]];
function value(b, player) {
  if (won(b)) { return { score: -10 }; }
  for (let r = 0; r < 3; r++) {
    b[r][c] = player;
    value(b, other(player));
    b[r][c] = "";
  }
  if (full) x = 0; else if (lost) x = -1;
  return b.filter((i) => i);
}
"""
JAVASCRIPT_SCORE_REPAIRS = [
    ('"345"', '"345", "246"'),
    ("[2, 2]]", "[2, 2]], [[0, 2], [1, 1], [2, 0]]"),
    ("  for (", '  if (!b.flat().includes("")) return { score: 0 };\n  for ('),
    ("score: -10", "score: 0"),
    ("b[r][c] = player", "b[c][r] = player"),
    ("filter((i) => i)", "filter((i) => i != null)"),
    ("if (full) x = 0; else if (lost) x = -1;", "if (lost) x = -1; else if (full) x = 0;"),
    ("score: -10", "score: player * -10"),
]


@pytest.mark.parametrize(
    ("text", "is_python", "repairs"),
    [
        (PYTHON, True, PYTHON_REPAIRS),
        (JAVASCRIPT, False, JAVASCRIPT_REPAIRS),
        (PYTHON_SCORES, True, PYTHON_SCORE_REPAIRS),
        (JAVASCRIPT_SCORES, False, JAVASCRIPT_SCORE_REPAIRS),
    ],
    ids=["python", "javascript", "python scores", "javascript scores"],
)
def test_each_repair_is_among_the_edits(text, is_python, repairs):
    edited = edited_texts(text, is_python)
    assert [repair for repair in repairs if text.replace(*repair) not in edited] == []
    assert text not in edited


TOO_MUCH_DEPTH = """\
def value(b, depth):
    if won(b):
        return 1 - depth
    if lost(b):
        return depth - 1
    return value(b, depth + 1)
"""


@pytest.mark.parametrize("step", ["depth", "depth + 0", "depth - 1", "depth + -1"])
def test_the_scores_are_changed_before_the_step_of_the_depth_that_they_use(step):
    edited = edited_texts(TOO_MUCH_DEPTH, is_python=True)
    repaired = TOO_MUCH_DEPTH.replace("1 - depth", "10 - depth").replace("depth - 1", "depth - 10")
    assert TOO_MUCH_DEPTH.replace("depth + 1", step) not in edited[: edited.index(repaired)]
