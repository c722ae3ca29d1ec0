"""The learner beats random play but can be beaten; once taught it never loses, and wins no less."""

from pathlib import Path

import pytest

from tests.support import run, run_json

PASSED = {"exhaustive": "proved", "games": "unrefuted", "z3": "proved"}
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(1, 10))]


def learn(file, seed, *arguments):
    return run_json("learn", "--out", file, "--seed", seed, *arguments)


def assert_never_loses(file):
    code, result = run_json("verify", file, "--out", "proof")
    assert {mark: side["checks"] for mark, side in result["sides"].items()} == {
        "X": PASSED,
        "O": PASSED,
    }, "a check did not pass"
    assert (code, run("check", "proof").returncode) == (0, 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_taught_learner_never_loses(log, workdir, seed):
    log.method = "exhaustive, games, Z3, certificate"
    code, plain = learn("plain.json", seed)
    assert (code, plain["verification"]["sides"]["O"]["verdict"]) == (0, "refuted")
    assert plain["win_rate"] >= 2 * plain["baseline"] == 2 * 121 / 420

    code, taught = learn("taught.json", seed, "--until-proved")
    assert (code, taught["verdict"]) == (0, "proved")
    assert taught["win_rate"] >= plain["win_rate"]
    assert_never_loses("taught.json")

    learn("again.json", seed, "--until-proved")
    assert Path("again.json").read_bytes() == Path("taught.json").read_bytes()
    log.say(
        f"Seed {seed}: as O it wins {plain['win_rate']:.1%} and is refuted; after "
        f"{taught['teaching']['O']['rounds']} rounds, {taught['win_rate']:.1%} and proved."
    )


@pytest.mark.full
def test_one_round_too_few_fails_the_proof(workdir):
    _, taught = learn("taught.json", 0, "--until-proved")
    rounds = taught["teaching"]["O"]["rounds"]
    code, short = learn("short.json", 0, "--until-proved", "--max-rounds", rounds - 1)
    assert (code, short["verdict"]) == (4, "refuted")
    with pytest.raises(AssertionError, match="a check did not pass"):
        assert_never_loses("short.json")
    assert run("check", "proof").returncode == 1
