"""Merging shards, in process. The parts are made by walks of small games."""

import zlib
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ttt import engine
from ttt._checks.exhaustive import Walk
from ttt._formats.shard import record_text
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Saved
from ttt._model.results import Check, ClaimResult, Counterexample, EngineLabel, Result, Shard, Side
from ttt._model.strategy import Answer, pack
from ttt._verifying.merge import merge
from ttt._verifying.parts import Part, read_part
from ttt._verifying.starts import starts_of

SAMPLES = Path(__file__).parents[1] / "samples"
GAME = Game(3, 2, 3)
LABEL = EngineLabel("engine.py", fingerprint="abc")


def perfect(board, game=GAME):
    return Answer((engine.move(board, engine.to_move(board), game),))


def last_free(board):
    return Answer((board.rindex("."),))


def walked(answer, mark, game=GAME, start="start", shard=None):
    starts, admits = starts_of(game, mark, start, shard)
    return Walk(game, mark, starts).run(lambda boards: map(answer, boards), admits=admits)


def part(number, of=2, answer=perfect, marks="O", game=GAME, start="start"):
    sides = {}
    for mark in marks:
        walk = walked(answer, mark, game, start, Shard(number, of))
        failure = Counterexample(*walk.bad_line) if walk.bad_line else None
        verdict = "refuted" if failure else "partial"
        sides[mark] = Side(verdict, len(walk.strategy), walk.lines, {}, failure)
        sides[mark] = sides[mark]._replace(strategy=walk.strategy)
    result = Result(LABEL, game, sides, start, shard=Shard(number, of))
    return part_of(f"part{number}", result)


def part_of(name, result):
    return Part(
        name, result, lambda mark: "".join(record_text(result, result.sides[mark].strategy))
    )


def with_side(given_part, **changes):
    side = given_part.result.sides["O"]._replace(**changes)
    return part_of(given_part.name, given_part.result._replace(sides={"O": side}))


def statuses(side):
    return [check.status for check in side.checks.values()]


@settings(max_examples=15)
@given(st.data(), st.integers(1, 9), st.sampled_from("XO"), st.sampled_from(["start", "any"]))
def test_any_split_in_any_order_merges_to_what_one_walk_finds(data, of, mark, start):
    salt, careless = data.draw(st.integers(0, 99)), data.draw(st.booleans())

    def answer(board):
        free = engine.free_cells(board)
        pick = free[zlib.crc32(f"{salt}{board}".encode()) % len(free)]
        return Answer((pick,)) if careless else perfect(board)

    numbers = data.draw(st.permutations(range(1, of + 1)))
    result = merge([part(number, of, answer, mark, start=start) for number in numbers])
    whole, side = walked(answer, mark, start=start), result.sides[mark]
    assert (side.lines, side.positions) == (whole.lines, len(whole.strategy))
    assert side.verdict == ("refuted" if whole.bad_line else "proved")
    assert not whole.bad_line or len(side.counterexample.moves) == len(whole.bad_line.moves)
    assert result.shard is None
    assert (side.odds is None) == (start == "any")


def test_a_merged_proof_is_checked_by_the_walk_and_by_z3():
    parts = [part(1), part(2)]
    with mock.patch("ttt._verifying.merge.time") as clock:
        clock.monotonic.side_effect = [2, 7]
        side = merge(parts).sides["O"]
    assert statuses(side) == ["proved", "skipped", "proved"]
    assert side.checks["exhaustive"].seconds == 5


def test_parts_are_read_from_their_folders():
    parts = [read_part(SAMPLES / "shards-1" / name) for name in ("1", "2")]
    assert merge(parts).sides["X"].lines == (71, 2, 0, 0)


def test_the_order_of_the_folders_does_not_choose_the_losing_game():
    parts = [part(number, 6, last_free) for number in range(1, 7)]
    assert sum(each.result.verdict == "refuted" for each in parts) > 1
    shown = [merge(order).sides["O"].counterexample for order in (parts, parts[::-1])]
    assert shown[0] == shown[1]


