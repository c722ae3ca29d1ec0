"""`ttt solve`, and each of the solver's shortcuts against a plain search."""

import json
from functools import partial

import pytest

from tests.plain_search import minimax_value, plain_value, quiet_boards
from tests.support import outcome, run_json
from ttt import checker, engine
from ttt._boards import legal_boards
from ttt._formats.strategy import strategy_text
from ttt._model.errors import GaveUp
from ttt._model.game import Game, parse_game
from ttt._players import solver
from ttt._players.solver import Budget, Prover, bounds, position_of, strategies
from ttt._players.solver.grid import grid_of, members
from ttt._players.solver.threats import ThreatSearch

SHAPES = [parse_game(text) for text in ("5x4:4", "3x7:3", "4x6:4", "6x6:4", "7x5:5", "12x1:3")]


def confirmed_value(board, game):
    """The solver's value, once the independent checker has accepted the strategies behind it."""
    position, prover = position_of(board, game), Prover(Budget())
    outcome = prover.value(position)
    found = strategies.strategies(position, outcome, prover)
    mover = engine.to_move(board)
    assert set(found) == {"win": {mover}, "draw": {"X", "O"}, "loss": {"X", "O"} - {mover}}[outcome]
    for side, moves in found.items():
        text = strategy_text(game, side, strategies.entries(moves, game), board)
        tally = checker.check(checker.parse(text))
        assert outcome == "draw" or not tally.draw
    return outcome


@pytest.fixture
def solve():
    return partial(outcome, "solve")


def test_the_empty_board_as_a_user_runs_it():
    assert run_json("solve") == (0, {"to_move": "X", "value": "draw", "best": 4})


def test_each_values_every_move(solve):
    assert json.loads(solve("x../.o./..x", "--each", "--json")[1])["moves"] == {
        **dict.fromkeys("1357", "draw"),
        **dict.fromkeys("26", "loss"),
    }
    printed = solve("X..", ".O.", "..X", "--each")[1]
    assert printed.startswith("X d l\nd O d\nl d X\n")
    assert "l = loss: 2 6" in printed


@pytest.mark.parametrize("board", ["----x----", "-x-/---/---", "--x|---|---"])
def test_a_board_may_start_with_a_dash(solve, board):
    assert json.loads(solve(board, "--json")[1])["to_move"] == "O"


@pytest.mark.parametrize(
    ("board", "value", "sides", "words"),
    [
        (".........", "draw", ["X", "O"], "a draw for X"),
        ("XO.......", "win", ["X"], "a win for X"),
        ("XO..X....", "loss", ["X"], "Every move loses"),
        ("XX.OO.X..", "win", ["O"], "Best move: 5"),
        ("XXXOO....", "loss", ["X"], "X has won"),
        ("XOXXOOOXX", "draw", ["X", "O"], "it is a draw"),
    ],
)
def test_out_writes_strategies_that_check(solve, tmp_path, board, value, sides, words):
    code, printed, _ = solve(board, "--out", tmp_path)
    assert code == 0
    assert words in printed
    assert json.loads((tmp_path / "result.json").read_text()) == {
        **json.loads(solve(board, "--json")[1]),
        "format": 1,
        "command": "solve",
        "game": "3x3:3",
        "board": board,
        "value": value,
        "strategies": sides,
        "certificate": True,
    }
    assert len(list(tmp_path.glob("strategy-*"))) == len(sides)
    for side in sides:
        certificate = checker.read(tmp_path / f"strategy-{side}.txt")
        assert (certificate.side, certificate.start) == (side, board)
        assert checker.check(certificate).draw == 0 or value == "draw"


def test_a_finished_board_has_no_best_move(solve):
    printed = solve("XXXOO....", "--each", "--json")[1]
    assert json.loads(printed) == {"to_move": "O", "value": "loss", "best": None, "moves": {}}


def test_past_the_size_limit_no_strategy_is_written_or_left(solve, tmp_path, monkeypatch):
    solve("--out", tmp_path)
    monkeypatch.setattr(strategies, "MAX_BOARDS", 100)
    code, printed, note = solve("--out", tmp_path, "--json")
    assert (code, json.loads(printed)["value"]) == (0, "draw")
    assert "No strategies were written" in note
    assert json.loads((tmp_path / "result.json").read_text())["strategies"] == []
    assert not list(tmp_path.glob("strategy-*"))


def test_the_size_limit_is_exact():
    start, prover = position_of(".........", Game()), Prover(Budget())
    size = max(map(len, strategies.strategies(start, "draw", prover).values()))
    assert strategies.strategies(start, "draw", prover, size)
    assert not strategies.strategies(start, "draw", prover, size - 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--game", "15x15:5", "--max-seconds", 1e-9], "Out of time"),
        (["--game", "15x15:5", "--max-memory", 1], "Out of memory"),
        (["--game", "4x4:4", "--max-memory", 1], "leave out --out"),
    ],
)
def test_a_limit_exits_4_with_no_answer(solve, tmp_path, arguments, cause):
    code, printed, error = solve(*arguments, "--json", "--out", tmp_path)
    assert (code, printed, list(tmp_path.iterdir())) == (4, "", [])
    assert cause in error


