"""A cause is named for an engine that has it, and never for one that it does not fit."""

import random
from functools import cache

import pytest

from tests.support import first_in_ci
from ttt import engine
from ttt._boards import other, with_mark
from ttt._checks.exhaustive import Walk
from ttt._explaining.choices import choices_of
from ttt._explaining.patterns import causes_of
from ttt._explaining.survey import testing_boards as boards_to_ask
from ttt._model.claims import NEVER_LOSES
from ttt._model.game import Game
from ttt._model.strategy import Answer

GAME = Game()
STREAKS = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
HABITS = {"first-free", "last-free", "other-side", "never-takes", "blind-line", "no-block", "depth"}


def searcher(
    streaks=STREAKS, depth=9, win=1, at_root=1, cells=range(9), as_other=False, full=False
):
    """A correct minimax, until one of its arguments plants a bug."""

    @cache
    def gain(board, cell, mark, depth):
        board = with_mark(board, cell, mark)
        if full and "." not in board:
            return 0
        if any(board[a] == board[b] == board[c] == mark for a, b, c in streaks):
            return win
        replies = engine.free_cells(board) if depth > 1 else []
        return -max((gain(board, reply, other(mark), depth - 1) for reply in replies), default=0)

    def move(board):
        mark = other(engine.to_move(board)) if as_other else engine.to_move(board)
        free = [cell for cell in cells if board[cell] == "."] or engine.free_cells(board)
        return max(free, key=lambda cell: at_root * gain(board, cell, mark, depth))

    return move


def minimax(board):
    return engine.move(board, engine.to_move(board))


def causes(move, beyond_its_games=True, shown=()):
    def ask(boards):
        return [Answer((move(board),)) for board in boards]

    answers = {}
    for side in "XO":
        answers.update(Walk(GAME, side).run(ask).strategy)
    if beyond_its_games:
        small = [board for board in boards_to_ask(GAME, NEVER_LOSES) if board.count(".") <= 4]
        answers.update(zip(small, ask(small), strict=True))
    return {
        cause.kind: cause for cause in causes_of(choices_of(answers.items(), GAME), GAME, shown)
    }


@pytest.mark.full
@pytest.mark.parametrize("beyond_its_games", [False, True])
@pytest.mark.parametrize(
    ("move", "kind", "said"),
    [
        (lambda board: board.index("."), "first-free", "It takes the first free cell"),
        (lambda board: board.rindex("."), "last-free", "It takes the last free cell"),
        (searcher(at_root=-1), "other-side", "best for its opponent"),
        (searcher(as_other=True), "other-side", "were it their turn"),
        (searcher(win=-1), "other-side", "it plays to lose"),
        (searcher(cells=range(1, 9)), "never-takes", "cell 0"),
        (searcher(cells=range(8)), "never-takes", "cell 8"),
        (searcher(streaks=STREAKS[:7]), "blind-line", "along the diagonal 2-4-6:"),
        (searcher(depth=1), "no-block", "takes wins but does not block"),
        (searcher(depth=2), "depth", "depth 2"),
        (searcher(depth=4), "depth", "depth 4"),
    ],
)
def test_a_planted_habit_is_named_and_no_other(move, kind, said, beyond_its_games):
    found = causes(move, beyond_its_games)
    assert found.keys() & HABITS == {kind}
    assert said in found[kind].text
    board = found[kind].board
    assert engine.score(engine.play(board, move(board))) > -engine.score(board)


@pytest.mark.parametrize("streak", first_in_ci(*((streak,) for streak in STREAKS)))
def test_each_missing_streak_is_found(streak):
    found = causes(searcher(streaks=tuple(each for each in STREAKS if each != streak)))
    assert found["blind-line"].pattern.endswith("-".join(map(str, streak)))
    assert " or " not in found["blind-line"].pattern


def test_where_the_blunders_are():
    assert "last-move" not in causes(searcher(depth=2))
    assert "forks" in causes(searcher(depth=2))
    assert "forks" not in causes(searcher(depth=1))
    late = causes(lambda board: board.index(".") if board.count(".") <= 2 else minimax(board))
    assert late.keys() == {"last-move", "one-side"}
    assert late["one-side"].pattern == "it fails only as O"


@pytest.mark.parametrize(
    ("move", "kind"),
    [
        (searcher(cells=range(1, 9)), "never-takes"),
        (searcher(streaks=STREAKS[:7]), "blind-line"),
        (searcher(depth=1), "no-block"),
        (searcher(), "slow-wins"),
    ],
)
def test_a_pattern_is_left_out_unless_it_shows_in_the_game_beside_it(move, kind):
    assert kind in causes(move, shown=[causes(move)[kind].board])
    assert kind not in causes(move, shown=["X........"])


def test_a_cell_that_is_never_taken_is_named_only_beside_a_blunder_that_it_would_have_saved():
    move = searcher(cells=range(1, 9))
    assert "never-takes" in causes(move, shown=[".XX.O...."])
    assert "never-takes" not in causes(move, shown=[".X......."])


def test_a_habit_of_one_side_is_said_to_be_that_sides():
    found = causes(
        lambda board: minimax(board) if engine.to_move(board) == "O" else board.index(".")
    )
    assert found["first-free"].headline.startswith("As X, it takes the first free cell")


def test_a_sound_engine_has_no_cause_but_may_be_in_no_hurry():
    assert causes(minimax) == {}
    assert causes(searcher()).keys() == {"slow-wins"}


def test_careless_play_fits_nothing():
    assert causes(lambda board: random.Random(board).choice(engine.free_cells(board))) == {}


@pytest.mark.parametrize(
    "seeds", [range(12), pytest.param(range(12, 200), marks=pytest.mark.full)], ids=["some", "many"]
)
def test_a_correct_engine_with_a_few_answers_changed_is_given_nothing_untrue(seeds):
    for seed in seeds:
        chance = random.Random(seed)
        spoiled = chance.sample(boards_to_ask(GAME, NEVER_LOSES), chance.choice([1, 3, 10, 40]))
        changed = {board: chance.choice(engine.free_cells(board)) for board in spoiled}
        found = causes(lambda board, changed=changed: changed.get(board, minimax(board)), seed % 2)
        assert not found.keys() & HABITS, seed
        for cause in found.values():
            assert cause.board in changed, seed
