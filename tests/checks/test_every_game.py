"""The walk over games, against exact counts and a plain recursion over every game."""

import threading

import pytest

from tests.in_memory import MemoryPlayer, first_free, perfect
from ttt import engine
from ttt._checks.every_game import GameWalk, Plan
from ttt._checks.game_log import GameLog
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Saved
from ttt._model.obstacles.of_games import PlayedDifferently, RolledDifferently, TooManyGames
from ttt._model.strategy import Answer, Fault
from ttt._model.subject import Turn

ROW = Game(5, 1, 3)
with_and_without_forks = pytest.mark.parametrize("forks", [True, False])


def walked(player, jobs=1, most_turns=10**5, starts=None, admits=None, watch=lambda walk: None):
    log = GameLog(player.game, player.side)
    walk = GameWalk(player.start, log, Plan(most_turns, admits))
    is_finished = walk.run(starts or ["." * player.game.cells], jobs, lambda: watch(walk))
    assert player.open_games == set()
    assert walk.turns == len(player.boards_played)
    return is_finished, log


def all_games(game, side, cells_for, board=None, moves=()):
    board = board or "." * game.cells
    if engine.is_over(board, game):
        return {moves}
    cells = cells_for(board) if engine.to_move(board) == side else engine.free_cells(board)
    onward = (all_games(game, side, cells_for, engine.play(board, c), (*moves, c)) for c in cells)
    return set().union(*onward)


def games_in(log):
    return {moves for _, moves in log.games}


def any_by_roll(board, memory, roll):
    cells = engine.free_cells(board)
    return cells[roll(len(cells))]


def any_by_set(board, memory, roll):
    return tuple(engine.free_cells(board))


def an_end_by_two_rolls(board, memory, roll):
    return engine.free_cells(board)[-(roll(2) * roll(3) == 2)]


def both_ends(board):
    return {board.index("."), board.rindex(".")}


@with_and_without_forks
@pytest.mark.parametrize(("side", "lines"), [("X", (71, 2, 0, 0)), ("O", (386, 183, 0, 0))])
def test_minimax_has_its_published_counts(side, lines, forks):
    is_finished, log = walked(MemoryPlayer(perfect, side, forks=forks))
    assert (is_finished, log.lines(), log.bad_lines(), log.obstacles) == (True, lines, [], {})


@with_and_without_forks
@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("side", "XO")
@pytest.mark.parametrize(
    ("reply", "cells_for"),
    [
        (any_by_roll, engine.free_cells),
        (any_by_set, engine.free_cells),
        (an_end_by_two_rolls, both_ends),
    ],
)
def test_every_move_is_played_under_every_roll(reply, cells_for, side, jobs, forks):
    is_finished, log = walked(MemoryPlayer(reply, side, ROW, forks), jobs)
    assert (is_finished, games_in(log)) == (True, all_games(ROW, side, cells_for))


@with_and_without_forks
@pytest.mark.parametrize("reply", [first_free, any_by_roll, any_by_set])
def test_the_engine_meets_the_boards_of_its_own_game_and_no_others(reply, forks):
    def checks_its_history(board, memory, roll):
        before = memory.get("board")
        assert board.count("O") == (0 if before is None else before.count("O") + 1)
        assert all(was in (".", now) for was, now in zip(before or board, board, strict=True))
        memory["board"] = board
        return reply(board, memory, roll)

    assert walked(MemoryPlayer(checks_its_history, "O", ROW, forks))[0]


@with_and_without_forks
def test_games_that_meet_on_a_board_are_not_merged(forks):
    def slips_after_one_order(board, memory, roll):
        first = memory.setdefault("first", board)
        return 2 if (first, board) == ("........X", "X...O...X") else perfect(board)

    _, log = walked(MemoryPlayer(slips_after_one_order, forks=forks))
    assert {line.moves[:4] for line in log.bad_lines()} == {(8, 4, 0, 2)}


def test_with_forks_no_turn_is_played_twice_and_few_games_are_open():
    player = MemoryPlayer(perfect, "X")
    walked(player)
    assert (len(player.boards_played), player.starts) == (91, 1)
    assert (player.copies, player.most_open) == (72, 5)


def test_with_forks_rolls_cost_few_fresh_starts():
    player = MemoryPlayer(any_by_roll, "O", ROW)
    walked(player)
    assert (player.starts, player.copies) == (5 * 4, 100)  # each first move and roll starts afresh


def test_with_forks_a_set_of_answers_costs_no_fresh_start():
    player = MemoryPlayer(any_by_set, "X", ROW)
    walked(player)
    assert player.starts == 1


def test_without_forks_one_game_is_open_at_a_time():
    player = MemoryPlayer(any_by_roll, "O", ROW, forks=False)
    walked(player)
    assert player.most_open == 1


