"""A level is left out as a game for two only if a second person is seen to play it."""

import pytest

from tests.program_driver import (
    InProcess,
    obstacles_before_any_game,
    opened,
    play,
)
from tests.program_writer import (
    Style,
)
from ttt._model.results import LeftOut
from ttt._subjects.programs.unplayable import Unplayable

FOR_TWO = LeftOut(("2",), "it is no game against the computer: it is for two people")


@pytest.mark.parametrize("empty", ["blank", "digit", "underscores above"])
def test_a_game_for_two_is_left_out_with_its_reason(empty):
    with opened(InProcess(Style(menus=("players",), empty=empty).source)) as subject:
        players = list(subject.players)
        assert [(player.menu, player.obstacles()) for player in players] == [(("1",), [])]
        assert FOR_TWO in subject.left_out()


SKIPPING = """\
board = '.' * 9
{show_first}
while not engine.winner(board) and '.' in board:
    cell = ask(board)
    board = board[:cell] + 'X' + board[cell + 1:]
    reply = {first_reply} if board.count('X') == 1 else board.find('.')
    if reply >= 0 and board[reply] == '.' and not engine.winner(board):
        board = board[:reply] + 'O' + board[reply + 1:]
    show(board)
"""


@pytest.mark.full
@pytest.mark.parametrize("show_first", ["show(board)", ""], ids=["board first", "prompt first"])
@pytest.mark.parametrize("empty", ["blank", "digit"])
@pytest.mark.parametrize(
    ("first_reply", "skips_after"),
    [("4", 4), ("0 if cell == 4 else -1", 0), ("-1", 0)],
    ids=["one opening", "all but one", "all"],
)
def test_a_level_that_skips_a_first_reply_is_refuted(show_first, empty, first_reply, skips_after):
    game = SKIPPING.format(show_first=show_first, first_reply=first_reply)
    source = Style(empty=empty).source.replace("\nplay()", f"\n{game}")
    failure = play(source).sides["O"].counterexample
    assert (failure.kind, failure.moves) == ("illegal", (skips_after,))
    assert "marked no free cell" in failure.detail


def test_a_second_person_whose_move_may_be_left_blank_is_no_computer():
    second_person = "int(input('O, your move: ') or board.index('.') + 1) - 1"
    with pytest.raises(Unplayable, match="no computer player"):
        play(Style(shows_both_moves=True, engine=second_person).source)


def test_a_level_whose_move_may_be_typed_or_left_to_it_rules_out_a_proof_of_the_rest():
    typed_or_weak = "int(input('Enter, or a move for me: ') or board.index('.') + 1) - 1"
    engine = f"{typed_or_weak} if weak else engine.move(board, 'O')"
    menu = "\nweak = input('1. Hard\\n2. Coach\\nChoice: ') == '2'\nplay()"
    source = Style(shows_both_moves=True, engine=engine).source.replace("\nplay()", menu)
    (obstacle,) = obstacles_before_any_game(source)
    assert "after '2', the opponent may be a person or the computer" in obstacle
    assert obstacles_before_any_game(source, menu=["1"]) == []


BROKEN_LEVEL = """
    while weak and not engine.is_over(board):
        show(board)
        cell = ask(board)
        board = board[:cell] + 'X' + board[cell + 1:]
        board = {}
    while not engine.is_over(board):"""


@pytest.mark.parametrize("easy", ["1", "2"])
@pytest.mark.parametrize("fault", ["undefined", "board"], ids=["a crash", "no move"])
def test_a_level_that_fails_at_its_first_move_rules_out_a_proof_of_the_rest(easy, fault):
    menu = f"\nweak = input('1. One\\n2. Two\\nChoice: ') == '{easy}'\nplay()"
    source = Style().source.replace("\nplay()", menu)
    source = source.replace("'Your move", "('Easy' if weak else 'Hard') + ': Your move")
    source = source.replace("    while not engine.is_over(board):", BROKEN_LEVEL.format(fault))
    (obstacle,) = obstacles_before_any_game(source)
    assert f"after '{easy}', " in obstacle
