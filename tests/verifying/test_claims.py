"""Claims about moves: named, judged by each check, saved, sharded and shown."""

import json

import pytest

import ttt
from tests.in_memory import MemoryPlayer, first_free, perfect
from tests.support import (
    ENGINES,
    first_in_ci,
    outcome,
    quick,
    replay_command,
    run_here,
    run_json,
    write,
)
from ttt import engine
from ttt._boards import boards_along
from ttt._model.claims import Claim, clean
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import EngineLabel
from ttt._model.settings import Settings
from ttt._model.strategy import Answer, Fault
from ttt._model.subject import Subject, Turn
from ttt._processes.watch import Watch
from ttt._verifying.built_in_claims import built_in
from ttt._verifying.run import verify_subject
from ttt.claims import blocks

OF_MINIMAX = ["takes-wins", "blocks", "best-value", "wins-fastest"]
GREEDY = ENGINES / "greedy.py"


def verdicts(side):
    return {name: claim.verdict for name, claim in side.claims.items()}


def test_minimax_keeps_every_claim_but_beatable():
    result = ttt.verify(claims=[*OF_MINIMAX, "beatable"], games=20)
    for side in result.sides.values():
        assert verdicts(side) == {**dict.fromkeys(OF_MINIMAX, "proved"), "beatable": "refuted"}
        assert [c.status for c in side.claims["blocks"].checks.values()][::2] == ["proved"] * 2
        assert side.counterexample is None
    assert (result.exit_code, result.sides["X"].claims["best-value"].applied) == (1, 81)


def test_greedy_blocks_and_takes_wins_but_can_be_beaten():
    names = ["takes-wins", "blocks", "beatable"]
    side = quick(GREEDY, claims=[*names, "best-value"], scope="positions").sides["O"]
    assert verdicts(side) == {**dict.fromkeys(names, "proved"), "best-value": "refuted"}
    assert side.claims["beatable"].counterexample.kind == "loss"
    found = side.counterexample
    assert (found.kind, found.moves, found.blunder.held) == ("claim", (0, 4, 8, 2), (1, 3, 5, 7))


@pytest.mark.parametrize("check", ["exhaustive", "games", "z3"])
@pytest.mark.parametrize(
    ("name", "claim"), first_in_ci(("any-best", "takes-wins"), (GREEDY, "best-value"))
)
def test_each_check_alone_finds_a_broken_move(check, name, claim):
    result = quick(name, claims=[claim], checks=[check]).sides["O"].claims[claim]
    *_, board, _ = boards_along("." * 9, result.counterexample.moves)
    assert (result.verdict, result.checks[check].status) == ("refuted", "refuted")
    assert built_in(claim, Game()).judge(board, result.counterexample.moves[-1]) is False


def test_the_replay_of_a_broken_claim_fails_until_the_engine_is_mended():
    shown = run_here("verify", "any-best", "--claim=takes-wins", "--side=X", "--checks=exhaustive")
    replay, _, *flags = replay_command(shown.stdout)
    again = run_here(replay, "any-best", *flags)
    assert (again.returncode, "takes-wins" in again.stdout) == (1, True)
    assert run_here(replay, "minimax", *flags).returncode == 0


def test_any_best_keeps_the_value():
    assert quick("any-best", "both", claims=["best-value"]).verdict == "proved"


def test_random_games_prove_no_claim_and_cannot_refute_beatable():
    side = quick("minimax", claims=["blocks", "beatable"], checks=["games"], games=5).sides["O"]
    assert set(verdicts(side).values()) == {"inconclusive"}


def test_beatable_needs_only_one_side():
    result = quick(GREEDY, "both", claims=["beatable", "blocks"], scope="positions")
    assert [side.claims["beatable"].verdict for side in result.sides.values()] == [
        "refuted",
        "proved",
    ]
    assert result.exit_code == 0


def test_a_claim_that_never_applied_says_so():
    code, out, _ = outcome("verify", "--claim", "Blocks", "--game", "2x1:2", "--checks", "z3")
    assert (code, "it never applied" in out) == (0, True)


def test_claims_hold_from_any_position_and_on_other_boards():
    result = quick("minimax", claims=["wins-fastest"], start="any", game="3x2:3")
    assert result.verdict == "proved"
    assert quick("first-free", claims=["blocks"], game="4x2:3").verdict == "refuted"


def program(reply, *claims, side="X", **how):
    claims = [claim if isinstance(claim, Claim) else built_in(claim, Game()) for claim in claims]
    subject = Subject(EngineLabel("p"), Game(), [MemoryPlayer(reply, side)], claims=claims)
    settings = Settings(claims=tuple(claim.name for claim in claims), games=30, **how)
    return verify_subject(subject, settings, Watch(print, 2000)).sides[side]


def test_a_program_is_held_to_each_claim_in_one_walk():
    player_claims = program(first_free, "takes-wins", "beatable", Claim("any", lambda *_: True))
    assert verdicts(player_claims) == {
        "takes-wins": "refuted",
        "beatable": "proved",
        "any": "proved",
    }
    assert player_claims.lines == (83, 16, 58, 0)


def test_a_crash_or_an_illegal_move_refutes_any_claim_about_single_moves():
    illegal = Turn(Answer((), Fault("illegal", "")))
    side = program(lambda *_: illegal, "blocks", "beatable")
    assert verdicts(side) == {"blocks": "refuted", "beatable": "refuted"}
    assert (side.counterexample.kind, side.claims["beatable"].counterexample) == ("illegal", None)


