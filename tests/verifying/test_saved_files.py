"""A function that writes files is proved only if every game was played from fresh ones."""

import os
import sys
from contextlib import ExitStack

import pytest

from tests.support import quick, write
from tests.workspaces import lay_out
from ttt._subjects.functions.loading.load import load
from ttt._model.arguments import EngineArguments
from ttt._model.obstacles.of_functions import AnswerChanged, TooManyGamesWithFiles
from ttt._model.results import Shard
from ttt._processes.shell import join_command
from ttt._model.settings import Settings
from ttt.shards._plan import Plan
from ttt.shards._worker import Worker

pytestmark = pytest.mark.usefixtures("thorough")


def obstacles_of(side):
    return side.verdict, [type(obstacle) for obstacle in side.obstacles]


REMEMBERS_IN_A_FILE = """
    from pathlib import Path
    def move(board: str, player):
        with open("moves", "a") as log: log.write(board + " ")
        if Path("moves").read_text().split() == {history}:
            return worst(board, player)
        return perfect(board, player)
"""


@pytest.mark.usefixtures("each_workspace")
def test_a_functions_file_is_no_obstacle_unless_it_changes_a_move_in_some_game(tmp_path):
    harmless = write(tmp_path, REMEMBERS_IN_A_FILE.format(history=None))
    assert quick(harmless, function=True).verdict == "proved"
    history = ["........X", "....O..XX"]  # which no order of the walk gives
    steered = write(tmp_path, REMEMBERS_IN_A_FILE.format(history=history))
    side = quick(steered, function=True).sides["O"]
    assert side.verdict != "proved"
    assert "with the files of its own game" in str(side.obstacles[0])


@pytest.mark.usefixtures("each_workspace")
def test_a_function_that_logs_to_a_database_from_its_first_move_on_is_proved(tmp_path):
    code = """
        import sqlite3
        @cache
        def database():
            games = sqlite3.connect("games.db")
            games.execute("create table if not exists moves (board)")
            return games
        def move(board: str, player):
            with database() as games: games.execute("insert into moves values (?)", [board])
            return perfect(board, player)
    """
    assert quick(write(tmp_path, code), "X", function=True).verdict == "proved"


@pytest.mark.parametrize(("log", "verdict"), [("", "proved"), ("." * 10**6, "refuted")], ids=len)
def test_a_verdict_is_about_the_users_files_as_they_are(tmp_path, log, verdict):
    code = """
        import os
        def move(board: str, player):
            with open("moves.log", "a") as log: log.write(board)
            return (worst if os.path.getsize("moves.log") > 10**6 else perfect)(board, player)
    """
    assert quick(write(lay_out(tmp_path, {"moves.log": log}), code), "X").verdict == verdict


@pytest.mark.usefixtures("each_workspace")
def test_every_roll_that_a_file_may_keep_is_played(tmp_path):
    code = """
        import random
        from pathlib import Path
        def move(board: str, player):
            if board == ".........":
                Path("mood").write_text(str(random.randrange(5)))
            elif board == "X.......O" and Path("mood").read_text() == "3":
                return worst(board, player)
            return perfect(board, player)
        Path("mood").write_text("0")
    """
    side = quick(write(tmp_path, code), "X").sides["X"]
    assert "with the files of its own game" in str(side.obstacles[0])
    assert obstacles_of(side) == ("refuted", [AnswerChanged])


@pytest.mark.usefixtures("each_workspace")
def test_a_file_counts_even_if_it_is_gone_when_the_walk_ends(tmp_path):
    code = """
        from pathlib import Path
        def move(board: str, player):
            if board.count(".") < 5:
                Path("moves").unlink(missing_ok=True)
                return perfect(board, player)
            with open("moves", "a") as log: log.write(board + " ")
            is_the_game = Path("moves").read_text().split() == ["." * 9, "X.......O", "XOX.....O"]
            return (worst if is_the_game else perfect)(board, player)
    """
    side = quick(write(tmp_path, code), "X").sides["X"]
    assert obstacles_of(side) == ("refuted", [AnswerChanged])


@pytest.mark.full
@pytest.mark.skipif(sys.platform == "win32", reason="it needs sh")
@pytest.mark.usefixtures("each_workspace")
def test_a_command_that_ends_after_each_answer_finds_the_files_of_its_game(workdir):
    script = """
        read game board side
        echo $board >> moves
        test $(wc -l < moves) = 2 && echo 99 || grep -F $board book | cut -d" " -f2
    """
    strategy = quick("minimax", "X").sides["X"].strategy
    book = "".join(f"{board} {answer.cells[0]}\n" for board, answer in strategy.items())
    lay_out(workdir, {"book": book, "once.sh": script})
    side = quick(None, "X", cmd=join_command(["sh", "once.sh"])).sides["X"]
    assert obstacles_of(side) == ("inconclusive", [AnswerChanged])


