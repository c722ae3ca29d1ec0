"""Finding the board in what a console prints after each first move."""

import pytest

from ttt._subjects.consoles.boards import patterns


def output(cell, rows, between):
    """The board after the person's move, and again after the reply."""
    moved = "." * cell + "X" + "." * (8 - cell)
    boards = [moved, moved.replace(".", "O", 1)]
    return boards, between.join(rows.format(*board) for board in boards)


def marks_in(frame):
    return "".join(symbol[-1] for symbol in frame)  # one cut leaves a row's label on its first


@pytest.mark.parametrize("between", ["\n", "\nNext: me\n", "\n\n"])
@pytest.mark.parametrize(
    "rows", ["{}|{}|{}\n{}|{}|{}\n{}|{}|{}", "A {}|{}|{}\nB {}|{}|{}\nC {}|{}|{}"]
)
def test_no_pattern_has_rows_of_two_boards(rows, between):
    outputs = [output(cell, rows, between) for cell in range(9)]
    found = list(patterns([text for _, text in outputs]))
    assert found
    for pattern in found:
        for boards, text in outputs:
            assert [marks_in(frame) for frame in pattern.frames(text)] == boards