def test_the_lowest_cells_and_the_first_start_come_first():
    player = MemoryPlayer(first_free, "O", ROW)
    walked(player, starts=[".XOX.", "X.OX.", "....."])
    assert player.boards_played[:6] == [".XOX.", "OXOXX", "X.OX.", "XOOXX", "X....", "XOX.."]


def test_a_shard_plays_only_the_moves_that_it_admits():
    def admits(board, cell):
        return cell == 4 if board == "....." else board != "O...X"

    is_finished, log = walked(MemoryPlayer(any_by_set, "O", ROW), admits=admits)
    assert (is_finished, {moves[:2] for moves in games_in(log)}) == (True, {(4, 1), (4, 2), (4, 3)})


def test_a_roll_that_loops_ends_its_branch_but_not_the_others():
    def rolls_until_free(board, memory, roll):
        cell = roll(len(board))
        return cell if board[cell] == "." else Turn(Answer(()), looped=True)

    _, log = walked(MemoryPlayer(rolls_until_free, "O", ROW))
    assert (games_in(log), log.faults) == (all_games(ROW, "O", engine.free_cells), {})


def test_rolls_that_cannot_be_enumerated_are_an_obstacle_and_do_not_branch():
    def uses_the_clock(board, memory, roll):
        return Turn(Answer((any_by_roll(board, memory, roll),), unenumerated=Saved("clock")))

    _, log = walked(MemoryPlayer(uses_the_clock, "O", ROW))
    assert games_in(log) == all_games(ROW, "O", lambda board: [first_free(board)])
    assert list(log.obstacles.values()) == [Saved("clock")]


def test_a_turn_that_cannot_be_followed_is_an_obstacle_with_its_own_words():
    def is_misread_on_another_roll(board, memory, roll):
        if memory["start"] == 1 and roll(2) == 0:
            return first_free(board)
        return Turn(Answer(()), obstacle=Saved("misread"))

    is_finished, log = walked(MemoryPlayer(is_misread_on_another_roll, "X", ROW))
    assert (is_finished, list(log.obstacles.values())) == (True, [Saved("misread")])


@pytest.mark.parametrize(("then", "cell"), [(1, 0), (0, 1)])
def test_another_answer_to_the_same_choices_stops_the_walk(then, cell):
    def changes(board, memory, roll):
        if board == ".....":
            return cell if memory["start"] == 1 else then
        return first_free(board)

    player = MemoryPlayer(changes, "X", ROW, forks=False)
    is_finished, log = walked(player)
    assert (is_finished, player.starts) == (False, 2)
    assert list(log.obstacles.values()) == [PlayedDifferently(".....", (cell,), (then,))]


def test_other_rolls_after_the_same_choices_stop_the_walk():
    def changes(board, memory, roll):
        roll(2 if memory["start"] == 1 else 3)
        return first_free(board)

    is_finished, log = walked(MemoryPlayer(changes, "X", ROW))
    assert (is_finished, list(log.obstacles.values())) == (False, [RolledDifferently(())])


@pytest.mark.parametrize(("most_turns", "obstacles"), [(91, []), (90, [TooManyGames])])
def test_reaching_the_cap_is_never_a_finished_walk(most_turns, obstacles):
    is_finished, log = walked(MemoryPlayer(perfect, "X"), most_turns=most_turns)
    assert (is_finished, list(log.obstacles)) == (not obstacles, obstacles)


def test_a_walk_that_is_stopped_is_not_finished():
    is_finished, log = walked(MemoryPlayer(perfect, "X"), watch=GameWalk.stop)
    assert (is_finished, len(log.games)) == (False, 1)


@with_and_without_forks
@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_in_any_thread_reaches_the_caller_and_every_game_is_closed(jobs, forks):
    def fails(board, memory, roll):
        if board == "X...O...X" or memory["start"] == 30:
            raise TimeoutError
        return perfect(board)

    player = MemoryPlayer(fails, forks=forks)
    with pytest.raises(TimeoutError):
        walked(player, jobs)
    assert player.open_games == set()


def test_jobs_play_at_once_while_the_caller_watches():
    both_are_playing, is_watched = threading.Barrier(2), threading.Event()

    def waits(board, memory, roll):
        if board in ("X....", ".X..."):
            both_are_playing.wait(5)
            assert is_watched.wait(5)
        return first_free(board)

    assert walked(MemoryPlayer(waits, "O", ROW), jobs=2, watch=lambda _: is_watched.set())[0]


