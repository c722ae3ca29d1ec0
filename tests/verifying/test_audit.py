"""The audit of saved folders, in process, on a row of three cells where two in a row wins."""

import copy
import json
from pathlib import Path

import pytest

from ttt._formats.result.reading import parse_result
from ttt._model.errors import BadInput
from ttt._model.results import worst
from ttt._verifying.audit import audit_file, audit_folder

ACCEPTED, REJECTED, NO_PROOF = 0, 1, 4
X_WINS = "ttt-strategy 1 3x1:2 X\n... 1\nOX. 2\n.XO 0\n"
O_LOSES = "ttt-strategy 1 3x1:2 O\nX.. 1\n.X. 0\n..X 1\n"
X_DRAWS = "ttt-strategy 1 2x1:2 X\n.. 0\n"
O_DRAWS = "ttt-strategy 1 2x1:2 O\nX. 1\n.X 0\n"
PROVED_SIDE = {
    "verdict": "proved",
    "positions": 3,
    "lines": {"win": 2, "draw": 0, "loss": 0, "fault": 0},
    "checks": {"exhaustive": "proved", "games": "unrefuted", "z3": "skipped"},
    "counterexample": None,
}
RESULT = {
    "format": 1,
    "engine": "e.py",
    "game": "3x1:2",
    "verdict": "proved",
    "assumptions": [],
    "sides": {"X": PROVED_SIDE},
}
SOLUTION = {
    "format": 1,
    "command": "solve",
    "game": "3x1:2",
    "board": "...",
    "to_move": "X",
    "value": "win",
    "best": 1,
    "strategies": ["X"],
}


@pytest.fixture
def audit(tmp_path):
    """Saves a result beside strategies, and gives the exit codes and the text of its audit."""

    def save_and_audit(saved, **strategies):
        (tmp_path / "result.json").write_text(json.dumps(saved))
        for mark, text in strategies.items():
            (tmp_path / f"strategy-{mark}.txt").write_text(text)
        findings = list(audit_folder(tmp_path))
        return [each.exit_code for each in findings], " ".join(each.text for each in findings)

    return save_and_audit


def result_with(mark="X", **changes):
    side = copy.deepcopy(PROVED_SIDE) | changes
    return RESULT | {"verdict": side["verdict"], "sides": {mark: side}}


@pytest.mark.parametrize(
    ("text", "exit_code", "said"),
    [
        (X_WINS, ACCEPTED, "X always wins 3x1:2 (2 lines won, 0 drawn, 3 positions)"),
        (O_DRAWS, ACCEPTED, "O never loses 2x1:2 (0 lines won, 2 drawn, 2 positions)"),
        ("ttt-strategy 1 3x1:2 X from OX.\nOX. 2\n", ACCEPTED, "3x1:2 from OX. only"),
        (O_LOSES, REJECTED, "OXX"),
    ],
)
def test_a_strategy_file_alone(tmp_path, text, exit_code, said):
    (tmp_path / "strategy.txt").write_text(text)
    finding = audit_file(tmp_path / "strategy.txt")
    assert (finding.exit_code, said in finding.text) == (exit_code, True)


def test_a_true_result_is_accepted(audit):
    assert audit(RESULT, X=X_WINS)[0] == [ACCEPTED]


def test_counts_past_what_python_keeps_one_copy_of_are_compared_by_value(audit):
    minimax = (Path(__file__).parents[1] / "samples/strategy-1.txt").read_text()
    lines = {"win": 386, "draw": 183, "loss": 0, "fault": 0}
    saved = result_with("O", lines=lines, positions=426) | {"game": "3x3:3"}
    assert audit(saved, O=minimax)[0] == [ACCEPTED]


@pytest.mark.parametrize(
    "change",
    [
        {"positions": 2},
        {"positions": 4},
        {"lines": None},
        *(
            {"lines": PROVED_SIDE["lines"] | {outcome: count}}
            for outcome in ("win", "draw", "loss", "fault")
            for count in (-1, 1, 3)
        ),
        {"checks": {"exhaustive": "proved", "z3": "refuted"}},
        {"counterexample": {"kind": "loss", "moves": [0]}},
        {"verdict": "refuted"},
    ],
    ids=str,
)
def test_a_claim_that_the_strategy_does_not_bear_out_is_rejected(audit, change):
    codes, text = audit(result_with(**change), X=X_WINS)
    assert (codes, "says otherwise" in text) == ([REJECTED], True)


