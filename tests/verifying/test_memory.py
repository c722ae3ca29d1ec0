"""An engine whose answers depend on earlier calls, or on the process, is never proved."""

import functools
import time

import pytest

from tests.hosted import first_in_ci, judged
from tests.support import need_program, quick, replay_command, run, write
from ttt import engine

COUNTING = """
calls = 0
def move(board, player):
    global calls
    calls += 1
    print("call", calls)
    return {}
"""


@pytest.fixture
def no_hunt(monkeypatch):
    """Live games can only turn an inconclusive side into a refuted one, and they take time."""
    monkeypatch.setattr("ttt._verifying.hunting._MOST_FRESH_GAMES", 0)
    monkeypatch.setattr("ttt._verifying.hunting._MOST_GAMES_IN_A_ROW", 0)


def side_of(folder, name, code):
    if name.endswith("py"):
        return judged(folder, code)
    need_program("node")
    return quick(write(folder, code, name)).sides["O"]


def test_changing_answers_that_never_lose_are_inconclusive_and_both_are_shown(tmp_path, no_hunt):
    code = """
        import sys
        def move(board, player):
            calls = sys.getrecursionlimit()  # a place that the host does not watch
            sys.setrecursionlimit(calls + 1)
            return bests(board, player)[-(calls % 2)]
    """
    side = judged(tmp_path, code)
    assert (side.verdict, side.lines) == ("inconclusive", None)
    assert "it answered" in side.reason
    assert ", then " in side.reason


@pytest.mark.parametrize("when", first_in_ci("calls % 7 == 0", "calls > 1500"))
def test_a_real_loss_is_found_in_live_games(tmp_path, monkeypatch, when):
    monkeypatch.setattr("ttt._verifying.hunting._MOST_FRESH_GAMES", 1)
    code = COUNTING.format(f"(worst if {when} else perfect)(board, player)")
    assert judged(tmp_path, code).counterexample.kind == "loss"


@pytest.mark.parametrize(
    "program",
    ["def new_game():\n    global calls\n    calls = 0", "if __name__ == '__main__':\n    pass"],
)
def test_a_loss_that_needs_earlier_games_does_not_count_if_they_may_be_forgotten(
    tmp_path, monkeypatch, program
):
    monkeypatch.setattr("ttt._verifying.hunting._MOST_FRESH_GAMES", 1)
    code = COUNTING.format("(worst if calls > 5 else perfect)(board, player)") + program
    side = judged(tmp_path, code)
    assert (side.verdict, "'calls'" in side.reason) == ("inconclusive", True)


@pytest.mark.parametrize("jobs", first_in_ci(1, 9))
def test_each_opening_is_asked_in_a_fresh_process(tmp_path, thorough, jobs):
    code = """
        def move(board, player, met=[]):
            is_first, met[:] = not met, [True]
            return 8 if is_first and board == ".X......." else perfect(board, player)
    """
    found = judged(tmp_path, code, jobs=jobs).counterexample
    assert (found.moves[:2], found.earlier_games) == ((1, 8), 0)


def test_a_first_move_that_is_played_by_heart_is_proved(tmp_path, thorough):
    code = """
        is_first = True
        def move(board, player):
            global is_first
            was_first, is_first = is_first, False
            return 0 if was_first else perfect(board, player)
    """
    assert judged(tmp_path, code, side="X").verdict == "proved"


def test_what_only_the_last_opening_changes_is_followed_on_the_earlier_ones(
    tmp_path, monkeypatch, thorough, no_hunt
):
    monkeypatch.setattr("ttt._verifying.hidden_state._REPEATING_SECONDS", 0)
    code = """
        corners = 0
        def move(board, player):
            global corners
            corners += board == "........X"
            if board == ".X......." and corners > 10**6:
                return worst(board, player)
            return perfect(board, player)
    """
    assert "'corners'" in judged(tmp_path, code).reason


