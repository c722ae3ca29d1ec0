"""The random games: single games with scripted choices, then whole runs of Hypothesis."""

import random
import threading
import time
from itertools import permutations, product

import hypothesis
import pytest
from hypothesis import configuration
from hypothesis import strategies as st

from ttt import engine
from ttt._boards import boards_along, legal_boards
from ttt._checks import opponent
from ttt._checks.games import Match, Mismatch, completes_streak, default_count, play_games
from ttt._checks.hunting import hunt
from ttt._checks.opponent import Punisher
from ttt._model.claims import BEATABLE, Claim
from ttt._model.game import Game
from ttt._model.results import BadLine
from ttt._model.strategy import Answer, Fault

CLASSIC, EMPTY = Game(), "." * 9
CRASH = Fault("crash", "boom")


def first_free(board, rolls):
    return Answer((board.index("."),))


def any_free(board, rolls):
    return Answer(tuple(engine.free_cells(board)))


def one_game(side, play, start, picks=(), game=CLASSIC, record=None, seed=None):
    """The finding and the moves, when the players pick these of their choices."""
    picks = list(picks) if seed is None else [seed, *picks]

    def choose(options):
        return options[picks.pop(0)] if len(options) > 1 else options[0]

    match = Match(game, side, play, record or {}, [start], engine_rolls=seed is not None)
    played = match.one_game(choose)
    assert (played.start, picks) == (start, [])
    return played.finding, list(played.moves)


def lines_of(games):
    return [game.moves for game in games.played]


@pytest.mark.parametrize(
    "game", [Game(3, 3, 3), Game(4, 2, 3), Game(2, 4, 2), Game(1, 6, 5), Game(2, 2, 1)], ids=str
)
def test_a_streak_is_seen_from_each_of_its_cells(game):
    runs = [set(range(game.cells)[line]) for line in engine.streaks(game)]
    for board in product("XO", repeat=game.cells):
        for cell in range(game.cells):
            won = any(cell in run and len({board[c] for c in run}) == 1 for run in runs)
            assert completes_streak(board, cell, game) == won


def test_every_streak_of_a_large_board_needs_all_of_its_cells():
    game = Game(7, 6, 5)
    for run in (range(game.cells)[line] for line in engine.streaks(game)):
        board = ["X" if cell in run else "." for cell in range(game.cells)]
        assert all(completes_streak(board, cell, game) for cell in run)
        board[run[2]] = "."
        assert not any(completes_streak(board, cell, game) for cell in (run[0], run[4]))


def test_a_short_loss_is_found_with_the_rolls_that_gave_it():
    given = []

    def play(board, rolls):
        given.append(rolls)
        return first_free(board, rolls)

    finding, _ = one_game("O", play, EMPTY, [0, 1, 2], seed=7)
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


@pytest.mark.parametrize("side", "XO")
def test_every_choice_of_either_player_is_played_and_none_twice(side):
    games_begun = []

    def play(board, rolls):
        if board.count(side) == 0:
            games_begun.append(board)
        return any_free(board, rolls)

    games = play_games(Game(4, 1, 4), side, play, {}, ["...."], 0)
    assert sorted(lines_of(games)) == list(permutations(range(4)))
    assert len(games_begun) == 24


def test_the_engine_is_asked_along_one_game_at_a_time():
    asked = []
    games = play_games(
        Game(5, 1, 5), "X", lambda b, r: asked.append(b) or first_free(b, r), {}, ["....."], 0
    )
    assert asked == [b for line in lines_of(games) for b in boards_along(".....", line)[::2]]


def test_a_random_engine_gets_other_rolls_from_game_to_game():
    given = set()

    def play(board, rolls):
        given.add(rolls)
        return Answer((random.Random(rolls).choice(engine.free_cells(board)),), rolls=(rolls,))

    games = play_games(Game(2, 1, 2), "X", play, {}, [".."], 0)
    assert sorted(lines_of(games)) == [(0, 1), (1, 0)]
    assert given == {f"s{2 * seed}" for seed in range(32)}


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


