"""The random games: single games with scripted draws, then whole runs of Hypothesis."""

from itertools import product

import hypothesis
import pytest
from hypothesis import configuration

from ttt import engine
from ttt._checks import games
from ttt._checks.games import Mismatch, completes_line, play_games
from ttt._model.game import Game
from ttt._model.results import BadLine
from ttt._model.strategy import Answer, Fault

CLASSIC, EMPTY = Game(), "." * 9
CRASH = Fault("crash", "boom")


def first_free(board, draws):
    return Answer((board.index("."),))


def any_free(board, draws):
    return Answer(tuple(engine.free_cells(board)))


class Script:
    """Stands in for Hypothesis's data, and notes what it is asked to draw."""

    def __init__(self, *values):
        self.values, self.asked = list(values), []

    def draw(self, strategy):
        self.asked.append(repr(strategy))
        return self.values.pop(0)


def one_game(side, play, start, picks=(), game=CLASSIC, record=None, luck=0):
    """The finding and the moves, when the players pick these of their choices."""
    script, moves = Script(start, luck, *picks), []
    finding = games._Match(game, side, play, record or {}, [start], None).one_game(script, moves)
    assert not script.values
    return finding, moves


@pytest.fixture
def few_games(monkeypatch):
    monkeypatch.setattr(games, "GAMES", 20)


@pytest.mark.parametrize(
    "game", [Game(3, 3, 3), Game(4, 2, 3), Game(2, 4, 2), Game(1, 6, 5), Game(2, 2, 1)], ids=str
)
def test_a_line_is_seen_from_each_of_its_cells(game):
    runs = [set(range(game.cells)[line]) for line in engine.streaks(game)]
    for board in product("XO", repeat=game.cells):
        for cell in range(game.cells):
            won = any(cell in run and len({board[c] for c in run}) == 1 for run in runs)
            assert completes_line(board, cell, game) == won


def test_every_line_of_a_large_board_needs_all_of_its_cells():
    game = Game(7, 6, 5)
    for run in (range(game.cells)[line] for line in engine.streaks(game)):
        board = ["X" if cell in run else "." for cell in range(game.cells)]
        assert all(completes_line(board, cell, game) for cell in run)
        board[run[2]] = "."
        assert not any(completes_line(board, cell, game) for cell in (run[0], run[4]))


def test_a_short_loss_is_found_with_the_draws_that_gave_it():
    given = []

    def play(board, draws):
        given.append(draws)
        return first_free(board, draws)

    finding, _ = one_game("O", play, EMPTY, [0, 1, 2], luck=7)
    assert finding == BadLine("loss", EMPTY, (0, 1, 3, 2, 6), ("s64", "s66"))
    assert given == ["s64", "s66"]


def test_a_loss_as_x_is_found():
    assert one_game("X", first_free, "XO..O...X", [3])[0][:3] == ("loss", "XO..O...X", (2, 7))


def test_a_win_or_a_draw_ends_the_game_with_no_finding():
    assert one_game("X", first_free, "XX.OO....") == (None, [2])
    assert one_game("X", first_free, "XOXXOOOX.") == (None, [8])


def test_with_k_of_1_the_first_move_wins():
    game = Game(2, 1, 1)
    assert one_game("O", first_free, "..", [1], game)[0] == BadLine("loss", "..", (1,))
    assert one_game("X", first_free, "..", [], game) == (None, [0])


def test_every_choice_of_either_player_can_be_drawn():
    script = Script("....", 0, 3, 2, 1)
    games._Match(Game(4, 1, 4), "O", any_free, {}, ["...."], None).one_game(script, moves := [])
    assert moves == [3, 2, 1, 0]
    assert script.asked[1:] == [repr(hypothesis.strategies.integers(0, n)) for n in (255, 3, 2, 1)]


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        (Answer(()), "illegal"),
        (Answer((0,)), "illegal"),
        (Answer((2, 3)), "illegal"),
        (Answer((0, 2, 5, 6, 7, 8)), "illegal"),
        (Answer((), CRASH), "crash"),
        (Answer((2,), CRASH), "crash"),
    ],
)
def test_an_illegal_move_or_a_crash_is_found_even_beside_a_win(answer, kind):
    finding, _ = one_game("X", lambda board, draws: answer, "XX.OO....")
    assert finding == BadLine(kind, "XX.OO....", (), ("s0",))


