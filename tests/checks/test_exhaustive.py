"""The exhaustive walk, against exact counts and a plain recursion over every line."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from ttt import engine
from ttt._checks.exhaustive import Walk, from_record
from ttt._checks.lookahead import Lookahead
from ttt._checks.packed_rules import Rules
from ttt._model.claims import BEATABLE, Claim
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Saved
from ttt._model.results import BadLine, Lines
from ttt._model.strategy import Answer, Fault, Strategy, pack

CLASSIC, EMPTY = Game(), "." * 9
CRASH = Fault("crash", "boom")


def asking(policy):
    return lambda boards: map(policy, boards)


def walked(policy, side, game=CLASSIC, starts=None, **how):
    return Walk(game, side, starts).run(asking(policy), **how)


def minimax(board):
    return Answer((engine.move(board, engine.to_move(board)),))


def first_free(board):
    return Answer((board.index("."),))


def any_free(board):
    cells = engine.free_cells(board)
    return Answer(tuple(cells), chances=(Fraction(1, len(cells)),) * len(cells))


def erratic(seed):
    """Answers with one or two free cells; on odd seeds, now and then with a fault."""

    def policy(board):
        rng, free = random.Random(f"{seed}{board}"), engine.free_cells(board)
        pool = range(len(board)) if seed % 2 and rng.random() < 0.2 else free
        return Answer(tuple(sorted({rng.choice(pool), rng.choice(free)})))

    return policy


def every_line(policy, side, game, board, moves=()):
    """Each line's outcome and moves, with nothing merged."""
    if engine.is_over(board, game):
        yield {side: "win", None: "draw"}.get(engine.winner(board, game), "loss"), moves
        return
    free = engine.free_cells(board)
    cells = policy(board).cells if engine.to_move(board) == side else free
    if not set(cells) <= set(free):
        yield "illegal", moves
    for cell in set(cells) & set(free):
        yield from every_line(policy, side, game, engine.play(board, cell), (*moves, cell))


def assert_matches_every_line(policy, side, game, starts):
    walk, spotted = Walk(game, side, starts), []
    lookahead = Lookahead(walk)
    walk.run(asking(policy), on_answer=lambda at: spotted.append(lookahead.bad_line_at(at)))
    lines = [(kind, s, moves) for s in starts for kind, moves in every_line(policy, side, game, s)]
    counts = Counter(kind for kind, _, _ in lines)
    assert walk.lines == (counts["win"], counts["draw"], counts["loss"], counts["illegal"])
    bad = [BadLine(*line) for line in lines if line[0] in ("loss", "illegal")]
    shortest = [line for line in bad if len(line.moves) == min(len(b.moves) for b in bad)]
    assert walk.bad_line in (shortest or [None])
    assert set(spotted) <= {*bad, None}
    if shortest and (shortest[0].kind != "loss" or len(shortest[0].moves) > 1):
        assert any(spotted)


@pytest.mark.parametrize(
    ("policy", "side", "lines", "positions"),
    [
        (minimax, "X", (71, 2, 0, 0), 81),
        (minimax, "O", (386, 183, 0, 0), 426),
        (first_free, "X", (83, 16, 58, 0), 74),
        (first_free, "O", (200, 36, 429, 0), 158),
        (any_free, "X", (131_184, 46_080, 77_904, 0), 2423),
        (any_free, "O", (77_904, 46_080, 131_184, 0), 2097),
    ],
)
def test_the_known_counts_on_3x3(policy, side, lines, positions):
    walk = walked(policy, side)
    assert (walk.lines, len(walk.strategy), walk.finished) == (lines, positions, True)
    assert bool(walk.bad_line) == bool(walk.lines.loss)


@pytest.mark.parametrize(
    "game",
    [Game(1, 1, 1), Game(3, 2, 1), Game(5, 1, 2), Game(1, 6, 3), Game(3, 2, 2), Game(2, 3, 3)],
    ids=str,
)
@pytest.mark.parametrize("side", "XO")
def test_small_games_match_a_plain_recursion(game, side):
    for seed in range(4):
        assert_matches_every_line(erratic(seed), side, game, ["." * game.cells])


