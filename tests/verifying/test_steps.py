"""The checks on a real engine: each alone, in the user's threads and tests, and in good time."""

import runpy
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ttt
from tests.support import ENGINES, write
from ttt import engine
from ttt._boards import boards_along
from ttt._checks.exhaustive import Walk
from ttt._checks.games import play_games
from ttt._checks.opponent import Punisher
from ttt._checks.smt.solver import Solver, Undecided
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, Disagreement, GaveUp
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Saved
from ttt._model.obstacles.of_runs import NoStart
from ttt._model.results import BadLine, Shard
from ttt._model.settings import Settings
from ttt._model.strategy import Answer
from ttt._processes.watch import Watch
from ttt._run import verify
from ttt._subjects.functions.loading.load import load
from ttt._subjects.functions.player import open_function
from ttt._verifying import by_z3
from ttt._verifying.run import verify_subject

GREEDY = str(ENGINES / "greedy.py")
ROW = Game(5, 1, 3)


def judged(name, side, *checks, game=None, on_failure=lambda *_: None, **how):
    chosen = Settings(side, checks, jobs=1, **how)
    return verify(EngineArguments(str(name)), game, chosen, on_failure=on_failure).sides[side]


def broken(*_, **__):
    raise RuntimeError("this code is broken")


@pytest.mark.parametrize(
    ("name", "side", "check", "verdict", "status"),
    [
        ("minimax", "X", "z3", "proved", "proved"),
        ("first-free", "O", "z3", "refuted", "refuted"),
        ("minimax", "X", "games", "inconclusive", "unrefuted"),
        ("first-free", "O", "games", "refuted", "refuted"),
    ],
)
def test_z3_and_the_games_need_none_of_the_walk(monkeypatch, name, side, check, verdict, status):
    monkeypatch.setattr(Walk, "__init__", broken)
    found = judged(name, side, check)
    assert (found.verdict, found.checks[check].status, found.lines) == (verdict, status, None)


def test_z3_alone_logs_its_rounds_and_is_given_the_counts():
    found = judged("minimax", "X", "z3")
    assert (found.verdict, found.lines, found.positions) == ("proved", (71, 2, 0, 0), 81)
    assert found.checks["exhaustive"].status == "skipped"
    assert "Round 1: Z3 proposes" in found.checks["z3"].log
    assert found.checks["z3"].log.count("the engine answers") == 81


def test_z3_alone_is_given_the_shortest_loss():
    found = judged(GREEDY, "O", "z3", scope="positions")
    assert (found.lines, found.counterexample.moves) == ((318, 135, 4, 0), (0, 4, 8, 2, 6, 7, 3))


def test_a_blind_walk_cannot_undo_z3s_refutation(monkeypatch):
    monkeypatch.setattr(Walk, "_found", lambda *_: None)
    found = judged("first-free", "O", "z3")
    assert (found.verdict, found.lines) == ("refuted", None)


def test_a_proof_is_never_shown_beside_a_counted_loss(monkeypatch):
    def finds_a_loss(walk, *_, **__):
        walk.bad_line_for = lambda claim: BadLine("loss", ".....", (1,))
        return walk

    monkeypatch.setattr(Walk, "run", finds_a_loss)
    with pytest.raises(Disagreement, match="counting them met loss after 1"):
        judged("minimax", "X", "z3", game=ROW)


@pytest.mark.full
@pytest.mark.parametrize(
    "choice",
    ["bests(board, player)[time.time_ns() // 1000 % 2 - 1]", "bests(board, player)[next(calls)]"],
    ids=["the clock", "hidden state"],
)
def test_z3_alone_proves_nothing_of_an_engine_that_its_record_does_not_describe(tmp_path, choice):
    code = f"""
        import itertools, time
        calls = itertools.cycle([0, -1])
        def move(board: str, player): return {choice}
    """
    found = judged(write(tmp_path, code), "X", "z3")
    assert (found.verdict, bool(found.obstacles)) == ("inconclusive", True)
    assert found.checks["z3"].status != "proved"


def test_z3_alone_from_any_board_names_its_start():
    assert judged("minimax", "X", "z3", game=ROW, start="any").verdict == "proved"
    found = judged("first-free", "O", "z3", game=ROW, start="any")
    assert (found.verdict, " from " in found.checks["z3"].detail) == ("refuted", True)


@pytest.mark.parametrize(("limit", "verdict"), [(80, "inconclusive"), (81, "proved")])
def test_z3_asks_up_to_its_limit(monkeypatch, limit, verdict):
    monkeypatch.setattr(by_z3, "MAX_POSITIONS", limit)
    assert judged("minimax", "X", "z3").verdict == verdict


@pytest.mark.parametrize(("error", "verdict"), [(Undecided, "proved"), (GaveUp, "inconclusive")])
def test_z3_giving_up_ends_only_its_own_check(monkeypatch, error, verdict):
    def gives_up(solver, goal):
        raise error("no time")

    monkeypatch.setattr(Solver, "find", gives_up)
    found = judged("minimax", "X", "exhaustive", "z3", game=ROW)
    assert (found.verdict, found.checks["z3"].status) == (verdict, "inconclusive")


