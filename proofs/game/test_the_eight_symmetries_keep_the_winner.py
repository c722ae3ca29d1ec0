"""The eight symmetries of the 3x3 board keep the winner."""

from proofs.theory.play import any_play, board_in
from proofs.theory.prover import Prover
from proofs.theory.rules import CLASSIC, join
from proofs.theory.symmetry import image, symmetries
from ttt import engine

METHOD = "every set of cells"
EIGHT = symmetries(CLASSIC.game)


def images(marks):
    """Cell c is bit 8 - c, since cell 0 is on the left."""
    bit = [f"((_ extract {8 - cell} {8 - cell}) {marks})" for cell in range(9)]
    return [join("concat", [bit[cell] for cell in symmetry]) for symmetry in EIGHT]


def changes_the_winner(rules):
    # Any marks at all, which covers both sides of every position, legal or not.
    changed = [f"(distinct (has-streak marks) (has-streak {moved}))" for moved in images("marks")]
    any_changed = join("or", changed, "\n  ")
    return f"{rules.text}(declare-const marks Cells)\n(assert {any_changed})"


def test_symmetries_keep_the_winner(log):
    question = "Can a turn or a reflection make or break a streak?"
    assert Prover(log, METHOD).find("changed", question, changes_the_winner(CLASSIC)) is None


def test_witness_a_won_position_has_eight_different_images(log):
    question = "Witness: is there a legal position, won by X, whose eight images all differ?"
    all_differ = join("distinct", images("x"), "\n  ")
    script = any_play(CLASSIC) + f"(assert (has-streak x))\n(assert {all_differ})"
    board = board_in(CLASSIC.game, Prover(log, METHOD).find("eight-images", question, script))
    boards = {image(board, symmetry) for symmetry in EIGHT}
    assert [engine.winner(each) for each in boards] == ["X"] * 8
    log.say(f"They are {' '.join(sorted(boards))}.")


def test_fails_if_one_diagonal_does_not_count(log):
    script = changes_the_winner(CLASSIC.broken("(holds marks #b100010001)", "false"))
    question = "Broken rule: with one diagonal left out, can a symmetry make or break a streak?"
    assert Prover(log, METHOD).find("broken-one-diagonal", question, script) is not None