@pytest.mark.parametrize("through", ["program", "function"])
@pytest.mark.parametrize("win", range(-1, 4))
@pytest.mark.parametrize("draw", range(-1, 4))
def test_only_a_program_may_play_fewer_lines_than_its_strategy_allows(audit, through, win, draw):
    two_openings = "ttt-strategy 1 3x1:2 X\n... 0 1\nOX. 2\n.XO 0\nXO. 2\nX.O 1\n"  # 3 won, 1 drawn
    lines = {"win": win, "draw": draw, "loss": 0, "fault": 0}
    saved = result_with(lines=lines, positions=5, through=through)
    fits = (win, draw) == (3, 1) or (through == "program" and win >= 0 and draw in (0, 1))
    assert audit(saved, X=two_openings)[0] == [ACCEPTED if fits else REJECTED]


def test_a_program_with_one_reply_to_each_board_plays_every_line(audit):
    lines = PROVED_SIDE["lines"] | {"win": 1}
    assert audit(result_with(lines=lines, through="program"), X=X_WINS)[0] == [REJECTED]


def test_each_setting_of_a_program_is_audited_in_its_own_folder(audit, tmp_path):
    (tmp_path / "setting-1").mkdir()
    (tmp_path / "setting-1/strategy-X.txt").write_text(X_WINS)
    setting = {"menu": ["1"], "verdict": "proved", "sides": {"X": PROVED_SIDE}}
    codes, _ = audit(RESULT | {"settings": [setting, setting]}, X=X_WINS)
    assert codes == [ACCEPTED, ACCEPTED, REJECTED]


@pytest.mark.parametrize("verdict", ["refuted", "inconclusive"])
def test_a_verdict_that_is_not_that_of_the_sides_is_rejected(audit, verdict):
    assert audit(RESULT | {"verdict": verdict}, X=X_WINS)[0] == [REJECTED, ACCEPTED]


def test_a_side_that_was_left_out_is_noticed(audit):
    assert audit(RESULT, X=X_WINS, O=O_LOSES)[0] == [ACCEPTED, REJECTED]


@pytest.mark.parametrize(
    "text",
    [X_DRAWS, O_LOSES, "ttt-strategy 1 3x1:2 X from OX.\nOX. 2\n", "ttt-strategy 1 4x1:2 X\n"],
)
def test_a_strategy_for_something_else_is_rejected(audit, text):
    codes, said = audit(RESULT, X=text)
    assert (codes, "it is not for X on 3x1:2" in said) == ([REJECTED], True)


@pytest.mark.parametrize(
    ("verdict", "strategies", "exit_code", "said"),
    [
        ("proved", {}, REJECTED, "nothing backs result.json."),
        ("proved", {"O": O_LOSES}, REJECTED, "loss."),
        ("refuted", {}, REJECTED, "O is refuted, so there is no proof."),
        ("refuted", {"O": O_LOSES}, REJECTED, "which bears out the refutation."),
        ("refuted", {"O": O_DRAWS}, REJECTED, "as result.json says."),
        ("inconclusive", {}, NO_PROOF, "O is inconclusive, which leaves no strategy to check."),
        ("partial", {}, NO_PROOF, "O is partial, which leaves no strategy to check."),
    ],
)
def test_a_side_without_a_proof(audit, verdict, strategies, exit_code, said):
    codes, text = audit(result_with("O", verdict=verdict), **strategies)
    assert (codes, text.endswith(said)) == ([exit_code], True)


def test_a_proof_from_any_position_has_no_strategy(audit):
    codes, text = audit(RESULT | {"from": "any"}, X=X_WINS)
    assert (codes, "X is proved with --from any" in text) == ([NO_PROOF], True)
    codes, text = audit(result_with(verdict="refuted") | {"from": "any"})
    assert (codes, "X is refuted, which" in text) == ([NO_PROOF], True)


def test_each_of_several_engines_is_audited_in_its_own_folder(audit, tmp_path):
    (tmp_path / "2-e").mkdir()
    (tmp_path / "2-e/strategy-X.txt").write_text(X_WINS)
    unloaded = {"format": 1, "engine": "f.py", "verdict": "error", "error": "no such file"}
    codes, _ = audit({"format": 1, "results": [unloaded, RESULT, RESULT]})
    assert codes == [NO_PROOF, ACCEPTED, REJECTED]
    with pytest.raises(BadInput, match="no result of ttt"):
        audit({"format": 1, "results": [{"format": 1, "engine": "no verdict"}]})
    with pytest.raises(BadInput, match="lists no result"):
        audit({"format": 1, "results": []})