@pytest.mark.parametrize(
    ("recorded", "live", "differs"),
    [
        (Answer((2,)), Answer((2,)), False),
        (Answer((2, 5)), Answer((2,)), False),
        (Answer((5,)), Answer((2,)), True),
        (Answer((2,)), Answer((2, 5)), True),
        (Answer((2,)), Answer((), CRASH), True),
        (Answer((2,), CRASH), Answer((), CRASH), False),
        (Answer((2,), CRASH), Answer((2,)), False),
        (Answer((5,), unenumerated="the clock"), Answer((2,)), False),
    ],
)
def test_a_live_answer_must_lie_within_the_record(recorded, live, differs):
    board = "XX.OO...."
    finding, _ = one_game("X", lambda board, draws: live, board, record={board: recorded})
    assert (finding == Mismatch(board, recorded, live)) == differs


def test_a_sound_engine_plays_100_whole_games():
    played, finding = play_games(Game(3, 1, 3), "O", first_free, {}, ["..."], 0)
    assert (len(played), set(played), finding) == (100, {(0, 1, 2), (1, 0, 2), (2, 0, 1)}, None)


def test_a_loss_is_shrunk_and_ends_the_search():
    played, finding = play_games(Game(4, 1, 2), "O", first_free, {}, ["...."], 0)
    assert finding == BadLine("loss", "....", (1, 0, 2), ("s1",))
    assert len(played) < 100


def test_the_seed_fixes_the_games(few_games):
    def played(seed):
        return play_games(Game(5, 1, 5), "X", any_free, {}, ["....."], seed).played

    assert (first := played(1)) == played(1) != played(2)
    assert len(first) == games.GAMES


def test_every_start_is_played(few_games):
    played, _ = play_games(Game(3, 1, 3), "X", first_free, {}, [".XO", "X.O", "XO."], 0)
    assert set(played) == {(0,), (1,), (2,)}


@pytest.mark.parametrize(("cell", "lines"), [(2, {(2, 0, 1)}), (None, {()})])
def test_the_opponent_keeps_to_its_shard(few_games, cell, lines):
    def admits(board, choice):
        return board != "..." or choice == cell

    played, finding = play_games(Game(3, 1, 3), "O", first_free, {}, ["..."], 0, admits)
    assert (set(played), finding) == (lines, None)


def test_a_failure_that_does_not_repeat_is_kept():
    answers = [Answer(())]

    def once(board, draws):
        return answers.pop() if answers else Answer((0,))

    assert play_games(Game(1, 1, 1), "X", once, {}, ["."], 0).finding[:3] == ("illegal", ".", ())


def test_of_unequal_failures_the_shortest_is_kept():
    answers = [Answer(())]

    def fails_sooner_at_first(board, draws):
        if answers:
            return answers.pop()
        return Answer((0,)) if board == "..." else Answer((), CRASH)

    def one_reply(board, cell):  # so that both games take the same draws
        return cell == 1

    _, finding = play_games(Game(3, 1, 3), "X", fails_sooner_at_first, {}, ["..."], 0, one_reply)
    assert finding[:3] == ("illegal", "...", ())


@pytest.mark.parametrize("error", [TimeoutError, hypothesis.errors.InvalidArgument])
def test_an_error_is_raised_and_never_taken_for_a_pass(few_games, error):
    calls = []

    def hangs(board, draws):
        calls.append(board)
        raise error("stop")

    with pytest.raises(error, match="stop"):
        play_games(CLASSIC, "X", hangs, {}, [EMPTY], 0)
    assert calls == [EMPTY] or error is not TimeoutError


def test_hypothesis_may_abandon_a_game(few_games):
    def picky(board, draws):
        hypothesis.assume(board != "X.")
        return Answer((0,))

    assert set(play_games(Game(2, 1, 2), "O", picky, {}, [".."], 0).played) == {(1, 0)}


def test_it_leaves_no_files_and_restores_hypothesiss_folder(few_games, workdir, monkeypatch):
    monkeypatch.setattr(configuration, "__hypothesis_home_directory", workdir / "home")
    play_games(Game(1, 1, 1), "X", first_free, {}, ["."], 0)
    home = configuration.storage_directory(intent_to_write=False)
    assert (getattr(home, "path", home), list(workdir.iterdir())) == (workdir / "home", [])