def test_play_ends_when_there_is_no_other_game():
    games = play_games(Game(3, 1, 3), "O", first_free, {}, ["..."], 0)
    assert (sorted(lines_of(games)), games.finding) == ([(0, 1, 2), (1, 0, 2), (2, 0, 1)], None)


@pytest.mark.parametrize(
    ("cells", "count"), [(4, 400), (9, 400), (10, 100), (36, 100), (37, 10), (225, 10)]
)
def test_a_larger_board_gets_fewer_games(cells, count):
    assert default_count(Game(cells, 1, 1)) == count


def test_the_default_count_is_played():
    assert len(play_games(Game(37, 1, 37), "X", first_free, {}, ["." * 37], 0).played) == 10


def test_a_loss_is_shrunk_and_ends_the_search():
    games = play_games(Game(8, 1, 3), "O", first_free, {}, ["." * 8], 0)
    assert games.finding == BadLine("loss", "." * 8, (2, 0, 3, 1, 4), ("s1", "s3"))
    assert len(games.played) < 100


def test_the_seed_fixes_the_games():
    def played(seed):
        return play_games(Game(5, 1, 5), "X", any_free, {}, ["....."], seed, count=20).played

    assert (first := played(1)) == played(1) != played(2)
    assert len(first) == 20


def test_every_start_is_played():
    games = play_games(Game(3, 1, 3), "X", first_free, {}, [".XO", "X.O", ".OX"], 0)
    assert sorted(game[:2] for game in games.played) == [
        (".OX", (0,)),
        (".XO", (0,)),
        ("X.O", (1,)),
    ]


@pytest.mark.parametrize("wishes", [[0, 1, 2], [0]])
@pytest.mark.parametrize(("cell", "lines"), [(2, [(2, 0, 1)]), (None, [()])])
def test_the_opponent_keeps_to_its_shard(cell, lines, wishes):
    def admits(board, choice):
        return board != "..." or choice == cell

    games = play_games(
        Game(3, 1, 3), "O", first_free, {}, ["..."], 0, admits, opponent=lambda board: wishes
    )
    assert (lines_of(games), games.finding) == (lines, None)


def test_the_opponent_plays_only_what_it_offers_and_never_a_full_cell():
    games = play_games(Game(3, 1, 3), "O", first_free, {}, ["..."], 0, opponent=lambda board: [1])
    assert lines_of(games) == [(1, 0, 2)]


def test_a_failure_that_does_not_repeat_is_kept():
    answers = [Answer(())]

    def once(board, rolls):
        return answers.pop() if answers else Answer((0,))

    assert play_games(Game(1, 1, 1), "X", once, {}, ["."], 0).finding[:3] == ("illegal", ".", ())


def test_of_unequal_failures_the_shortest_is_kept():
    answers = [Answer(())]

    def fails_sooner_at_first(board, rolls):
        if answers:
            return answers.pop()
        return Answer((0,)) if board == "..." else Answer((), CRASH)

    def one_reply(board, cell):  # so that neither game has a choice
        return cell == 1

    _, finding = play_games(Game(3, 1, 3), "X", fails_sooner_at_first, {}, ["..."], 0, one_reply)
    assert finding[:3] == ("illegal", "...", ())


@pytest.mark.parametrize("error", [TimeoutError, hypothesis.errors.InvalidArgument])
def test_an_error_is_raised_at_once_and_never_taken_for_a_pass(error):
    calls = []

    def hangs(board, rolls):
        calls.append(board)
        raise error("stop")

    with pytest.raises(error, match="stop"):
        play_games(CLASSIC, "O", hangs, {}, [EMPTY], 0)
    assert len(calls) == 1


def test_unseen_randomness_neither_breaks_nor_shortens_the_search():
    chance, games_begun = random.Random(0), []

    def play(board, rolls):
        if not board.strip("."):
            games_begun.append(board)
        free = engine.free_cells(board)
        return Answer(tuple(free[: chance.randint(1, len(free))]))

    games = play_games(Game(9, 1, 9), "X", play, {}, [EMPTY], 0, count=30)
    assert games.finding is None
    assert 30 <= len(games_begun) <= 60
    assert len(games.played) > 15