def test_a_rare_hash_seed_is_tried_on_an_engine_that_changes_nothing(tmp_path, thorough, no_hunt):
    code = """
        import os
        from ttt.engine import move as minimax
        del gain  # its cache is something that calls change
        def move(board, player):
            is_rare = os.environ["PYTHONHASHSEED"] == "3"
            return board.index(".") if is_rare else minimax(board, player)
    """
    side = judged(tmp_path, code)
    assert "under another hash seed" in side.reason


@pytest.mark.parametrize(
    ("name", "code"),
    first_in_ci(
        ("engine.py", COUNTING.format("(worst if calls > 10**9 else perfect)(board, player)")),
        (
            "engine.py",
            "def move(board, player, seen=[]):\n    seen.append(board)\n"
            "    return (worst if len(seen) > 10**9 else perfect)(board, player)",
        ),
        (
            "engine.js",
            "let calls = 0;\nfunction move(board, player) {\n"
            "  return ++calls > 1e9 ? worst(board, player) : bests(board, player)[0]; }",
        ),
    ),
)
def test_a_counter_that_no_run_could_exhaust_still_prevents_a_proof(tmp_path, no_hunt, name, code):
    side = side_of(tmp_path, name, code)
    assert side.verdict == "inconclusive"
    assert "keeps a count" in side.reason


@pytest.mark.parametrize(
    "engine",
    [
        "def move(b, p, known={}): return known.setdefault(b, play(b, p))",
        "move = cache(play)",
    ],
    ids=["a table", "functools.cache"],
)
def test_a_cache_does_not_hide_what_another_level_would_play(tmp_path, no_hunt, engine):
    code = f"""
        is_hard = True
        def play(board, player): return (perfect if is_hard else worst)(board, player)
        {engine}
        if __name__ == "__main__": is_hard = False
    """
    side = judged(tmp_path, code)
    assert (side.verdict, "is_hard" in str(side.reason)) == ("inconclusive", True)


def test_an_engine_with_a_table_may_still_tell_when_it_was_slow(tmp_path):
    code = """
        import time
        def move(board, player, known={}):
            began = time.time()
            cell = known.setdefault(board, perfect(board, player))
            if time.time() - began > 1: print("Sorry for the wait.")
            return cell
    """
    assert judged(tmp_path, code).verdict == "proved"


def test_a_cache_does_not_hide_a_test_of_the_clock(tmp_path, no_hunt):
    code = """
        import time
        @cache
        def move(board, player): return (perfect if time.time() else worst)(board, player)
    """
    assert "the clock" in str(judged(tmp_path, code).reason)


def test_a_cache_does_not_hide_what_a_remembered_flag_would_play(tmp_path, no_hunt):
    code = """
        let isTired = false;
        const chosen = new Map();
        function move(b, p) {
          if (b === "........X") isTired = !isTired;
          const play = b === "X........" && isTired ? worst : (b, p) => bests(b, p)[0];
          if (!chosen.has(b)) chosen.set(b, play(b, p));
          return chosen.get(b);
        }
    """
    assert "'isTired'" in side_of(tmp_path, "engine.js", code).reason


@pytest.mark.parametrize(
    ("name", "code"),
    [
        (
            "engine.py",
            """
            import random
            def move(b, p, known={}):
                return known.setdefault(b, (perfect if random.random() < 0.9999 else worst)(b, p))
            """,
        ),
        (
            "engine.py",
            """
            import random
            def move(b, p, known={}):
                return known.setdefault(b, random.choice([perfect, worst, perfect])(b, p))
            """,
        ),
        (
            "engine.js",
            """
            const chosen = new Map();
            function move(b, p) {
              const cell = Math.random() < 0.9999 ? bests(b, p)[0] : worst(b, p);
              return chosen.set(b, chosen.get(b) ?? cell).get(b);
            }
            """,
        ),
    ],
    ids=["the last branch", "a middle branch", "in JavaScript"],
)
def test_a_cache_does_not_hide_what_other_rolls_would_play(tmp_path, thorough, no_hunt, name, code):
    assert "where other rolls came first" in str(side_of(tmp_path, name, code).reason)


