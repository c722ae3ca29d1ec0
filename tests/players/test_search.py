"""The `search` engine and its appraisal of moves."""

import random
from math import inf

import pytest

from benchmarks.shortcuts import thrown_away_win
from tests.plain_search import minimax_value, quiet_boards
from ttt import engine
from ttt._boards import legal_boards
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.strategy import Answer
from ttt._players import search, solver
from ttt._players.search import appraisal
from ttt._players.search.candidates import candidates
from ttt._players.search.evaluation import evaluate
from ttt._players.search.negamax import Negamax
from ttt._players.search.options import Options, read_options
from ttt._players.search.plan import Plan
from ttt._players.solver import Budget, Prover, position_of
from ttt._players.solver.grid import members
from ttt._players.solver.prover import OPPOSITE
from ttt._players.solver.threats import ThreatSearch

CLASSIC, GOMOKU = Game(), Game(15, 15, 5)
SWITCHES = [name for name, default in Options._field_defaults.items() if default is True]
OPEN_BOARDS = [board for board in legal_boards(CLASSIC) if not engine.is_over(board)]


def gomoku(x, o):
    """A board from the (row, column) of each mark."""
    marks = {**dict.fromkeys(x, "X"), **dict.fromkeys(o, "O")}
    return "".join(marks.get(divmod(cell, 15), ".") for cell in range(225))


def move(board, game, **options):
    return search.move(board, engine.to_move(board), game, **options)


def nodes(board, game, **options):
    plan = Plan(position_of(board, game), read_options(options))
    plan.choose()
    return plan.nodes


FAR_AWAY = [(0, 0), (0, 14), (14, 0), (14, 14)]
TWO_OPEN_TWOS = gomoku([(7, 8), (7, 9), (8, 7), (9, 7)], FAR_AWAY)
O_FACES_TWO_OPEN_TWOS = gomoku([(7, 8), (7, 9), (8, 7), (9, 7)], FAR_AWAY[:3])
QUIET = gomoku([(7, 7), (9, 8)], [(8, 8), (6, 7)])


@pytest.mark.parametrize("off", [[], *([name] for name in SWITCHES), SWITCHES], ids="+".join)
def test_no_switch_changes_the_value_kept(off):
    boards = [board for board in OPEN_BOARDS if board.count(".") <= (5 if len(off) > 1 else 9)]
    for board in random.Random(0).sample(boards, 150):
        cell = move(board, CLASSIC, **dict.fromkeys(off, False))
        kept = OPPOSITE[minimax_value(engine.play(board, cell), CLASSIC)]
        assert kept == minimax_value(board, CLASSIC), board


@pytest.mark.parametrize("game", [Game(5, 4, 4), Game(4, 6, 4), Game(3, 7, 3)], ids=str)
@pytest.mark.parametrize("options", [{}, {"fours": False, "bounds": False}], ids=str)
def test_it_keeps_the_value_on_larger_boards(game, options):
    for board in quiet_boards(game, free=12, count=10):
        following = engine.play(board, move(board, game, **options))
        assert OPPOSITE[solver.value(following, game)] == solver.value(board, game), board


@pytest.mark.parametrize("name", [name for name in SWITCHES if name not in ("fours", "threes")])
def test_each_switch_saves_nodes(name):
    def total(**options):
        return sum(nodes(board, CLASSIC, fours=False, **options) for board in OPEN_BOARDS[:82])

    assert total() < total(**{name: False})


def test_pruning_and_the_table_leave_an_estimate_unchanged():
    game = Game(5, 4, 4)
    for board in quiet_boards(game, free=12, count=4):
        position = position_of(board, game)
        results = {
            Negamax(options, Budget()).best_move(
                position, evaluate(position), members(position.free), 3
            )
            for options in (Options(), Options(alpha_beta=False, table=False))
        }
        assert len(results) == 1, board


@pytest.mark.parametrize("game", [Game(4, 3, 3), GOMOKU, Game(9, 9, 8)], ids=str)
def test_the_incremental_evaluation_equals_a_fresh_one(game):
    position = position_of("." * game.cells, game)
    evaluation = evaluate(position)
    for cell in random.Random(0).sample(range(game.cells), min(game.cells, 40)):
        evaluation, position = evaluation.after(position, cell), position.after(cell)
        assert evaluation == evaluate(position)


def test_near_does_not_wrap_round_the_edge():
    position = position_of("...X........", Game(4, 3, 3))
    options = Options(near=1, ordering=False, dominance=False)
    assert list(candidates(position, position.free, (), options)) == [2, 6, 7]


def test_a_win_comes_before_a_block():
    assert move("XX.OO.X..", CLASSIC) == 5
    assert move("XX..O....", CLASSIC) == 2