def test_a_program_that_lacks_a_cell_of_the_other_engine_is_not_the_same():
    def cells(board):
        return (0, 8) if "X" not in board else (perfect(board),)

    side = program(perfect, Claim("same", lambda board, cell: cell in cells(board), cells))
    assert (side.verdict, side.counterexample.moves) == ("refuted", (0,))
    assert side.counterexample.detail == "There the other engine takes 0 or 8."


@pytest.mark.parametrize(
    ("name", "other", "verdict"),
    [("minimax", "minimax", "proved"), ("minimax", "any-best", "refuted")],
)
def test_same_as_needs_the_same_cells(name, other, verdict):
    assert quick(name, "X", claims=[f"same-as={other}"]).verdict == verdict


def test_your_own_claim_is_a_callable_or_a_function_in_a_file(tmp_path):
    def opens_in_a_corner(board, player, cell):
        return "X" in board or cell in (0, 2, 6, 8)

    result = ttt.assert_holds("minimax", opens_in_a_corner, blocks, side="X", games=5)
    assert verdicts(result.sides["X"]) == {"opens_in_a_corner": "proved", "blocks": "proved"}
    file = write(tmp_path, "def centre(board, player, cell, game): return cell == game.cells // 2")
    with pytest.raises(AssertionError, match="breaks the claim") as raised:
        ttt.assert_holds("minimax", f"{file}:centre", side="X", checks=["z3"])
    test = str(raised.value).partition("A test to paste:")[2].partition("Assumed")[0]
    names = {}
    exec("if True:" + test.replace('side="X"', 'side="X", checks="exhaustive"'), names)
    with pytest.raises(AssertionError, match="last move of 0"):
        names["test_centre_as_x"]()


@pytest.mark.covers_children
@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("1 / 0", r"ZeroDivisionError.*\(claim.py, line 2\)"),
        ("return cell", r"it gave 0, not a bool \(claim.py, line 1\)"),
        ("while True: pass", r"still running after 0.5 s \(claim.py, line 2\)"),
        ("__import__('os')._exit(0)", "its process ended"),
        ("pass\nmine = 1", "there is no function mine"),
    ],
)
def test_a_faulty_claim_is_an_error_in_the_claim(tmp_path, body, said):
    (tmp_path / "claim.py").write_text(f"def mine(board, player, cell):\n    {body}")
    with pytest.raises(ValueError, match=f"is at fault, not the engine: .*{said}"):
        quick("minimax", "X", claims=[f"{tmp_path / 'claim.py'}:mine"], timeout=0.5)


@pytest.mark.parametrize(
    ("typed", "said"), [("takes-win", "Did you mean takes-wins?"), ("7", "Use one of: never-loses")]
)
def test_a_mistyped_claim_names_the_nearest(typed, said):
    with pytest.raises(BadInput, match=said):
        clean([typed])


def test_a_functions_rules_are_inconclusive():
    code, result = run_json("verify", "--claim", "refuses-taken", "--game=2x2:2", "--side=X")
    assert (code, result["claims"]["refuses-taken"]["verdict"]) == (4, "inconclusive")


def test_check_confirms_a_built_in_claim_from_the_strategy_or_says_that_it_did_not(tmp_path):
    quick("minimax", "X", claims=["blocks", "never-loses"], out=tmp_path)
    code, out, _ = outcome("check", tmp_path)
    assert (code, "blocks is proved as X" in out) == (0, True)
    strategy = tmp_path / "strategy-X.txt"
    strategy.write_text(strategy.read_text().replace("XXO.O.... 6", "XXO.O.... 3"))
    code, out, _ = outcome("check", tmp_path)
    assert (code, "blocks is refuted; result.json says otherwise" in out) == (1, True)
    quick("minimax", "X", claims=["same-as=minimax"], out=tmp_path / "other")
    code, out, _ = outcome("check", tmp_path / "other")
    assert (code, "was not checked" in out) == (4, True)


@pytest.mark.full
def test_shards_agree_with_a_whole_run_on_each_claim(tmp_path):
    file = write(tmp_path, "def no_edge(board, player, cell): return cell != 3 or 'O' in board")
    names = ["blocks", "best-value", "beatable", f"{file}:no_edge"]
    flags = [GREEDY, "--side=O", "--scope=positions", "--checks=exhaustive"]
    flags += [f"--claim={name}" for name in names]
    for number in "12":
        outcome("verify", *flags, f"--shard={number}/2", "--out", tmp_path / number)
    code, merged = run_json("merge", tmp_path / "1", tmp_path / "2")
    found = [claim["verdict"] for claim in merged["sides"]["O"]["claims"].values()]
    assert (code, found) == (1, ["proved", "refuted", "proved", "proved"])
    assert (
        run_json("merge", tmp_path / "1")[1]["sides"]["O"]["claims"]["blocks"]["verdict"]
        == "inconclusive"
    )
    saved = tmp_path / "2" / "result.json"
    saved.write_text(json.dumps(json.loads(saved.read_text()) | {"named": ["blocks"]}))
    assert outcome("merge", tmp_path / "1", tmp_path / "2")[0] == 2


def test_the_note_on_a_delayed_win_is_the_claim_in_other_words():
    noted = quick("any-best", "X").sides["X"].notes[0]
    claim = built_in("wins-fastest", Game())
    assert any(claim.is_broken_at(noted.board, cell) for cell in engine.free_cells(noted.board))
    assert not quick("any-best", "X", claims=["wins-fastest"]).sides["X"].notes