@pytest.mark.parametrize("game", [CLASSIC, Game(4, 3, 3), Game(3, 4, 3), Game(5, 4, 4)], ids=str)
@pytest.mark.parametrize("side", "XO")
def test_several_starts_of_unequal_depth_match_a_plain_recursion(game, side):
    rng = random.Random(0)
    for seed in range(8):
        starts = []
        for empties in rng.sample([2, 4] if seed < 4 else [1, 3, 5], 2):
            while True:
                marks = [*("XO" * game.cells)[: game.cells - empties], *"." * empties]
                if not engine.winner(board := "".join(rng.sample(marks, len(marks))), game):
                    break
            starts.append(board)
        assert_matches_every_line(erratic(seed), side, game, starts)


@pytest.mark.parametrize("game", [Game(5, 4, 4), Game(4, 5, 2), Game(7, 6, 5)], ids=str)
def test_its_streaks_are_the_engines(game):
    for mark in "XO":
        runs = [range(game.cells)[line] for line in engine.streaks(game)]
        boards = ["".join(mark if c in run else "." for c in range(game.cells)) for run in runs]
        assert Rules(game, mark).streaks == set(map(pack, boards))


def test_the_bad_line_is_a_shortest_one_and_ends_are_counted_by_ply():
    walk = walked(first_free, "O")
    assert walk.bad_line == BadLine("loss", EMPTY, (0, 1, 3, 2, 6))
    assert [ends["loss"] > 0 for ends in walk.ends] == [ply in (4, 6, 8) for ply in range(9)]
    assert [ends["win"] > 0 for ends in walk.ends] == [ply in (5, 7) for ply in range(9)]


def test_of_two_winning_replies_the_lowest_is_shown():
    walk = walked(first_free, "O", Game(3, 2, 2), ["X....O"])
    assert walk.bad_line == BadLine("loss", "X....O", (1,))


@pytest.mark.parametrize(
    ("answer", "kind", "lines"),
    [
        (Answer(()), "illegal", (0, 0, 0, 1)),
        (Answer((0,)), "illegal", (0, 0, 0, 1)),
        (Answer((3,)), "illegal", (0, 0, 0, 1)),
        (Answer((2, 3)), "illegal", (1, 0, 0, 1)),
        (Answer((), CRASH), "crash", (0, 0, 0, 1)),
        (Answer((2,), CRASH), "crash", (1, 0, 0, 1)),
    ],
)
def test_an_illegal_move_or_a_crash_is_found_even_beside_a_win(answer, kind, lines):
    walk = walked(lambda board: answer, "X", starts=["XX.OO...."])
    assert (walk.bad_line, walk.lines) == (BadLine(kind, "XX.OO....", ()), lines)


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        (Answer((2,)), None),  # it wins first
        (Answer((5,)), None),  # it blocks
        (Answer((2, 5, 8)), ("loss", (8, 5))),
        (Answer((0,)), ("illegal", ())),
        (Answer((3,)), ("illegal", ())),
        (Answer((2,), CRASH), ("crash", ())),
    ],
)
def test_the_lookahead_judges_one_answer_before_the_next_is_asked(answer, line):
    first = "XX.OO...."
    walk = Walk(CLASSIC, "X", [first, "OO.XX...."])

    def stop(position):
        raise TimeoutError(Lookahead(walk).bad_line_at(position))

    with pytest.raises(TimeoutError) as stopped:
        walk.run(asking(lambda board: answer), on_answer=stop)
    assert list(walk.strategy) == [first]
    assert stopped.value.args[0] == (line and BadLine(line[0], first, line[1]))


def test_the_lookahead_shows_the_lowest_winning_reply():
    walk, seen = Walk(CLASSIC, "O", ["XX.XO...O"]), []
    walk.run(
        asking(lambda board: Answer((5,))),
        on_answer=lambda at: seen.append(Lookahead(walk).bad_line_at(at)),
    )
    assert seen[0] == walk.bad_line == BadLine("loss", "XX.XO...O", (5, 2))


