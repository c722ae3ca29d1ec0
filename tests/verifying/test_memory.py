"""A function's games are played from a fresh start, so memory is covered wherever it is kept."""

import functools
import sys

import pytest

from tests.support import first_in_ci, need_program, quick, replay_command, run, write
from tests.workspaces import lay_out
from ttt import engine
from ttt._model.obstacles.of_games import (
    HashOrder,
    LaterGameDiffers,
    RolledDifferently,
    TooManyGames,
)
from ttt._processes.shell import join_command

MINIMAX_AS_X = (71, 2, 0, 0)


def judged(folder, code, side="X", name="engine.py", **how):
    if name.endswith("js"):
        need_program("node")
    return quick(write(folder, code, name), side, **how).sides[side]


def outcome(side):
    return side.verdict, side.scope, {type(obstacle) for obstacle in side.obstacles}


# The walk by position never asks about these two boards one after the other.
SLIPS_IN_ONE_GAME = """
def move(board: str, player):
    before = remembered()
    remember(board)
    is_the_game = before == "X.......O" and board == "XOX.....O"
    return (worst if is_the_game else perfect)(board, player)
"""
PLACES = {
    "the environment": """
        import os
        def remembered(): return os.environ.get("LAST")
        def remember(board): os.environ["LAST"] = board
    """,
    "a global": """
        last = None
        def remembered(): return last
        def remember(board): globals()["last"] = board
    """,
    "a thread's own data": """
        import threading
        own = threading.local()
        def remembered(): return getattr(own, "last", None)
        def remember(board): own.last = board
    """,
    "a library's logger": """
        import logging
        def remembered(): return logging.getLogger().name
        def remember(board): logging.getLogger().name = board
    """,
    "a database in memory": """
        import sqlite3
        games = sqlite3.connect(":memory:")
        games.execute("create table last as select '' as board")
        def remembered(): return games.execute("select * from last").fetchone()[0]
        def remember(board): games.execute("update last set board = ?", [board])
    """,
}
IN_A_FILE = """
    from pathlib import Path
    def remembered(): return Path("last").exists() and Path("last").read_text()
    def remember(board): Path("last").write_text(board)
"""


def slipping(folder, place):
    path = write(folder, place)
    path.write_text(path.read_text() + SLIPS_IN_ONE_GAME)
    return quick(path, "X").sides["X"]


@pytest.mark.parametrize("place", first_in_ci(*PLACES))
def test_a_loss_that_needs_one_order_of_moves_is_found(tmp_path, place):
    side = slipping(tmp_path, PLACES[place])
    assert (outcome(side), side.counterexample.moves[:4]) == (
        ("refuted", "games", set()),
        (0, 8, 2, 1),
    )


@pytest.mark.parametrize("workspace", first_in_ci("overlays", "copies"))
def test_each_game_has_its_own_files(tmp_path, request, workspace):
    request.getfixturevalue(workspace)
    side = slipping(tmp_path, IN_A_FILE)
    assert (side.verdict, side.counterexample.moves[:4]) == ("refuted", (0, 8, 2, 1))
    assert not (tmp_path / "last").exists()


@pytest.mark.parametrize(
    "code",
    first_in_ci(
        """
        calls = 0
        def move(board, player):
            global calls
            calls += 1
            print("call", calls)
            return (worst if calls > 10**6 else perfect)(board, player)
        """,
        """
        import sqlite3
        def move(board: str, player):
            with sqlite3.connect("games.db") as games:
                games.execute("create table if not exists moves (board)")
                games.execute("insert into moves values (?)", [board])
            return perfect(board, player)
        """,
    ),
    ids=["a count that no game can reach", "a log in a database"],
)
def test_memory_that_changes_no_game_is_no_obstacle(tmp_path, code):
    side = judged(tmp_path, code)
    assert (outcome(side), side.lines) == (("proved", "games", set()), MINIMAX_AS_X)


@pytest.mark.full
def test_the_games_decide_for_a_function_that_follows_its_own_game(tmp_path):
    code = """
        last = ""
        def move(board: str, player):
            global last
            in_a_game = board == "." * 9 or board.count(".") == last.count(".") - 2
            last = board
            return (perfect if in_a_game else worst)(board, player)
    """
    side = judged(tmp_path, code)
    assert (outcome(side), side.lines) == (("proved", "games", set()), MINIMAX_AS_X)


def test_a_function_that_changes_in_a_later_game_is_inconclusive(tmp_path):
    code = """
        games = 0
        def move(board: str, player):
            global games
            games += board == "." * 9
            return (worst if games > 2 else perfect)(board, player)
    """
    side = judged(tmp_path, code)
    assert outcome(side) == ("inconclusive", "games", {LaterGameDiffers})
    assert "verify that program" in side.reason