def test_running_out_of_real_memory_exits_4(solve, monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr(solver, "solve", exhausted)
    assert solve()[:2] == (4, "")


def test_value_gives_up_past_its_nodes():
    assert solver.value("." * 20, Game(5, 4, 4), max_nodes=10_000) == "draw"
    with pytest.raises(GaveUp, match="10 nodes"):
        solver.value("." * 20, Game(5, 4, 4), max_nodes=10)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["XX......."], "cannot arise"),
        (["XXXOOO..."], "cannot arise"),
        (["X..."], "4 cells"),
        ([""], "0 cells"),
        (["X...?...."], "cannot hold"),
        (["--eahc"], "No such option"),
        (["--max-seconds", "nan"], "above 0"),
        (["--max-memory", 0], "above 0"),
        (["--jobs", 2], "Add --parts"),
    ],
)
def test_bad_input_exits_2_with_the_cause(solve, arguments, cause):
    code, printed, error = solve(*arguments)
    assert (code, printed) == (2, "")
    assert cause in error


def test_someone_elses_file_is_kept(solve, tmp_path):
    (tmp_path / "result.json").write_text("mine")
    assert solve("--out", tmp_path)[0] == 2
    assert (tmp_path / "result.json").read_text() == "mine"


@pytest.mark.parametrize("game", ["1x1:1", "2x2:1", "2x2:2", "5x1:2", "1x6:3", "2x3:3"])
def test_tiny_games_in_full(game):
    game = parse_game(game)
    for board in legal_boards(game):
        assert confirmed_value(board, game) == minimax_value(board, game), board


@pytest.mark.parametrize("game", SHAPES, ids=str)
def test_the_best_move_keeps_the_value(game):
    for board in quiet_boards(game, free=8, count=5):
        found = solver.solve(position_of(board, game), Prover(Budget()), each=True)
        assert found.moves[found.best] == found.value == confirmed_value(board, game), board


@pytest.mark.parametrize("game", SHAPES, ids=str)
def test_every_symmetry_maps_lines_to_lines(game):
    grid = grid_of(game)
    lines = set(map(frozenset, grid.streaks))
    for stamps in zip(*grid.stamps[0], strict=True):
        image = [stamp.bit_length() // 2 for stamp in stamps]
        assert sorted(image) == list(range(game.cells))
        assert {frozenset(image[cell] for cell in line) for line in lines} == lines


def test_a_pairing_puts_a_pair_of_its_own_in_every_live_line():
    found = 0
    for game in SHAPES:
        for board in quiet_boards(game, free=game.cells * 2 // 3, count=10):
            position = position_of(board, game)
            if pairs := bounds.pairing(position.grid, position.theirs, position.free):
                found += 1
                pairs = [list(members(pair)) for pair in pairs]
                assert {len(pair) for pair in pairs} == {2}
                cells = [cell for pair in pairs for cell in pair]
                assert len(set(cells)) == len(cells)
                assert set(cells) <= set(members(position.free))
                for line in position.grid.streaks:
                    is_dead = engine.to_move(board) in (board[cell] for cell in line)
                    assert is_dead or any(set(pair) <= set(line) for pair in pairs), board
    assert found >= 10


def test_a_win_by_threats_is_a_win():
    found = 0
    for game in (Game(4, 6, 4), Game(6, 6, 4), Game(3, 7, 3)):
        for board in quiet_boards(game, free=10, count=15):
            cell = ThreatSearch(Budget()).winning_move(position_of(board, game), 3)
            if cell is not None:
                found += 1
                assert plain_value(engine.play(board, cell), game) == "loss", board
    assert found >= 5


def test_threats_solve_a_board_too_roomy_for_a_full_search():
    assert solver.value("." * 49, Game(7, 7, 4), max_nodes=5000) == "win"


def test_zones_solve_a_roomy_draw_in_few_nodes():
    assert solver.value("." * 42, Game(7, 6, 5), max_nodes=2000) == "draw"


@pytest.mark.full
@pytest.mark.parametrize("game", ["6x5:4", "6x6:4", "7x7:4"])
def test_the_checker_confirms_the_wins_on_large_boards(game):
    game = parse_game(game)
    assert confirmed_value("." * game.cells, game) == "win"


@pytest.mark.full
@pytest.mark.parametrize("game", ["5x5:4", "4x7:4", "7x7:4", "6x6:5", "8x7:5"])
def test_the_checker_confirms_positions_too_open_for_a_plain_search(game):
    game = parse_game(game)
    for board in quiet_boards(game, free=14, count=30):
        confirmed_value(board, game)