def test_the_number_of_games_can_be_set():
    check = judged("minimax", "O", "games", games=7).checks["games"]
    assert (check.detail, len(set(check.log.splitlines()))) == ("7 distinct games", 7)


@pytest.mark.parametrize("games", [0, 1_000_001])
def test_an_impossible_number_of_games_is_refused(games):
    with pytest.raises(BadInput, match="1 to 1,000,000 games"):
        Settings(games=games).check(Game())


def test_only_games_can_try_a_board_past_36_cells():
    Settings(checks=("games",)).check(Game(15, 15, 5))
    with pytest.raises(BadInput, match="--checks games"):
        Settings(checks=("games", "z3")).check(Game(37, 1, 5))


@pytest.mark.parametrize(
    ("name", "game"),
    [("first-free", Game(7, 7, 4)), pytest.param(GREEDY, Game(15, 15, 5), marks=pytest.mark.full)],
)
def test_games_show_a_real_loss_on_a_board_too_large_to_walk(name, game):
    moves = judged(name, "X", "games", game=game).counterexample.moves
    assert engine.winner(boards_along("." * game.cells, moves)[-1], game) == "O"


def greedy_games(game, side, seed):
    move = cache(runpy.run_path(GREEDY)["move"])

    def play(board, rolls):
        return Answer((move(board, side, game),))

    return play_games(game, side, play, {}, ["." * game.cells], seed, opponent=Punisher(game))


def test_greedy_is_refuted_as_o_on_nine_seeds_in_ten():
    assert sum(bool(greedy_games(Game(), "O", seed).finding) for seed in range(10)) >= 9


def test_traps_beat_greedy_where_the_solver_sees_no_win_at_first():
    game = Game(5, 5, 4)
    moves = greedy_games(game, "O", 0).finding.moves
    assert engine.winner(boards_along("." * 25, moves)[-1], game) == "X"


def test_the_first_loss_is_told_before_the_walk_ends(monkeypatch):
    told, walks, real = [], [], Walk.__init__
    monkeypatch.setattr(Walk, "__init__", lambda walk, *a: walks.append(walk) or real(walk, *a))

    def on_failure(side, failure):
        told.append((failure.moves, len(walks[0].strategy)))

    found = judged("first-free", "O", "exhaustive", on_failure=on_failure)
    ((moves, positions_asked),) = told
    assert moves == found.counterexample.moves == (0, 1, 3, 2, 6)
    assert (positions_asked < 20, found.positions, found.lines.loss) == (True, 158, 429)


def test_a_refuted_engine_that_can_get_no_counts_is_not_walked_to_the_end(tmp_path):
    code = """
        import time
        def move(board: str, player): return board.index(".") + (time.time() < 0)
    """
    found = judged(write(tmp_path, code), "O", "exhaustive", "z3")
    assert (found.verdict, found.lines, found.positions < 20) == ("refuted", None, True)
    assert (found.checks["exhaustive"].status, found.checks["z3"].status) == ("refuted", "skipped")


def test_a_side_with_no_start_is_not_proved_of_nothing():
    found = judged("minimax", "O", "exhaustive", "z3", game=Game(2, 2, 2), start="any")
    assert (found.verdict, found.obstacles) == ("inconclusive", (NoStart(),))


def test_a_shard_with_no_start_of_its_own_is_partial():
    how = {"game": Game(3, 1, 3), "start": "any", "shard": Shard(50, 50)}
    found = judged("minimax", "X", "exhaustive", "games", "z3", **how)
    assert (found.verdict, found.lines) == ("partial", (0, 0, 0, 0))


FROM_FOUR_THREADS = """
import ttt
from concurrent.futures import ThreadPoolExecutor
with ThreadPoolExecutor(4) as threads:
    print(*threads.map(lambda _: ttt.verify("minimax", side="X").verdict, range(4)))
"""


@pytest.mark.full
def test_verify_from_four_threads(workdir):
    done = subprocess.run([sys.executable, "-c", FROM_FOUR_THREADS], capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()) == (0, ["proved"] * 4), done.stderr
    assert list(workdir.iterdir()) == []


def test_assert_unbeatable_inside_the_users_own_given_test():
    @settings(max_examples=2, suppress_health_check=[])  # as users have it, unlike our profile
    @given(st.sampled_from(["3x1:2", "4x1:3"]))
    def users_test(game):
        result = ttt.assert_unbeatable("minimax", game, side="X")
        assert result.sides["X"].checks["games"].status == "unrefuted"

    users_test()


def test_an_obstacle_from_loading_rules_out_a_proof_but_not_a_refutation():
    def verdict_on(name, side):
        loaded = load(EngineArguments(name), ROW)._replace(obstacles=(Saved("a doubt"),))
        chosen, watch = Settings(side, ("exhaustive",), jobs=1), Watch(print, 2000)
        with open_function(loaded, chosen, watch) as subject:
            return verify_subject(subject, chosen, watch).verdict

    assert (verdict_on("minimax", "X"), verdict_on("first-free", "O")) == (
        "inconclusive",
        "refuted",
    )