def test_shrinking_gets_no_more_trials_than_the_search():
    outcomes = []

    def trial(data):
        outcomes.append(sum(data.draw(st.integers(0, 99)) for _ in range(20)) > 500)
        return outcomes[-1]

    hunt(trial, 10, seed=0)
    assert len(outcomes) == outcomes.index(True) + 1 + 10


def test_hunts_take_turns_so_that_each_restores_the_global_random_state():
    inside, most, state = [], [], random.getstate()

    def trial(data):
        inside.append(data.draw(st.integers(0, 9)))
        time.sleep(0.001)
        most.append(len(inside))
        inside.pop()
        return False

    threads = [threading.Thread(target=hunt, args=(trial, 10, 0)) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (most, random.getstate()) == ([1] * 30, state)


def test_it_leaves_no_files_and_restores_hypothesiss_folder(workdir, monkeypatch):
    monkeypatch.setattr(configuration, "__hypothesis_home_directory", workdir / "home")
    play_games(Game(1, 1, 1), "X", first_free, {}, ["."], 0)
    home = configuration.storage_directory(intent_to_write=False)
    assert (getattr(home, "path", home), list(workdir.iterdir())) == (workdir / "home", [])


def test_the_opponent_takes_a_forced_win_and_else_any_cell_of_3x3():
    punisher = Punisher(CLASSIC)
    for board in legal_boards(CLASSIC):
        if engine.is_over(board):
            continue
        if engine.score(board) > 0:
            (cell,) = punisher(board)
            assert engine.score(engine.play(board, cell)) < 0
        else:
            assert punisher(board) == engine.free_cells(board)


def test_on_a_larger_board_the_opponent_blocks_or_else_tries_the_strongest_cells():
    punisher = Punisher(Game(6, 6, 6))
    assert punisher("." * 36) == [0, 5, 7, 10]  # on a diagonal, so in three streaks
    assert punisher("XXXXX." + "OOOO.." + "." * 24) == [5]


@pytest.mark.parametrize(
    ("cells", "offered"),
    [
        (8, list(range(8))),
        (9, list(range(9))),
        (10, [0, 1, 2, 3]),
        (36, [0, 1, 2, 3]),
        (37, [2, 0, 1, 3]),
    ],
)
def test_the_opponent_offers_any_cell_then_traps_then_the_move_of_search_too(
    monkeypatch, cells, offered
):
    monkeypatch.setattr(opponent.search, "move", lambda board, player, game, nodes: 2)
    assert Punisher(Game(cells, 1, cells))("." * cells) == offered


@pytest.mark.parametrize(("side", "moves", "rolls"), [("X", (0, 1, 2), 2), ("O", (0, 1), 1)])
def test_only_the_engines_moves_are_held_to_a_claim(side, moves, rolls):
    claims = [Claim("kept", lambda board, cell: True), Claim("zero", lambda board, cell: cell == 0)]
    match = Match(CLASSIC, side, first_free, {}, [EMPTY], claims=claims)
    line = match.one_game(min).finding
    assert (line.kind, line.claim, line.moves, len(line.rolls)) == ("claim", "zero", moves, rolls)


def test_an_opponents_move_breaks_no_claim():
    claim = Claim("not-zero", lambda board, cell: cell != 0)
    match = Match(Game(2, 1, 2), "O", first_free, {}, [".."], claims=[claim])
    assert match.one_game(min) == ("..", (0, 1), None)


@pytest.mark.parametrize(
    ("claim", "answer", "kind"),
    [
        (BEATABLE, Answer((2,)), "loss"),
        (BEATABLE, Answer((), CRASH), None),
        (Claim("kept", lambda board, cell: True), Answer((2,)), None),
        (Claim("kept", lambda board, cell: True), Answer((), CRASH), "crash"),
    ],
)
def test_a_game_is_a_finding_only_if_it_tells_against_a_claim(claim, answer, kind):
    games = play_games(Game(3, 1, 2), "O", lambda *_: answer, {}, ["X.."], 0, claims=[claim])
    assert (games.finding and games.finding.kind) == kind