def test_a_missing_board_is_found():
    record = walked(minimax, "X").strategy
    assert Walk(CLASSIC, "X").run(from_record(record)).lines == (71, 2, 0, 0)
    holed = Strategy(CLASSIC, "X", (entry for entry in record.items() if entry[0] != "X...O...."))
    assert Walk(CLASSIC, "X").run(from_record(holed)).bad_line == BadLine("illegal", EMPTY, (0, 4))


@pytest.mark.parametrize("count", [0, 2])
def test_too_few_or_too_many_answers_are_an_error(count):
    with pytest.raises(ValueError, match="zip"):
        Walk(Game(1, 1, 1), "X").run(lambda boards: [Answer((0,))] * count)


def test_a_start_that_another_start_reaches_is_asked_once_and_counted_twice():
    asked = []

    def ask(boards):
        asked.extend(boards := list(boards))
        return map(minimax, boards)

    later = "X...O...."
    walk, alone = Walk(CLASSIC, "X", [EMPTY, later]).run(ask), walked(minimax, "X", starts=[later])
    assert len(asked) == len(set(asked)) == 81
    assert walk.lines == (71 + alone.lines.win, 2 + alone.lines.draw, 0, 0)


@pytest.mark.parametrize("starts", [[EMPTY, "X...O...."], ["X...O....", EMPTY]])
def test_a_bad_line_begins_at_the_nearest_start(starts):
    walk = walked(lambda b: Answer(()) if b == "XXO.O...." else minimax(b), "X", starts=starts)
    assert walk.bad_line == BadLine("illegal", "X...O....", (1, 2))


def test_no_start_means_no_line():
    walk = walked(minimax, "X", starts=[])
    assert (walk.lines, walk.bad_line, walk.finished) == (Lines(0, 0, 0, 0), None, True)


@pytest.mark.parametrize(("side", "whole"), [("X", (83, 16, 58, 0)), ("O", (200, 36, 429, 0))])
@pytest.mark.parametrize("deciding", [0, 1])
def test_shards_share_out_the_lines(side, whole, deciding):
    def shard(number):
        def admits(board, cell):
            return board.count("O" if side == "X" else "X") != deciding or cell % 3 == number

        return walked(first_free, side, admits=admits).lines

    shards = [shard(number) for number in range(3)]
    assert tuple(map(sum, zip(*shards, strict=True))) == whole
    assert all(map(sum, shards))


@pytest.mark.parametrize(("side", "plies"), [("X", {1, 3}), ("O", {0, 2})])
def test_admits_is_asked_about_the_opponents_first_two_moves_only(side, plies):
    seen = set()
    walked(first_free, side, admits=lambda board, cell: not seen.add(9 - board.count(".")))
    assert seen == plies


@pytest.mark.parametrize("game", [Game(1, 1, 1), Game(2, 1, 2)], ids=str)
def test_a_last_cell_of_another_shard_is_neither_loss_nor_draw(game):
    side = "O" if game.cells == 1 else "X"
    walk = walked(first_free, side, game, admits=lambda board, cell: False)
    assert (walk.lines, walk.bad_line) == ((0, 0, 0, 0), None)


def test_a_shards_bad_line_passes_by_boards_of_other_shards():
    walk = walked(first_free, "O", admits=lambda board, cell: board != EMPTY or cell == 8)
    assert walk.bad_line == BadLine("loss", EMPTY, (8, 0, 2, 1, 5))


def test_a_weighted_walk_scales_each_line_by_its_chance():
    def policy(board):
        if board == "...":
            return Answer((0, 1), chances=(Fraction(1, 3), Fraction(2, 3)))
        return first_free(board)

    assert walked(policy, "X", Game(3, 1, 2)).lines == (3, 1, 0, 0)
    weighted = walked(policy, "X", Game(3, 1, 2), weighted=True)
    assert weighted.lines == (Fraction(5, 3), Fraction(1, 3), 0, 0)


