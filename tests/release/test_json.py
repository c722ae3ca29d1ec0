"""The keys and types of each `--json` object. Later releases may add keys."""

import pytest

OUTCOMES = ("win", "draw", "loss", "fault")


def assert_has(found, expected):
    """`found` has each key of `expected`. A type stands for any value of that type."""
    for key, wanted in expected.items():
        if isinstance(wanted, dict):
            assert_has(found[key], wanted)
        elif isinstance(wanted, type):
            assert type(found[key]) is wanted, key
        else:
            assert (found[key], type(found[key])) == (wanted, type(wanted)), key


@pytest.fixture(scope="module")
def refuted(walk):
    return walk("first-free", side="O").json


def test_a_result(refuted):
    expected = {
        "format": 1,
        "engine": "first-free",
        "game": "3x3:3",
        "from": "start",
        "seed": 0,
        "reading": None,
        "verdict": "refuted",
        "assumptions": list,
        "notes": list,
        "shard": None,
        "sides": dict,
    }
    assert_has(refuted, expected)
    assert {type(text) for text in refuted["assumptions"]} == {str}


def test_a_refuted_side(refuted):
    expected = {
        "verdict": "refuted",
        "reason": None,
        "positions": 158,
        "lines": {"win": 200, "draw": 36, "loss": 429, "fault": 0},
        "checks": {"exhaustive": "refuted", "games": "skipped", "z3": "skipped"},
        "details": {"exhaustive": str, "games": str, "z3": str},
        "odds": dict.fromkeys(OUTCOMES, float),
        "counterexample": {
            "kind": "loss",
            "moves": [0, 1, 3, 2, 6],
            "blunder": {"ply": 1, "held": [4]},
        },
    }
    assert_has(refuted["sides"]["O"], expected)


def test_a_note(refuted):
    assert_has(refuted["sides"]["O"]["notes"][0], {"kind": str, "text": str, "board": str})


def test_a_proved_side_with_all_three_checks(cli):
    result = cli("verify --game 3x1:2 --side X --json").json
    side = {
        "verdict": "proved",
        "checks": {"exhaustive": "proved", "games": "unrefuted", "z3": "proved"},
        "odds": {"win": 1.0, "draw": 0.0, "loss": 0.0, "fault": 0.0},
        "counterexample": None,
    }
    assert_has(result, {"verdict": "proved", "sides": {"X": side}})


@pytest.mark.full
def test_an_inconclusive_side(walk):
    side = {"verdict": "inconclusive", "reason": str, "positions": int, "lines": None, "odds": None}
    result = walk("hang.py --timeout 0.1").json
    assert_has(result, {"verdict": "inconclusive", "sides": {"X": side}})


@pytest.mark.parametrize("kind", ["crash", "illegal"])
def test_a_fault(walk, kind):
    side = walk(f"{kind}.py").json["sides"]["X"]
    found = {"kind": kind, "moves": [], "detail": str}
    assert_has(side, {"lines": {"fault": 1}, "counterexample": found})


def test_a_side_that_no_play_can_hold(walk):
    side = walk("--game 2x2:2", side="O").json["sides"]["O"]
    assert_has(side["counterexample"], {"kind": "loss", "hopeless": True})


def test_draws_and_seed(walk):
    side = walk("draws.py --game 3x1:2 --seed 5").json["sides"]["X"]
    assert_has(side["counterexample"], {"draws": str, "seed": int})


def test_from_any(walk):
    result = walk("first-free --from any").json
    assert_has(result, {"from": "any", "sides": {"X": {"counterexample": {"start": str}}}})


def test_a_reading(walk):
    flags = "--board flat --empty ' ' --marks X,O --plays O --args board --answer cell1"
    assert_has(walk(f"styles.py:from_1 {flags} --game 3x1:2", side="O").json, {"reading": str})


def test_a_shard(walk):
    result = walk("--game 3x1:2 --shard 1/2").json
    assert_has(result, {"verdict": "partial", "shard": {"number": 1, "of": 2}})


def test_several_engines(walk):
    result = walk("first-free missing.py").json
    assert_has(result, {"format": 1, "results": list})
    judged, missing = result["results"]
    assert_has(judged, {"engine": "first-free", "verdict": "refuted", "sides": dict})
    assert_has(missing, {"engine": "missing.py", "verdict": "error", "error": str})


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("", {"to_move": "X", "value": "draw", "best": int}),
        ("--game 4x3:3", {"to_move": "X", "value": "win", "best": int}),
        ("XX.OO....", {"to_move": "X", "value": "win", "best": 2}),
        ("XXXOO....", {"to_move": "O", "value": "loss", "best": None}),
        ("X...O...X --each", {"moves": {"1": "draw", "2": "loss", "6": "loss", "7": "draw"}}),
    ],
)
def test_solve(cli, arguments, expected):
    assert_has(cli(f"solve {arguments} --json").json, expected)


def test_tree_with_pruning(cli):
    result = cli("tree [[3,5],[2,[9,1]]] --alpha-beta --json").json
    assert_has(result, {"value": 3, "path": [0, 0], "skipped": [[1, 1]]})


def test_learn(cli):
    result = cli("learn --game 3x1:2 --games 5 --seed 1 --until-proved --out a.json --json").json
    expected = {
        "win_rate": float,
        "baseline": float,
        "verdict": "refuted",
        "games": 5,
        "seed": 1,
        "teaching": {
            "X": {"ending": "no-losing-line", "rounds": int, "losing_lines": {"0": int}},
            "O": {"ending": "cannot-hold"},
        },
        "verification": {"format": 1, "verdict": "refuted", "sides": {"X": dict, "O": dict}},
    }
    assert_has(result, expected)
    assert_has(result["curve"][-1], {"games": 5, "win": float, "draw": float, "loss": float})