@pytest.mark.parametrize(("given_numbers", "missing"), [((2, 3), "1/3"), ((1, 2), "3/3")])
def test_a_missing_shard_is_no_proof(given_numbers, missing):
    parts = [part(number, 3) for number in given_numbers]
    side = merge(parts).sides["O"]
    assert (side.verdict, side.lines) == ("inconclusive", None)
    assert side.reason.startswith(f"Missing shards: {missing}.")
    assert statuses(side) == ["inconclusive", "skipped", "skipped"]
    assert side.positions == max(each.result.sides["O"].positions for each in parts)


def test_a_loss_refutes_even_with_a_shard_missing():
    side = merge([part(1, 2, last_free)]).sides["O"]
    assert (side.verdict, side.lines, statuses(side)[0]) == ("refuted", None, "refuted")


def test_a_planned_side_that_no_shard_reported_is_no_proof():
    parts = [part(1, marks="X"), part(2, marks="X")]
    assert list(merge(parts).sides) == ["X"]
    planned = merge(parts, marks="XO")
    assert (planned.verdict, planned.sides["O"].positions) == ("inconclusive", 0)


def test_the_two_sides_of_a_shard_may_come_apart():
    parts = [part(number, marks=mark) for number in (1, 2) for mark in "XO"]
    assert [side.verdict for side in merge(parts).sides.values()] == ["proved", "proved"]


@pytest.mark.parametrize("change", [{"lines": None}, {"verdict": "INCONCLUSIVE".lower()}])
def test_a_shard_that_did_not_finish_is_no_proof(change):
    unfinished = with_side(part(2), obstacles=(Saved("It hung."),), **change)
    side = merge([part(1), unfinished]).sides["O"]
    assert side.verdict == "inconclusive"
    assert side.reason == "Shard 2/2 did not finish cleanly. It hung."


@pytest.mark.parametrize("verdict", ["proved", "refuted"])
def test_a_shard_with_a_verdict_that_it_cannot_back_is_no_proof(verdict):
    assert merge([part(1), with_side(part(2), verdict=verdict)]).verdict == "inconclusive"


def test_a_sampled_answer_in_a_record_is_no_proof():
    def sampled(board):
        return perfect(board)._replace(unenumerated=Saved("It was only sampled."))

    side = merge([part(1), part(2, answer=sampled)]).sides["O"]
    assert (side.verdict, side.reason) == ("inconclusive", "It was only sampled.")


def test_shards_that_saw_different_answers_are_no_proof():
    def other_opening(board):
        return Answer((5,)) if board == "......" else perfect(board)

    side = merge([part(1, marks="X"), part(2, 2, other_opening, "X")]).sides["X"]
    assert side.verdict == "inconclusive"
    assert "On ...... it answered 0, then 5 in part2" in side.reason


def test_a_side_with_no_start_is_no_proof():
    tiny = Game(1, 1, 1)
    side = merge([part(1, 1, game=tiny, start="any")]).sides["O"]
    assert (side.verdict, "nothing to prove" in side.reason) == ("inconclusive", True)


@pytest.mark.parametrize("answer", [perfect, last_free])
def test_a_record_that_lacks_a_board_is_refused(answer):
    parts = [part(1, 2, answer), part(2, 2, answer)]
    del parts[1].result.sides["O"].strategy.packed[pack(".X....")]
    with pytest.raises(BadInput, match="cut short or edited"):
        merge(parts)


def test_a_record_may_hold_a_board_that_play_never_reaches():
    parts = [part(1), part(2)]
    parts[1].result.sides["O"].strategy.packed[pack("XXXXX.")] = Answer((5,))
    assert merge(parts).verdict == "proved"


def test_records_that_do_not_bear_out_the_verdicts_are_refused():
    hidden_loss = with_side(part(1, 1, last_free), verdict="partial", counterexample=None)
    loss = part(1, 1, last_free).result.sides["O"].counterexample
    made_up_loss = with_side(part(1, 1), verdict="refuted", counterexample=loss)
    for edited in (hidden_loss, made_up_loss):
        with pytest.raises(BadInput, match="cut short or edited"):
            merge([edited])