def test_an_interrupt_does_not_wait_for_a_slow_engine():
    may_answer, answered = threading.Event(), []

    def is_slow(board, memory, roll):
        answered.append(may_answer.wait(5))
        return first_free(board)

    def interrupt():
        raise KeyboardInterrupt

    walk = GameWalk(MemoryPlayer(is_slow, "O", ROW).start, GameLog(ROW, "O"), Plan(100))
    with pytest.raises(KeyboardInterrupt):
        walk.run(["....."], 2, interrupt)
    assert answered == []
    may_answer.set()


@pytest.mark.parametrize(
    ("answer", "kind"),
    [(Answer((0,)), "illegal"), (Answer(()), "illegal"), (Answer((), Fault("crash", "")), "crash")],
)
def test_a_fault_ends_its_game_and_the_walk_goes_on(answer, kind):
    def fails_once(board, memory, roll):
        return Turn(answer) if board == "X...O...X" else perfect(board)

    is_finished, log = walked(MemoryPlayer(fails_once))
    found = [(line.kind, line.moves) for line in log.bad_lines()]
    assert (is_finished, found) == (True, [(kind, (0, 4, 8)), (kind, (8, 4, 0))])
    assert (log.lines().fault, log.record()["X...O...X"].fault.kind) == (2, kind)


def test_the_log_gives_the_shortest_loss_first_and_the_record_of_the_games():
    _, log = walked(MemoryPlayer(first_free))
    assert (log.lines(), log.bad_lines()[0].moves) == ((200, 36, 429, 0), (0, 1, 3, 2, 6))
    assert all(answer.cells == (first_free(board),) for board, answer in log.record().entries())
    assert len(log.record()) == 158


def planned(player, starts=(".....",), **plan):
    log = GameLog(player.game, player.side)
    walk = GameWalk(player.start, log, Plan(10**5, **plan))
    is_finished = walk.run(starts, 1, lambda: None)
    assert player.open_games == set()
    return is_finished, walk, log


@pytest.mark.parametrize("reply", [any_by_roll, any_by_set, an_end_by_two_rolls])
def test_the_shares_of_all_games_make_the_whole(reply):
    _, walk, _ = planned(MemoryPlayer(reply, "X", ROW), ["XO...", "OX...", "....."])
    assert walk.share_done == pytest.approx(1)


@pytest.mark.parametrize("turns", [0, 3])
def test_a_walk_that_skips_a_game_is_not_finished(turns):
    player = MemoryPlayer(any_by_roll, "X", ROW)
    is_finished, walk, log = planned(player, is_wanted=lambda _: len(player.boards_played) < turns)
    assert (is_finished, walk.is_stopped, walk.turns) == (False, False, turns)
    assert (walk.games, walk.share_done) == (len(log.games), pytest.approx(1))


@pytest.mark.parametrize(
    ("reply", "plan", "games", "has_merged"),
    [
        (an_end_by_two_rolls, {}, 6 * 2 * 6, False),
        (
            an_end_by_two_rolls,
            {"merges_rolls": True},
            2 * 2 * 6 + 4,
            True,
        ),  # 4 end where they merge
        (any_by_roll, {"merges_rolls": True}, 3 * 2, False),
    ],
)
def test_rolls_with_one_reply_are_merged_only_if_planned(reply, plan, games, has_merged):
    is_finished, walk, _ = planned(MemoryPlayer(reply, "X", Game(3, 1, 3)), ["..."], **plan)
    assert (is_finished, walk.games, walk.has_merged) == (True, games, has_merged)


def test_rolls_in_a_menu_with_other_outcomes_are_not_merged():
    def opens_two_ways(board, memory, roll):
        return Turn(Answer((first_free(board),)), opening=roll(2))

    _, walk, _ = planned(MemoryPlayer(opens_two_ways, "X", ROW), merges_rolls=True)
    assert not walk.has_merged


@pytest.mark.parametrize(("widths", "games"), [((1, 1), 48), ((1, 2), 96), ((2, 3), 288)])
def test_a_game_is_copied_only_on_turns_whose_rolls_may_branch(widths, games):
    def rolls_in_its_second_turn(board, memory, roll):
        for width in widths if board.count("X") == 1 else ():
            roll(width)
        return first_free(board)

    player = MemoryPlayer(rolls_in_its_second_turn, "X", Game(7, 1, 7))
    walked(player)
    assert (player.starts, player.copies) == (1, games - 1)


def test_a_job_that_finds_nothing_to_do_waits_for_more():
    both_are_playing, is_watched = threading.Barrier(2), threading.Event()

    def waits(board, memory, roll):
        assert is_watched.wait(5)
        if board in ("XO...", "X.O.."):
            both_are_playing.wait(5)
        return first_free(board)

    assert walked(MemoryPlayer(waits, "X", ROW), jobs=2, watch=lambda _: is_watched.set())[0]