def test_a_limit_that_is_set_applies_on_a_small_board_too():
    assert nodes("X........", CLASSIC, depth=1, fours=False) < nodes("X........", CLASSIC)
    assert move("X........", CLASSIC, best=1, ordering=False) == 1


def test_gomoku_opens_in_the_centre():
    assert move("." * 225, GOMOKU) == 112


def test_threes_find_a_win_that_fours_do_not():
    assert nodes(TWO_OPEN_TWOS, GOMOKU) < 200
    following = engine.play(TWO_OPEN_TWOS, move(TWO_OPEN_TWOS, GOMOKU))
    assert solver.value(following, GOMOKU, max_nodes=5000) == "loss"
    assert ThreatSearch(Budget()).winning_move(position_of(TWO_OPEN_TWOS, GOMOKU), 0) is None


@pytest.mark.parametrize("board", [QUIET, TWO_OPEN_TWOS, O_FACES_TWO_OPEN_TWOS], ids=range(3))
@pytest.mark.parametrize(
    "options", [{}, {"fours": False}, {"depth": 2}, {"near": False, "best": False}], ids=str
)
def test_a_move_is_legal_repeatable_and_within_its_nodes(board, options):
    for limit in (1, 300):
        cell = move(board, GOMOKU, nodes=limit, **options)
        assert board[cell] == "."
        assert move(board, GOMOKU, nodes=limit, **options) == cell
        assert nodes(board, GOMOKU, nodes=limit, **options) <= limit


@pytest.mark.parametrize("board", ["XO.......", "XO..X...O", "X.O.....X", "XOXXOOO.X"])
def test_too_few_nodes_for_a_full_search_still_give_a_legal_move(board):
    for limit in range(1, 40):
        assert board[move(board, CLASSIC, nodes=limit, forced=False, fours=limit % 2 == 0)] == "."


def test_deepening_stops_at_a_result():
    three = [(7, 6), (7, 7), (7, 8)]
    options = {"forced": False, "fours": False, "best": 3}
    assert move(gomoku(three, FAR_AWAY[:3]), GOMOKU, **options) in (110, 114)
    assert nodes(gomoku([*three, (7, 9)], FAR_AWAY[:3]), GOMOKU, **options) < 100


def test_options_take_json_values_and_words():
    given = {"alpha-beta": "off", "table": "ON", "near": True, "best": "off", "depth": 3.0}
    assert read_options(given) == Options(alpha_beta=False, near=2, best=inf, depth=3)
    search.check_options(nodes=10**400, bounds=0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dept": 3}, "Did you mean depth"),
        ({"zzz": 3}, "Use alpha_beta, table"),
        ({"table": 2}, "on or off"),
        ({"table": [1]}, "on or off"),
        *(({"depth": bad}, "whole number") for bad in (0, -1, 1.5, "deep", None, inf, inf - inf)),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(BadInput, match=cause):
        search.check_options(**options)


@pytest.mark.parametrize(("cell", "found"), [(4, None), (2, ("XO.......", 2))])
def test_the_safety_table_notices_a_thrown_away_win(cell, found):
    strategy = {".........": Answer((0,)), "XO.......": Answer((cell,))}
    assert thrown_away_win(strategy, CLASSIC, Prover(Budget())) == found


def test_appraisals_are_exact_on_3x3():
    for board in random.Random(0).sample(OPEN_BOARDS, 60):
        assert {cell: found[:2] for cell, found in search.appraise(board, CLASSIC).items()} == {
            cell: (OPPOSITE[minimax_value(engine.play(board, cell), CLASSIC)], True)
            for cell in engine.free_cells(board)
        }
    assert search.appraise("XXXOO....", CLASSIC) == {}


def test_a_win_at_once_scores_above_a_later_one():
    found = search.appraise("XX.O...O.", CLASSIC)
    assert max(found, key=lambda cell: found[cell].score) == 2


def test_a_likely_win_ranks_below_a_certain_one(monkeypatch):
    board, game = "XO" + "." * 14, Game(4, 4, 3)
    certain = search.appraise(board, game)[5]
    monkeypatch.setattr(appraisal, "_outcome_of_move", lambda *_: None)
    likely = search.appraise(board, game)[5]
    assert (certain[:2], likely[:2]) == (("win", True), ("win", False))
    assert 0 < likely.score < certain.score


def test_appraisals_on_gomoku_are_exact_only_where_threats_decide(monkeypatch):
    monkeypatch.setattr(appraisal, "_NODES", 2000)
    found = search.appraise(TWO_OPEN_TWOS, GOMOKU)
    assert list(found) == engine.free_cells(TWO_OPEN_TWOS)
    assert found[112][:2] == ("win", True)
    assert found[1][:2] == ("draw", False)
    ignoring_a_three = search.appraise(gomoku([(7, 6), (7, 7), (7, 8)], FAR_AWAY[:2]), GOMOKU)[1]
    assert ignoring_a_three[:2] == ("loss", True)