@pytest.mark.parametrize(
    ("first", "second", "merged"),
    [
        ("unrefuted", "unrefuted", Check("unrefuted", "in 2 of 2 shards")),
        ("unrefuted", "inconclusive", Check("inconclusive", "in 1 of 2 shards")),
        ("unrefuted", "PROVED".lower(), Check("refuted", "in 1 of 2 shards")),
        ("skipped", "skipped", Check("skipped", "not played in the shards")),
    ],
)
def test_random_games_get_their_worst_status(first, second, merged):
    parts = [
        with_side(part(number), checks={"games": Check(status, "")})
        for number, status in ((1, first), (2, second))
    ]
    assert merge(parts).sides["O"].checks["games"] == merged


def changed(given_part, **changes):
    return part_of(given_part.name, given_part.result._replace(**changes))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"shard": Shard(1, 2)}, "Shard 1/2 is given twice: part1 and part2"),
        ({"shard": Shard(2, 3)}, "part1 and part2 are from different numbers of shards"),
        ({"shard": Shard(1, 1)}, "different numbers of shards"),
        ({"shard": None}, "part2 is no shard"),
        ({"game": Game(3, 2, 2)}, "different games"),
        ({"start": "any"}, "different --from"),
        ({"named": ("blocks",)}, "different claims"),
        ({"label": LABEL._replace(fingerprint="xyz")}, "different engines"),
        ({"label": LABEL._replace(fingerprint="")}, "different engines"),
    ],
)
def test_shards_of_different_runs_are_refused(change, cause):
    with pytest.raises(BadInput, match=cause):
        merge([part(1), changed(part(2), **change)])


def test_equal_values_need_not_be_one_object():
    assert merge([part(1), changed(part(2), game=Game(*GAME))]).verdict == "proved"


def test_a_shard_whose_engine_never_loaded_is_unfinished_and_not_foreign():
    unfinished = with_side(part(2), verdict="inconclusive")
    assert merge([part(1), changed(unfinished, label=EngineLabel("e.py"))]).exit_code == 4
    with pytest.raises(BadInput, match="different engines"):
        merge([part(1), changed(unfinished, label=LABEL._replace(fingerprint="xyz"))])


def test_a_game_past_the_limit_is_refused_before_any_walk():
    with pytest.raises(BadInput, match="limit"):
        merge([changed(part(1, 1), game=Game(7, 7, 4))])


@pytest.mark.parametrize("scope", ["games", "positions"])
def test_the_whole_has_the_narrowest_scope_of_its_parts(scope):
    parts = [with_side(part(1), scope="games"), with_side(part(2), scope=scope)]
    assert merge(parts).sides["O"].scope == scope


def claiming(given_part, **failures):
    """The same part, with these claims. Each has the failure that its shard found, or None."""
    by_claim = {
        name: ClaimResult("refuted" if failure else "partial", {}, failure)
        for name, failure in failures.items()
    }
    return changed(with_side(given_part, by_claim=by_claim), named=tuple(failures))


def broken_by(name, *moves):
    return Counterexample("claim", "......", moves, claim=name.lower())


def test_a_claim_of_the_users_is_refuted_by_its_own_failure_alone():
    failure = broken_by("mine", 0, 5, 1, 4)
    merged = merge([claiming(part(1, 1, last_free), early=None, mine=failure, other=None)])
    claims = merged.sides["O"].claims
    assert [each.verdict for each in claims.values()] == ["proved", "refuted", "proved"]
    assert statuses(claims["mine"]) == ["refuted", "skipped", "skipped"]


@pytest.mark.parametrize("moves", [(0, 5, 1, 3), ()])
def test_a_broken_claim_that_the_record_does_not_bear_out_is_refused(moves):
    with pytest.raises(BadInput, match="cut short or edited"):
        merge([claiming(part(1, 1, last_free), mine=broken_by("mine", *moves))])


def test_a_built_in_claim_is_judged_again_whatever_the_shards_say():
    assert statuses(merge([claiming(part(1, 1), blocks=None)]).sides["O"])[::2] == ["proved"] * 2
    with pytest.raises(BadInput, match="cut short or edited"):
        merge([claiming(part(1, 1, last_free), blocks=None)])


def test_with_a_shard_missing_a_failure_refutes_only_its_own_claim():
    only_part = claiming(part(1, 2, last_free), mine=broken_by("mine", 0, 5), other=None)
    claims = merge([only_part]).sides["O"].claims
    assert [statuses(each)[0] for each in claims.values()] == ["refuted", "inconclusive"]
