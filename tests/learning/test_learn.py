"""The learner, its teacher, its file and `ttt learn`."""

import json
import math
import os
import random
import signal
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from tests.support import SAMPLES, first_in_ci, run, run_here, run_json
from ttt import engine
from ttt._boards import boards_along, legal_boards
from ttt._formats import learned as learned_file
from ttt._learning import course
from ttt._learning.examiner import Examiner, exact_odds
from ttt._learning.teacher import move_to_strike, teach
from ttt._learning.training import Training, random_game
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._players.learner.patterns import Patterns
from ttt._players.learner.player import Learner
from ttt._report import learning as report
from ttt._verifying import by_z3

SAMPLE = SAMPLES / "learned-1.json"
NOTHING = {"X": {}, "O": {}}
TINY = Game(2, 2, 2)  # X wins every game, at move 3
SMALL = Game(3, 2, 3)  # a draw that O can throw away
OPEN_BOARDS = [board for board in legal_boards(Game()) if not engine.is_over(board)]


def load_learner(path):
    return Learner.from_learned(learned_file.read_learned(path))


def trained(games, seed=0):
    training = Training(Game(), seed)
    training.play_until(games)
    return Learner(Game(), training.patterns)


def test_it_keeps_every_board_of_won_games_and_nothing_else():
    chance = random.Random("7")
    played = [random_game(Game(), chance) for _ in range(200)]
    assert {winner for winner, _ in played} == {"X", "O", None}
    for winner, boards in played:
        assert engine.is_over(boards[-1])
        assert engine.winner(boards[-1]) == winner
    for side, patterns in trained(200, seed=7).patterns.items():
        won = (boards for winner, boards in played if winner == side)
        assert patterns.counts == Counter(board for boards in won for board in boards)


def test_it_plays_the_commonest_pattern_and_any_of_equals():
    counts = {"XO.......": 2, "X...O....": 5, "X.......O": 5, "X.O.X....": 99}
    learner = Learner(Game(), {"X": {}, "O": counts})
    assert learner.move("X........", "O") == {4, 8}
    assert learner.move("....X....", "O") == {2}  # from the one pattern that applies
    assert learner.move("........X", "O") == set(range(8))  # none applies


def test_struck_moves_give_way_to_other_patterns_then_to_any_move_left():
    learner = Learner(Game(), {"X": {"X........": 3, "....X....": 9}, "O": {}})
    learner.strike_out("." * 9, 4)
    assert learner.move("." * 9, "X") == {0}
    learner.strike_out("." * 9, 0)
    assert learner.move("." * 9, "X") == {1, 2, 3, 5, 6, 7, 8}


@pytest.mark.parametrize("side", "XO")
def test_the_index_finds_what_a_plain_scan_finds(side):
    counts = trained(40).patterns[side].counts
    patterns = Patterns(side, counts)
    for board in (board for board in OPEN_BOARDS[::3] if engine.to_move(board) == side):
        applying = [
            pattern
            for pattern in counts
            if pattern != board and all(a in (".", b) for a, b in zip(board, pattern, strict=True))
        ]
        most_free = max((pattern.count(".") for pattern in applying), default=0)
        votes = Counter()
        for pattern in (pattern for pattern in applying if pattern.count(".") == most_free):
            votes.update(
                {c: counts[pattern] for c in engine.free_cells(board) if pattern[c] == side}
            )
        assert patterns.votes(board) == votes


def test_no_games_give_random_play():
    learner = trained(0)
    assert exact_odds(learner, "O")[:2] == (Fraction(121, 420), Fraction(8, 63))
    assert exact_odds(learner, "X").win == Fraction(737, 1260)


@pytest.mark.parametrize("side", "XO")
def test_simulation_confirms_the_exact_odds(side):
    learner, chance, games, winners = trained(500), random.Random(1), 6000, Counter()
    for _ in range(games):
        board = "." * 9
        while not engine.is_over(board):
            own = engine.to_move(board) == side
            cells = sorted(learner.move(board, side)) if own else engine.free_cells(board)
            board = engine.play(board, chance.choice(cells))
        winners[engine.winner(board)] += 1

    def agrees(odds):
        seen = winners[side], winners[None], games - winners[side] - winners[None]
        return all(
            abs(count - games * p) < 4 * math.sqrt(games * p * (1 - p))
            for count, p in zip(seen, odds[:3], strict=True)
        )

    assert agrees(exact_odds(learner, side))
    assert not agrees(exact_odds(trained(100), side))


