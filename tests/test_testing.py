"""The strategies that users build their own properties from."""

import pytest
from hypothesis import find, given, settings

from ttt import engine
from ttt._boards import boards_along, legal_boards
from ttt._model.game import Game
from ttt.testing import boards, open_boards, whole_games

ROW = Game(4, 1, 2)


def all_of(strategy):
    drawn = set()

    @settings(max_examples=500)
    @given(strategy)
    def note(value):
        drawn.add(value)

    note()
    return drawn


def first_free(board, player):
    return board.index(".")


def test_boards_are_just_those_that_can_arise():
    assert all_of(boards("4x1:2")) == set(legal_boards(ROW))


@pytest.mark.parametrize("player", ["X", "O", None])
def test_open_boards_are_just_those_with_a_move_to_make(player):
    unfinished = [board for board in legal_boards(ROW) if not engine.is_over(board, ROW)]
    expected = {board for board in unfinished if player in (None, engine.to_move(board))}
    assert all_of(open_boards("4x1:2", player)) == expected


def test_a_board_shrinks():
    assert find(boards(), lambda board: "O" in board) == "XO......."


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(("3x3:4",), "impossible"), (("3x3", "x"), "not 'x'"), (("2x2:1", "O"), "never gets to move")],
)
def test_bad_arguments_are_refused_at_once(arguments, words):
    with pytest.raises(ValueError, match=words):
        open_boards(*arguments)


def test_with_no_engine_every_game_can_be_drawn():
    games = all_of(whole_games("3x1:2"))
    assert len(games) == 6
    for played in games:
        assert list(played.boards) == boards_along("...", played.moves)
        assert played.winner == (None if played.boards[-1] == "XOX" else "X")


def test_an_engine_is_given_the_game_and_each_of_its_moves_is_tried():
    def ends(board, player, game):
        return {0, game.width - 1} & set(engine.free_cells(board)) or first_free(board, player)

    assert {played.moves[0] for played in all_of(whole_games("3x1:3", x=ends))} == {0, 2}


def test_the_opponent_punishes_a_blunder_unless_told_not_to():
    assert {played.winner for played in all_of(whole_games("4x1:2", o=first_free))} == {"X"}
    lenient = all_of(whole_games("4x1:2", o=first_free, punish=False))
    assert {played.winner for played in lenient} > {"X"}


def test_two_engines_play_one_game():
    (played,) = all_of(whole_games(x=engine.move, o=engine.move))
    assert (len(played.moves), played.winner) == (9, None)


@pytest.mark.parametrize("answer", [None, True, 1.0, 9, -1, set(), {0, "1"}, [0]])
def test_an_illegal_move_fails_the_test(answer):
    with pytest.raises(AssertionError, match="no free cell"):
        all_of(whole_games(x=lambda board, player: answer))