def test_no_worker_takes_an_answer_whose_write_it_has_not_seen(workdir):
    code = """
        from pathlib import Path
        def move(board: str, player):
            if board == ".........":
                Path("began").write_text("")
            is_slack = board == "X.......O" and Path("began").exists()
            return (worst if is_slack else perfect)(board, player)
    """
    engine = load(EngineArguments(str(write(workdir, code))), None)
    plan = Plan(engine, Settings("X", checks=("exhaustive",)))
    with ExitStack() as stack:
        first, second = (Worker(plan, workdir.name + str(os.getpid()), stack) for _ in range(2))
        assert first.run("X", Shard(2, 9)).verdict == "partial"
        assert obstacles_of(second.run("X", Shard(9, 9)).sides["X"]) == ("refuted", [])


LOGS_AND_CHOOSES = """
    import random
    def move(board: str, player):
        with open("log", "a") as log: log.write(board)
        return {choice}
"""


def test_games_past_the_cap_are_an_obstacle(tmp_path, monkeypatch):
    engine = write(tmp_path, LOGS_AND_CHOOSES.format(choice="perfect(board, player)"))
    moves = 91  # in its 73 games, on 81 positions
    monkeypatch.setattr("ttt._verifying.saved_files._MOST_MOVES", moves)
    assert obstacles_of(quick(engine, "X").sides["X"]) == ("proved", [])
    monkeypatch.setattr("ttt._verifying.saved_files._MOST_MOVES", moves - 1)
    assert obstacles_of(quick(engine, "X").sides["X"]) == ("inconclusive", [TooManyGamesWithFiles])


@pytest.mark.parametrize(
    ("choice", "start"),
    [
        ("perfect(board, player)", "any"),
        ("perfect(board, player) + 0 * random.randrange(101)", "start"),
    ],
)
def test_too_many_first_moves_are_an_obstacle_until_the_log_is_named(
    tmp_path, monkeypatch, choice, start
):
    engine = write(tmp_path, LOGS_AND_CHOOSES.format(choice=choice))
    side = quick(engine, "X", start=start).sides["X"]
    assert obstacles_of(side) == ("inconclusive", [TooManyGamesWithFiles])
    monkeypatch.setenv("TTT_WRITABLE", str(tmp_path))
    assert quick(engine, "X", start=start).verdict == "proved"


@pytest.mark.full
@pytest.mark.usefixtures("each_workspace")
def test_a_function_that_logs_and_breaks_ties_at_random_is_proved(tmp_path):
    engine = write(tmp_path, LOGS_AND_CHOOSES.format(choice="random.choice(bests(board, player))"))
    assert quick(engine).verdict == "proved"


@pytest.mark.usefixtures("each_workspace")
def test_what_it_writes_only_while_it_loads_is_no_obstacle(tmp_path):
    code = """
        with open("table", "wb") as table: table.truncate(11 * 2**20)
        def move(board: str, player): return perfect(board, player)
    """
    assert quick(write(tmp_path, code), "X", start="any").verdict == "proved"


def test_what_another_function_writes_when_it_is_probed_is_no_obstacle(tmp_path):
    code = """
        def make_move(board, player):
            with open("saved", "w") as saved: saved.write(str(board))
        def computer_move(board, player):
            return perfect("".join(mark if mark in "XO" else "." for mark in board), player)
        board = [" "] * 9
    """
    assert quick(write(tmp_path, code), "X", start="any").verdict == "proved"


@pytest.mark.usefixtures("each_workspace")
def test_what_a_command_writes_as_it_starts_is_no_obstacle(workdir):
    """Java does so, and so does many a tool that builds and runs a program."""
    code = """
        import sys
        open("cache", "w").close()
        for line in sys.stdin: print(perfect(*line.split()[1:]), flush=True)
    """
    command = join_command([sys.executable, str(write(workdir, code))])
    assert quick(None, "X", cmd=command, start="any").verdict == "proved"


def test_a_function_whose_files_cannot_be_put_back_is_not_proved(tmp_path):
    code = """
        def move(board: str, player):
            with open("table", "wb") as table: table.truncate(11 * 2**20)
            return perfect(board, player)
    """
    side = quick(write(tmp_path, code), "X").sides["X"]
    assert (side.verdict, "cannot put back" in str(side.reason)) == ("inconclusive", True)