def test_the_teacher_strikes_the_last_move_that_has_an_alternative():
    learner, line = Learner(Game(), NOTHING), (0, 4, 1, 6, 2)
    boards = boards_along("." * 9, line)
    assert move_to_strike(learner, "O", line) == (boards[3], 6)
    for cell in (2, 3, 5, 7, 8):
        learner.strike_out(boards[3], cell)
    assert move_to_strike(learner, "O", line) == (boards[1], 4)


def test_teaching_strikes_one_losing_move_a_round():
    learner = trained(10_000)
    lessons = teach(learner, "O", 5000)
    struck = [(board, cell) for board, cells in learner.struck.items() for cell in cells]
    assert (lessons.ending, len(struck)) == ("no-losing-line", lessons.rounds)
    assert all(engine.score(engine.play(board, cell)) > 0 for board, cell in struck)
    assert lessons.losing_lines[0] > lessons.losing_lines[lessons.rounds] == 0
    assert Examiner(learner, "O").whole_walk().lines.loss == 0  # with no answer kept from before


def test_training_and_teaching_use_no_values():
    script = """
import sys
from ttt import engine
del engine.score, engine.move
from ttt._learning import teacher, training
from ttt._players.learner import player
games = training.Training(engine.CLASSIC, 0)
games.play_until(5000)
learner = player.Learner(games.game, games.patterns)
assert teacher.teach(learner, "X", 500).ending == "no-losing-line"
assert not [name for name in sys.modules if "solver" in name or "search" in name]
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.full
def test_plain_learning_shows_the_curve_and_the_game_that_beats_it(workdir):
    done = run_here("learn", "--out", "a.json", "--games", 2000)
    assert done.returncode == 0
    for text in ("0   28.8% ####", "2,000", "REFUTED  a.json", "z3 refuted", "It loses the game"):
        assert text in done.stdout
    assert os.listdir() == ["a.json"]


@pytest.mark.full
def test_until_proved_ends_in_the_verifiers_proof(workdir):
    code, learned = run_json("learn", "--out", "a.json", "--until-proved")
    assert (code, learned["verdict"], learned["baseline"]) == (0, "proved", 121 / 420)
    sides = learned["verification"]["sides"]
    assert learned["win_rate"] == sides["O"]["odds"]["win"] >= learned["curve"][-1]["win"]
    for side in sides.values():
        assert side["checks"] == {"exhaustive": "proved", "games": "unrefuted", "z3": "proved"}


def test_the_verdict_is_of_the_file_and_not_of_the_teacher(workdir, monkeypatch):
    untaught = Learner(SMALL, NOTHING).as_learned(0, 0)
    monkeypatch.setattr(Learner, "as_learned", lambda *_: untaught)
    taught = course.run_course(workdir / "a.json", SMALL, 0, 0, 5000)
    assert {lessons.ending for lessons in taught.lessons.values()} == {"no-losing-line"}
    assert taught.result.verdict == "refuted"


def test_a_skipped_check_is_shown_as_skipped(workdir, monkeypatch):
    monkeypatch.setattr(by_z3, "MAX_POSITIONS", 0)
    learned = course.run_course(workdir / "a.json", Game(3, 1, 3), 5, 0, 10)
    text = report.as_text(learned, lambda text, _: text)
    assert "z3 skipped" in text
    assert "past its limit" in text
    assert "z3 proved" not in text


@pytest.mark.full
def test_at_the_round_limit_it_keeps_what_it_learned(workdir):
    arguments = ("--game", SMALL, "--games", 0, "--until-proved", "--max-rounds", 3)
    done = run_here("learn", "--out", "a.json", *arguments)
    assert done.returncode == 4
    assert "Raise --max-rounds" in done.stdout
    assert sum(map(len, load_learner(workdir / "a.json").struck.values())) == 3


@pytest.mark.parametrize("game", ["3x3:2", "1x1:1"])
def test_a_side_that_cannot_hold_ends_the_teaching(workdir, game):
    done = run_here("learn", "--out", "a.json", "--game", game, "--games", 50, "--until-proved")
    assert done.returncode == 4
    assert "no engine can hold as O" in done.stdout
    assert "As X: proved" in done.stdout


@pytest.mark.full
def test_the_same_seed_gives_the_same_bytes(workdir):
    def learned(seed, hash_seed):
        arguments = ("--game", SMALL, "--games", 50, "--until-proved", "--seed", seed)
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        assert run("learn", "--out", "a.json", *arguments, env=environment).returncode == 0
        return (workdir / "a.json").read_bytes()

    assert learned(1, "1") == learned(1, "2")
    assert trained(50, seed=1).patterns["X"].counts != trained(50, seed=-1).patterns["X"].counts


@pytest.mark.parametrize("name", first_in_ci("minimax", "~/a.json"))
def test_the_file_is_verified_whatever_its_name(workdir, name):
    result = course.run_course(Path(name), TINY, 0, 0, None).result
    assert result.engine == str(workdir / name)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--games", -1], "from 0 to 1,000,000"),
        (["--games", 10**30], "from 0 to 1,000,000"),
        (["--game", "4x4"], "the limit is 12 cells"),
        (["--max-rounds", 5], "Add --until-proved"),
        (["--out", "."], "is not a file"),
        (["--out", "a.py"], "source code"),
        (["--out", "mine.json", "--games", 10**6], "not as ttt wrote it"),
    ],
)
def test_bad_usage_is_refused_and_writes_nothing(workdir, arguments, cause):
    (workdir / "mine.json").write_text('{"format": 1}')
    done = run_here("learn", "--out", "a.json", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert {file.name: file.read_text() for file in workdir.iterdir()} == {
        "mine.json": '{"format": 1}'
    }


@pytest.mark.parametrize("stage", ["training", "teaching", "loading"])
def test_an_interrupted_run_leaves_the_earlier_file(workdir, stage):
    def interrupt(news):
        if news.startswith(stage):
            signal.default_int_handler(signal.SIGINT, None)

    (workdir / "a.json").write_bytes(SAMPLE.read_bytes())
    with pytest.raises(KeyboardInterrupt):
        course.run_course(workdir / "a.json", TINY, 10, 0, 10, interrupt)
    assert [file.read_bytes() for file in workdir.iterdir()] == [SAMPLE.read_bytes()]


def test_a_format_1_file_plays_as_it_did():
    code, result = run_json("verify", SAMPLE, "--checks", "exhaustive")
    lines = {mark: list(side["lines"].values()) for mark, side in result["sides"].items()}
    assert (code, lines) == (1, {"X": [3250, 1003, 1160, 0], "O": [18784, 13032, 40022, 0]})
    assert load_learner(SAMPLE).move("X........", "O") == {8}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_reformatted_file_still_opens(workdir, encoding):
    text = json.dumps(json.loads(SAMPLE.read_text()), indent=4, sort_keys=True)
    (workdir / "a.json").write_text(text, encoding, newline="\r\n")
    assert load_learner(workdir / "a.json").struck == load_learner(SAMPLE).struck


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "other"}, "not from ttt learn"),
        ({"format": 2}, "format 2, newer"),
        ({"format": True}, "got `bool`.*format"),
        ({"game": "3x"}, "no game that ttt learns"),
        ({"game": "15x15:5"}, "no game that ttt learns"),
        ({"game": "2x2"}, "no board of 2x2:2"),
        ({"patterns": []}, "got `array`.*patterns"),
        ({"patterns": {"X": {"X........": 0}, "O": {}}}, ">= 1.*patterns.X"),
        ({"patterns": {"X": {}, "O": {"X........": "1"}}}, "got `str`.*patterns.O"),
        ({"struck": {"X........": [0]}}, "some of its free cells"),
        ({"struck": {"X........": [[1]]}}, "got `array`.*struck"),
        ({"struck": {"X........": list(range(1, 9))}}, "some of its free cells"),
        ({"struck": {}}, "checksum"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(workdir, change, cause):
    (workdir / "a.json").write_text(json.dumps(json.loads(SAMPLE.read_text()) | change))
    with pytest.raises(BadInput, match=cause):
        load_learner(workdir / "a.json")


def test_a_cut_or_oversized_file_exits_2(workdir):
    (workdir / "a.json").write_bytes(SAMPLE.read_bytes()[:500])
    done = run_here("verify", "a.json")
    assert (done.returncode, "cut short" in done.stderr) == (2, True)
    os.truncate("a.json", learned_file.MAX_MB * 2**20 + 1)
    done = run_here("verify", "a.json")
    assert (done.returncode, "past the limit" in done.stderr) == (2, True)