@pytest.mark.parametrize(
    ("change", "strategies", "codes"),
    [
        ({}, {"X": X_WINS}, [ACCEPTED]),
        ({}, {}, [REJECTED]),
        ({"best": 0}, {"X": X_WINS}, [REJECTED]),
        ({"strategies": []}, {"X": X_WINS}, [NO_PROOF]),
        ({"value": "draw"}, {"X": X_WINS, "O": O_LOSES}, [ACCEPTED, REJECTED]),
        ({"value": "loss"}, {"X": X_WINS, "O": O_LOSES}, [REJECTED]),
        ({"value": "loss", "to_move": "O"}, {"X": X_WINS}, [REJECTED, ACCEPTED]),
        ({"board": "X..", "strategies": []}, {}, [REJECTED, NO_PROOF]),
    ],
    ids=str,
)
def test_a_solved_win(audit, change, strategies, codes):
    assert audit(SOLUTION | change, **strategies)[0] == codes


@pytest.mark.parametrize(
    ("value", "codes"), [("draw", [ACCEPTED, ACCEPTED]), ("win", [REJECTED]), ("loss", [REJECTED])]
)
def test_a_solved_draw_is_not_taken_for_a_win(audit, value, codes):
    solution = SOLUTION | {"game": "2x1:2", "board": "..", "best": 0, "value": value}
    assert audit(solution, X=X_DRAWS, O=O_DRAWS)[0] == codes


def claiming(**verdicts_by_side):
    """A result with these verdicts, by side and claim."""
    sides = {}
    for mark, verdicts in verdicts_by_side.items():
        claims = {
            name: {"verdict": verdict, "checks": {}, "counterexample": None}
            for name, verdict in verdicts.items()
        }
        sides[mark] = PROVED_SIDE | {"verdict": worst(verdicts.values()), "claims": claims}
    saved = RESULT | {"sides": sides, "named": list(verdicts)}
    return saved | {"verdict": parse_result(saved, "").verdict}


@pytest.mark.parametrize(
    ("name", "mark", "text", "truth"),
    [
        ("takes-wins", "X", X_WINS, "proved"),
        ("takes-wins", "X", X_WINS.replace("OX. 2\n", ""), "refuted"),
        ("takes-wins", "X", X_WINS.replace("OX. 2", "OX. 2 3"), "refuted"),
        ("blocks", "O", O_LOSES, "proved"),
        ("blocks", "O", O_LOSES.replace("X.. 1", "X.. 2"), "refuted"),
        ("best-value", "X", "ttt-strategy 1 3x1:2 X\n... 0\nXO. 2\nX.O 1\n", "refuted"),
        ("beatable", "O", O_LOSES, "proved"),
        ("beatable", "X", X_WINS, "refuted"),
    ],
)
@pytest.mark.parametrize("said", ["proved", "refuted"])
def test_a_built_in_claim_is_walked_again(audit, name, mark, text, truth, said):
    codes, found = audit(claiming(**{mark: {name: said}}), **{mark: text})
    assert codes == [ACCEPTED if said == truth == "proved" else REJECTED]
    assert (f"{name} is {truth}" in found, "says otherwise" in found) == (True, said != truth)


@pytest.mark.parametrize(
    ("name", "verdict", "strategies", "exit_code", "said"),
    [
        ("own.py:rule", "proved", {"X": X_WINS}, NO_PROOF, "it is not built in"),
        ("blocks", "inconclusive", {"X": X_WINS}, NO_PROOF, "it is inconclusive, with no strategy"),
        ("blocks", "proved", {}, NO_PROOF, "it is proved, with no strategy"),
        ("blocks", "proved", {"X": X_DRAWS}, REJECTED, "it is not for X on 3x1:2"),
    ],
)
def test_a_claim_that_cannot_be_walked_again(audit, name, verdict, strategies, exit_code, said):
    codes, text = audit(claiming(X={name: verdict}), **strategies)
    assert (codes, said in text) == ([exit_code], True)


@pytest.mark.parametrize(
    ("as_o", "codes"), [("proved", [ACCEPTED, ACCEPTED]), ("inconclusive", [REJECTED, NO_PROOF])]
)
def test_beatable_needs_a_proof_on_only_one_side(audit, as_o, codes):
    saved = claiming(X={"beatable": "refuted"}, O={"beatable": as_o})
    assert audit(saved, X=X_WINS, O=O_LOSES)[0] == codes


