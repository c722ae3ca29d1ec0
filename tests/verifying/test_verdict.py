"""The verdict, as properties of `decide` over any evidence."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ttt._model.claims import NEVER_LOSES, Claim
from ttt._model.evidence import Evidence
from ttt._model.game import Game
from ttt._model.obstacle_kinds import CutShort, Nondeterminism, Saved
from ttt._model.obstacles.of_runs import (
    BadLineNotConfirmed,
    NoCompleteCheck,
    NotAskedAgain,
    ShardsMissing,
)
from ttt._model.results import CHECKS, Check, Counterexample
from ttt._verifying.conclusion import conclude
from ttt._verifying.verdict import Decision, decide

CLEAN = ("proved", "partial")
PROOF = Evidence({"exhaustive": Check("proved", "")}, cross_checked=True)

statuses = st.sampled_from(["proved", "refuted", "inconclusive", "unrefuted", "skipped"])
checks = st.builds(Check, status=statuses, detail=st.just(""))
obstacles = st.sampled_from(
    [CutShort("too slow"), Saved(""), Nondeterminism(), ShardsMissing((2,), 2)]
)
failures = st.builds(
    lambda length: Counterexample("crash", "." * 9, tuple(range(length))), st.integers(0, 4)
)
any_evidence = st.builds(
    lambda **fields: Evidence(**fields),
    checks=st.dictionaries(st.sampled_from(CHECKS), checks),
    confirmed_failures=st.just(()) | st.lists(failures, max_size=3).map(tuple),
    obstacles=st.just(()) | st.lists(obstacles, max_size=2).map(tuple),
    cross_checked=st.booleans(),
    is_one_shard=st.booleans(),
)


def test_a_complete_check_and_answers_that_held_are_a_proof():
    assert decide(PROOF) == Decision("proved")
    assert decide(PROOF._replace(is_one_shard=True)) == Decision("partial")


def test_evidence_holds_only_what_a_step_put_in():
    walked = Evidence({"exhaustive": Check("proved", ""), "games": Check("unrefuted", "")})
    assert decide(walked).verdict == "inconclusive"
    assert decide(walked.joined(Evidence(cross_checked=True))).verdict == "proved"
    assert walked.has_check("PROVED".lower())


@pytest.mark.parametrize(
    ("evidence", "obstacle"),
    [
        (Evidence(), NoCompleteCheck()),
        (PROOF._replace(checks={"games": Check("unrefuted", "")}), NoCompleteCheck()),
        (PROOF._replace(cross_checked=False), NotAskedAgain()),
        (PROOF.joined(Evidence({"z3": Check("refuted", "")})), BadLineNotConfirmed()),
        (PROOF._replace(obstacles=(CutShort("too slow"),)), CutShort("too slow")),
    ],
)
def test_a_proof_that_lacks_anything_is_inconclusive_and_says_why(evidence, obstacle):
    assert decide(evidence) == Decision("inconclusive", (obstacle,))
    assert str(obstacle)


@given(any_evidence, obstacles)
@example(PROOF, Nondeterminism())
def test_adding_an_obstacle_never_yields_a_proof(evidence, obstacle):
    assert decide(evidence.joined(Evidence(obstacles=(obstacle,)))).verdict not in CLEAN


@given(any_evidence, any_evidence, obstacles)
@example(Evidence(), PROOF, Nondeterminism())
def test_no_later_evidence_removes_an_obstacle(evidence, later, obstacle):
    hindered = evidence._replace(obstacles=(obstacle,))
    assert decide(hindered.joined(later)).verdict not in CLEAN


@given(any_evidence)
def test_only_a_failure_that_the_engine_repeated_refutes(evidence):
    assert (decide(evidence).verdict == "refuted") == bool(evidence.confirmed_failures)


@given(any_evidence, any_evidence, failures)
def test_a_refutation_stands_whatever_comes_later_and_shows_a_shortest_game(first, later, failure):
    evidence = first.joined(Evidence(confirmed_failures=(failure,))).joined(later)
    shown = decide(evidence).counterexample
    assert shown in evidence.confirmed_failures
    assert all(len(shown.moves) <= len(other.moves) for other in evidence.confirmed_failures)


def test_a_proof_joined_to_one_shards_evidence_is_partial():
    proof, shard = Evidence(*PROOF), Evidence(is_one_shard=True)
    assert decide(proof.joined(shard)) == decide(shard.joined(proof)) == Decision("partial")


@given(any_evidence, any_evidence)
def test_a_shard_is_never_a_proof(evidence, later):
    assert decide(evidence._replace(is_one_shard=True).joined(later)).verdict != "proved"
    assert decide(evidence.joined(later._replace(is_one_shard=True))).verdict != "proved"


@given(any_evidence, any_evidence)
def test_answers_count_as_asked_again_only_if_some_step_asked(first, later):
    assert first.joined(later).cross_checked == (first.cross_checked or later.cross_checked)


@given(any_evidence)
def test_no_check_is_shown_as_proved_beside_a_side_that_is_not(evidence):
    side = conclude(evidence, Game(), positions=0)
    shown = [check.status for check in side.checks.values()]
    assert ("proved" in shown) == (side.verdict == "proved")
    assert ("partial" in shown) == (side.verdict == "partial")


@given(any_evidence)
def test_evidence_may_prove_only_with_no_failure_and_no_obstacle(evidence):
    assert evidence.may_prove([NEVER_LOSES]) is (
        evidence.confirmed_failures + evidence.obstacles == ()
    )


def test_a_check_of_one_claim_proves_no_other():
    evidence = PROOF.only_for(Claim("BB".lower()))
    verdicts = [decide(evidence.about(Claim(name))).verdict for name in ("aa", "bb", "cc")]
    assert verdicts == ["inconclusive", "proved", "inconclusive"]
    assert evidence.has_check("proved")


def test_a_loss_leaves_a_claim_about_single_moves_open():
    lost = Evidence(confirmed_failures=(Counterexample("loss", ".", (0,)),))
    assert lost.may_prove([NEVER_LOSES, Claim("kept", lambda board, cell: True)])
    assert not lost.may_prove([NEVER_LOSES])