def test_weights_carry_over_merged_lines():
    assert sum(walked(any_free, "X", Game(5, 1, 5), weighted=True).lines) == 4 * 2


def test_what_was_found_stays_readable_when_the_watch_stops_the_walk():
    walk = Walk(CLASSIC, "O")

    def watch():
        if walk.bad_line:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        walk.run(asking(first_free), watch=watch)
    assert (walk.finished, len(walk.ends), walk.bad_line.moves) == (False, 7, (0, 1, 3, 2, 6))


@pytest.mark.parametrize(("count", "looks"), [(16_384, 1), (16_385, 2)])
def test_the_watch_looks_in_once_for_each_16384_positions(count, looks):
    # Boards with one free cell, on a game too long to win: the walk is a single ply.
    halves = (f"{number:015b}" for number in range(count))
    pairs = str.maketrans({"0": "XO", "1": "OX"})
    walk, seen = Walk(Game(31, 1, 31), "O", [h.translate(pairs) + "." for h in halves]), []
    walk.run(asking(first_free), watch=lambda: seen.append(len(walk.ends)))
    assert (walk.lines.draw, seen) == (count, [1] * looks)


def test_the_caches_hold_every_set_of_cells_on_4x4():
    rules = Rules(Game(4, 4, 4), "X")
    assert (
        min(cache.cache_info().maxsize for cache in (rules.winning_cells, rules.each_bit)) >= 2**16
    )


def test_the_search_for_a_route_leaves_no_board_twice(monkeypatch):
    walk = walked(any_free, "X", Game(7, 1, 7))
    visits, route = [], Walk._route
    monkeypatch.setattr(Walk, "_route", lambda *given: visits.append(given[1]) or route(*given))
    assert walk._route(0, 0, pack("XXXOOOO"), set()) is None
    assert max(Counter(visits).values()) <= 3  # once from each board that leads to it


def held_to(claims, policy, starts=(".....",)):
    return Walk(Game(5, 1, 5), "X", starts, claims).run(asking(policy))


def test_each_claim_gets_its_own_shortest_line():
    low = Claim("low", lambda board, cell: cell < 2)
    not_last = Claim("not-last", lambda board, cell: board.count(".") > 1)
    kept = Claim("kept", lambda board, cell: True)
    walk = held_to([low, not_last, kept], any_free)
    assert walk.bad_line_for(low) == BadLine("claim", ".....", (2,), claim="low")
    assert walk.bad_line_for(not_last).moves == (0, 1, 2, 3, 4)
    assert (walk.bad_line_for(kept), walk.bad_line) == (None, None)


@pytest.mark.parametrize("starts", [["....."], [".....", "XO..."]])
def test_a_claim_counts_each_move_of_which_it_asked_something_once(starts):
    second_move = Claim("second", lambda board, cell: board.count("X") == 1 or None)
    assert held_to([second_move], any_free, starts).applied == {"second": 5 * 4 * 3}


def test_a_move_to_a_full_cell_is_illegal_and_is_not_judged():
    claim = Claim("kept", lambda board, cell: True)
    walk = held_to([claim], lambda board: Answer((0, 1, 4)), ["XOXO."])
    assert (walk.applied, walk.bad_line_for(claim).kind) == ({"kept": 1}, "illegal")


@pytest.mark.parametrize("unenumerated", [None, Saved("sampled")])
def test_only_a_whole_answer_can_lack_a_cell_that_a_claim_needs(unenumerated):
    claim = Claim("all", lambda board, cell: True, engine.free_cells)
    walk = held_to([claim], lambda board: first_free(board)._replace(unenumerated=unenumerated))
    assert bool(walk.bad_line_for(claim)) == (not unenumerated)


def test_a_loss_is_kept_beside_an_earlier_crash():
    walk = walked(lambda b: Answer((), CRASH) if b == "X........" else first_free(b), "O")
    assert (walk.bad_line.kind, walk.bad_line_for(BEATABLE).kind) == ("crash", "loss")