def test_a_claim_that_holds_on_one_side_is_accepted_there(audit):
    saved = claiming(X={"blocks": "proved"}, O={"blocks": "inconclusive"})
    assert audit(saved, X=X_WINS)[0] == [ACCEPTED, NO_PROOF]


def test_never_loses_is_audited_apart_from_the_other_claims(audit):
    saved = claiming(X={"never-loses": "proved", "beatable": "refuted"})
    codes, text = audit(saved, X=X_WINS)
    assert (codes, "X always wins" in text) == ([ACCEPTED, REJECTED], True)


def test_a_rule_of_a_program_is_never_taken_as_checked(audit):
    rule = {"ends-on-time": {"verdict": "proved", "checks": {}, "counterexample": None}}
    codes, text = audit(RESULT | {"named": list(rule), "claims": rule}, X=X_WINS)
    assert (codes, "ends-on-time was not checked" in text) == ([ACCEPTED, NO_PROOF], True)
    setting = {"menu": ["1"], "verdict": "proved", "sides": {"X": PROVED_SIDE}}
    no_side = RESULT | {"named": list(rule), "claims": rule, "sides": {}, "settings": [setting]}
    assert REJECTED in audit(no_side)[0]


def test_under_the_best_level_the_other_settings_decide_nothing(audit):
    setting = {"menu": ["1"], "verdict": "proved", "sides": {"X": PROVED_SIDE}}
    saved = RESULT | {"settings": [setting], "best_level": "hard"}
    assert audit(saved, X=X_WINS)[0] == [ACCEPTED]


def test_an_engines_folder_is_found_under_the_name_that_an_older_ttt_gave_it(audit, tmp_path):
    several = {"format": 1, "results": [RESULT | {"engine": "zoë.py"}]}
    (tmp_path / "1-zo").mkdir()
    (tmp_path / "1-zo/result.json").touch()
    (tmp_path / "1-zo/strategy-X.txt").write_text(X_WINS)
    assert audit(several)[0] == [ACCEPTED]
    (tmp_path / "1-zoë").mkdir()
    assert audit(several)[0] == [REJECTED]


WIN_CERTIFIED = "ttt-certificate 1 3x1:2\nwin from ...\nX 1>1\n1 .+. replies 0,2>2 2,0>2\n2 ++- won"
LOSS_CERTIFIED = WIN_CERTIFIED.replace("win from ...\nX 1", "loss from .X.\nX ")


@pytest.mark.parametrize(
    ("change", "text", "code", "words"),
    [
        ({}, WIN_CERTIFIED, ACCEPTED, "(2 nodes)"),
        ({"certificate": False}, WIN_CERTIFIED, ACCEPTED, "is a win"),
        ({"board": ".X.", "to_move": "O", "value": "loss"}, LOSS_CERTIFIED, ACCEPTED, "is a loss"),
        ({}, None, REJECTED, "missing"),
        ({}, WIN_CERTIFIED.replace("++-", "+.-"), REJECTED, "node 2"),
        ({"value": "draw"}, WIN_CERTIFIED, REJECTED, "says otherwise"),
        ({"game": "4x1:2"}, WIN_CERTIFIED, REJECTED, "says otherwise"),
        ({"board": "XO."}, WIN_CERTIFIED, REJECTED, "says otherwise"),
        ({"best": 0}, WIN_CERTIFIED, REJECTED, "best move"),
        ({"best": 2}, WIN_CERTIFIED, REJECTED, "best move"),
        ({"best": 0}, WIN_CERTIFIED.replace("1>1\n1", "1>0\n0"), REJECTED, "best move"),
    ],
    ids=range(11),
)
def test_a_solution_is_held_to_its_certificate(audit, tmp_path, change, text, code, words):
    if text:
        (tmp_path / "certificate.txt").write_text(text)
    codes, said = audit(SOLUTION | {"strategies": [], "certificate": True} | change)
    assert (codes, words in said) == ([code], True)


def test_a_file_is_a_certificate_by_its_header(tmp_path):
    (path := tmp_path / "any.txt").write_text(WIN_CERTIFIED)
    assert audit_file(path).exit_code == ACCEPTED
    with pytest.raises(BadInput, match="plain file"):
        audit_file(tmp_path)