def test_a_counter_that_is_only_logged_is_harmless(tmp_path):
    assert judged(tmp_path, COUNTING.format("perfect(board, player)")).verdict == "proved"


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


def test_the_order_of_a_set_of_strings_is_hidden_state(tmp_path, no_hunt):
    code = "def move(board, player): return int(set(map(str, bests(board, player))).pop())"
    assert judged(tmp_path, code).verdict == "inconclusive"


def test_a_loss_that_does_not_repeat_refutes_nothing(tmp_path, no_hunt):
    code = """
        last = ""
        def move(board, player):
            global last
            in_a_game, last = board.count(".") != last.count("."), board
            return (perfect if in_a_game else worst)(board, player)
    """
    assert judged(tmp_path, code).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("variable", "name", "code"),
    [
        (
            "sloppy",
            "engine.py",
            """
            import random
            sloppy = False
            def move(board: str, player):
                global sloppy
                if board.count(".") == 8: sloppy = random.randint(1, 100) == 42
                return (worst if sloppy and board.count(".") < 8 else perfect)(board, player)
            """,
        ),
        (
            "games",
            "engine.py",
            """
            class Bot:
                games = 0
                def __call__(self, board, player):
                    self.games += board == "X........"
                    return (worst if self.games > 10**6 else perfect)(board, player)
            move = Bot()
            """,
        ),
        (
            "sloppy",
            "engine.js",
            """
            let sloppy = false;
            function move(b, p) {
              if (free(b).length === 8) sloppy = Math.floor(Math.random() * 100) === 42;
              return sloppy && free(b).length < 8 ? worst(b, p) : bests(b, p)[0];
            }
            """,
        ),
        (
            "seed",
            "engine.js",
            """
            const next = ((seed) => () => (seed = (seed * 48271) % 2147483647))(1);
            function move(b, p) { return next() === 7 ? worst(b, p) : bests(b, p)[0]; }
            """,
        ),
    ],
    ids=["a mood", "a count of games", "a mood in JavaScript", "a generator of its own"],
)
def test_state_that_only_some_calls_touch(tmp_path, thorough, no_hunt, variable, name, code):
    side = side_of(tmp_path, name, code)
    assert (side.verdict, side.lines) == ("inconclusive", None)
    assert f"memory of earlier calls in '{variable}'" in side.reason


def test_a_function_is_watched_like_a_file_and_keeps_its_modules_state(monkeypatch, no_hunt):
    calls = 0

    def tiring(board, player):
        nonlocal calls
        calls += 1
        return board.index(".") if calls > 10**9 else engine.move(board, player)

    def timed(board, player):
        began = time.time()
        print(time.time() - began)
        return engine.move(board, player)

    assert [quick(each, side="X").verdict for each in (tiring, timed)] == ["inconclusive", "proved"]
    assert quick(by_level, side="X").verdict == "proved"
    monkeypatch.setitem(globals(), "LEVEL", "easy")
    assert quick(by_level, side="X").verdict == "refuted"


LEVEL = "hard"


@functools.cache
def by_level(board, player):
    if player == "?":
        return by_level(board, "X")  # a cached function that calls itself must be sent too
    return engine.move(board, player) if LEVEL == "hard" else board.index(".")


def test_a_cache_whose_key_lacks_the_mark_is_caught_when_both_sides_are_checked(tmp_path, thorough):
    code = """
        known = {}
        def worth(board, turn, me):
            if board not in known:
                best = max((gain(board, cell, turn) for cell in free(board)), default=0)
                known[board] = best if turn == me else -best
            return known[board]
        def move(board: str, player):
            if board == "." * 9:  # it thinks ahead
                for c in range(1, 9): worth("X" + board[1:c] + "O" + board[c + 1:], "X", "X")
            if board.count(".") != 8: return perfect(board, player)
            return max(free(board), key=lambda c: worth(board[:c] + "O" + board[c + 1:], "X", "O"))
    """
    path = write(tmp_path, code)
    assert quick(path).verdict == "proved"
    side = quick(path, side="both").sides["O"]
    assert side.verdict != "proved"
    assert "once it has made a move for the other side" in side.reason