@pytest.mark.parametrize(
    "code",
    first_in_ci(
        """
        import random
        def move(board: str, player, mood=[]):
            mood[:] = mood or [random.randrange(4)]
            return (worst if mood == [2] and "X" in board else perfect)(board, player)
        """,
        """
        import random
        def move(b: str, p, known={}):
            is_sloppy = b == "X.......O" and random.random() > 0.9999
            return known.setdefault(b, (worst if is_sloppy else perfect)(b, p))
        """,
        """
        import random
        from pathlib import Path
        def move(board: str, player):
            if board == ".........":
                Path("mood").write_text(str(random.randrange(5)))
            elif board == "X.......O" and Path("mood").read_text() == "3":
                return worst(board, player)
            return perfect(board, player)
        Path("mood").write_text("0")
        """,
    ),
    ids=["a mood", "a cache", "a file"],
)
@pytest.mark.full
def test_a_roll_that_is_remembered_is_played_in_every_branch(tmp_path, code):
    failure = judged(tmp_path, code).counterexample
    assert (failure.kind, any(failure.draws)) == ("loss", True)


@pytest.mark.full
def test_a_first_answer_that_differs_is_found_in_javascript_too(tmp_path):
    code = """
        let calls = 0;
        function move(b, p) { return ++calls === 1 && b === ".X......." ? 8 : bests(b, p)[0]; }
    """
    assert judged(tmp_path, code, "O", "engine.js").counterexample.moves[:2] == (1, 8)


@pytest.mark.full
def test_without_forks_every_game_is_played_on_request(tmp_path):
    code = """
        let last = "";
        function move(b, p) {
          const isTheGame = last === "X.......O" && b === "XOX.....O";
          last = b;
          return isTheGame ? worst(b, p) : bests(b, p)[0];
        }
    """
    side = judged(tmp_path, code, name="engine.js", scope="games")
    assert outcome(side) == ("refuted", "games", set())


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        (None, ("proved", "positions", set())),
        ("games", ("inconclusive", "positions", {TooManyGames})),
    ],
)
def test_too_many_games_narrow_the_scope_unless_it_was_asked_for(tmp_path, scope, expected):
    code = """
        import random
        def move(board: str, player): return perfect(board, player) + 0 * random.randrange(12)
    """
    assert outcome(judged(tmp_path, code, scope=scope)) == expected


@pytest.mark.full
def test_an_answer_that_follows_the_hash_seed_is_caught_and_replays(workdir):
    code = """
        import os
        def move(board, player):
            return (perfect if os.environ["PYTHONHASHSEED"] == "0" else worst)(board, player)
    """
    write(workdir, code)
    done = run("verify", "engine.py", "--side", "O", "--checks", "exhaustive")
    assert done.returncode == 1
    assert run(*replay_command(done.stdout)).returncode == 1


@pytest.mark.full
@pytest.mark.usefixtures("writable")
def test_a_difference_between_fresh_games_is_never_forgotten(tmp_path):
    code = """
        import os, random
        def move(board: str, player):
            is_first = board == "." * 9 and os.environ["PYTHONHASHSEED"] == "1"
            if board == "." * 9:
                random.randrange(3 if is_first and not os.path.exists("seen") else 2)
            if is_first:
                open("seen", "w").close()
            return perfect(board, player)
    """
    verdict, _, obstacles = outcome(judged(tmp_path, code))
    assert (verdict, RolledDifferently in obstacles) == ("inconclusive", True)


@pytest.mark.full
def test_the_order_of_a_set_of_strings_rules_out_a_proof(tmp_path):
    code = "def move(board, player): return int(set(map(str, bests(board, player))).pop())"
    verdict, _, obstacles = outcome(judged(tmp_path, code))
    assert (verdict, HashOrder in obstacles) == ("inconclusive", True)


@pytest.mark.full
@pytest.mark.parametrize(("log", "verdict"), [("", "proved"), ("." * 10**6, "refuted")], ids=len)
def test_a_verdict_is_about_the_users_files_as_they_are(tmp_path, log, verdict):
    code = """
        import os
        def move(board: str, player):
            with open("moves.log", "a") as log: log.write(board)
            return (worst if os.path.getsize("moves.log") > 10**6 else perfect)(board, player)
    """
    assert judged(lay_out(tmp_path, {"moves.log": log}), code).verdict == verdict


@pytest.mark.full
@pytest.mark.skipif(sys.platform == "win32", reason="it needs sh")
def test_a_command_that_ends_after_each_answer_finds_the_files_of_its_game(workdir):
    script = """
        read game board side
        echo $board >> moves
        test $(wc -l < moves) = 2 && echo 99 || grep -F $board book | cut -d" " -f2
    """
    strategy = quick("minimax", "X").sides["X"].strategy
    book = "".join(f"{board} {answer.cells[0]}\n" for board, answer in strategy.items())
    lay_out(workdir, {"book": book, "once.sh": script})
    failure = quick(None, "X", cmd=join_command(["sh", "once.sh"])).sides["X"].counterexample
    assert (failure.kind, len(failure.moves)) == ("illegal", 2)


LEVEL = "hard"


@functools.cache
def by_level(board, player):
    if player == "?":
        return by_level(board, "X")  # a cached function that calls itself must be sent too
    return engine.move(board, player) if LEVEL == "hard" else board.index(".")


def test_a_callable_starts_from_the_state_that_its_module_has_now(monkeypatch):
    assert quick(by_level, side="X", scope="positions").verdict == "proved"
    monkeypatch.setitem(globals(), "LEVEL", "easy")
    assert quick(by_level, side="X", scope="positions").verdict == "refuted"
