"""Certificates as `ttt solve` makes them: checked, damaged, played and drawn."""

import json
import random
import re
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ttt
from tests.certificates import checked, text_for
from tests.plain_search import plain_value, quiet_boards
from tests.support import SAMPLES, outcome, run
from ttt import certificate, engine
from ttt._cli import solving
from ttt._formats.certificate import certificate_text
from ttt._model.game import Game, parse_game
from ttt._players import solver
from ttt._players.certified import CertifiedPlayer
from ttt._players.solver import certifying, prover, strategies, zones
from ttt._report.pages.certificate import certificate_page, main_line

SHAPES = [parse_game(text) for text in ("5x4:4", "3x7:3", "6x6:4", "7x5:5", "12x1:3")]
SMALL = [(Game(), board) for board in (".........", "XO.......", "XO..X....", "X...O...X")]
SMALL += [(Game(4, 3, 3), ".X..O...OX.."), (Game(4, 2, 3), "........")]
small_text = cache(text_for)


def test_the_stored_sample_reads_back_as_it_was_written():
    text = (SAMPLES / "certificate-1.txt").read_text()
    assert "".join(certificate_text(checked(text))) == text


@pytest.mark.parametrize("game", SHAPES, ids=str)
def test_the_value_and_the_main_line_of_any_position(game):
    for board in quiet_boards(game, free=8, count=6):
        proof = checked(text_for(game, board))
        assert (proof.start, proof.value) == (board, plain_value(board, game))
        for side in certificate.sides(proof):
            line = main_line(proof, side)
            assert line.board.count(".") == board.count(".") - len(line.moves)
            assert engine.winner(line.board, game) in (
                side,
                None if proof.value == "draw" else side,
            )
            assert all(line.board[cell] == "." for pair in line.pairs for cell in pair)


@pytest.mark.parametrize("game", SHAPES, ids=str)
def test_zones_give_the_plain_value_when_the_solver_relies_on_them(game, monkeypatch):
    monkeypatch.setattr(prover, "ROOMY", 0)
    monkeypatch.setattr(zones, "ROOMY", 0)
    for board in quiet_boards(game, free=9, count=6, seed=1):
        assert solver.value(board, game) == plain_value(board, game), board


def test_a_leaf_by_potential_is_made_checked_and_played(monkeypatch):
    monkeypatch.setattr(zones, "pairing", lambda *_: None)
    proof = checked(text_for(Game(4, 3, 4)))
    assert {node.reason for node in proof.nodes.values()} <= {"potential", "replies"}
    assert "weigh so little" in certificate_page(proof)
    play_at_random(proof, games=50)


@cache
def result_from(pattern, game):
    """By plain search, with them to move and holding every -: 1 if we win, -1 if they do."""
    streaks = [set(range(game.cells)[streak]) for streak in engine.streaks(game)]
    ours, theirs, free = (
        frozenset(c for c, s in enumerate(pattern) if s == each) for each in "+-."
    )

    @cache
    def score(mover, waiter):
        if any(streak <= waiter for streak in streaks):
            return -1
        return max((-score(waiter, mover | {cell}) for cell in free - mover - waiter), default=0)

    return -score(theirs, ours)


def damaged(chance):
    """A true certificate, in which a few pieces are dropped or replaced by others of their kind."""
    text = small_text(*chance.choice(SMALL))
    kinds = ["[-+.]", "[XO.]", "[0-9]+", r" \S+", ".+", "win|draw|loss", "won|potential"]
    for kind in chance.choices(kinds, k=chance.choice([1, 1, 2, 3])):
        if found := list(re.finditer(kind, text)):
            others = kind.split("|") if "|" in kind else ["", chance.choice(found)[0]]
            start, end = chance.choice(found).span()
            text = text[:start] + chance.choice(others) + text[end:]
    return text


def is_true(proof):
    game = Game(*proof.game)
    patterns = [node.pattern for node in proof.nodes.values() if node.pattern.count(".") < 8]
    least = 0 if proof.value == "draw" else 1
    return proof.value == plain_value(proof.start, game) and all(
        result_from(pattern, game) >= least for pattern in patterns
    )


def accepted_after_damage(seed, count):
    chance = random.Random(seed)
    for text in {damaged(chance): None for _ in range(count)}:
        with suppress(certificate.Unreadable, certificate.Rejected):
            yield checked(text)


def test_no_damage_makes_the_checker_accept_a_false_value_or_a_false_node():
    accepted = []

    @settings(max_examples=10)
    @given(st.integers())
    def holds(seed):
        accepted.extend(proofs := list(accepted_after_damage(seed, 100)))
        assert all(map(is_true, proofs))

    holds()
    assert 50 < len(accepted) < 500


@pytest.mark.parametrize("rule", ["miss a streak", "we have no"])
def test_the_damage_gets_past_a_checker_that_lacks_a_rule(rule, monkeypatch):
    require = certificate._require
    monkeypatch.setattr(
        certificate, "_require", lambda holds, why: require(holds or rule in why, why)
    )
    assert not all(map(is_true, accepted_after_damage(0, 1000)))


@pytest.mark.parametrize(("game", "board"), SMALL, ids=str)
def test_a_certificate_is_no_use_for_a_false_value_or_a_board_of_another(game, board):
    proof = checked(small_text(game, board))
    either = dict.fromkeys("XO", next(iter(proof.openings.values()))) | proof.openings
    boards = [board, *(engine.play(board, cell) for cell in engine.free_cells(board))]
    for start in boards:
        for value in {"win", "draw", "loss"} - {plain_value(start, game)}:
            with pytest.raises(certificate.Rejected):
                certificate.check(proof._replace(start=start, value=value, openings=either))


@pytest.fixture
def proof(workdir):
    assert outcome("solve", "--out", "proof")[0] == 0
    return workdir / "proof"


def test_check_takes_the_folder_or_the_file(proof):
    assert (proof / "certificate.txt").read_text().startswith("ttt-certificate 1 3x3:3\n")
    for path in (proof, proof / "certificate.txt"):
        code, printed, _ = outcome("check", path)
        assert (code, "3x3:3 is a draw" in printed) == (0, True)


@pytest.mark.parametrize(
    ("old", "new", "code", "cause"),
    [(" 4,0>", " 4,4>", 1, "node 1 (replies)"), ("replies", "replys", 2, "line 5")],
)
def test_a_damaged_file_fails_its_folder_and_does_not_play(proof, old, new, code, cause):
    path = proof / "certificate.txt"
    path.write_text(path.read_text().replace(old, new, 1))
    for command, expected in (("check", code), ("verify", 2)):
        found, printed, error = outcome(command, path)
        assert (found, cause in printed + error) == (expected, True)
    assert outcome("check", proof)[0] == code


def test_a_certificate_of_someone_elses_is_kept(workdir):
    (workdir / "certificate.txt").write_text("mine")
    assert outcome("solve", "--out", ".")[0] == 2
    assert (workdir / "certificate.txt").read_text() == "mine"


def test_a_certificate_that_runs_out_of_time_costs_neither_value_nor_strategy(workdir, monkeypatch):
    monkeypatch.setattr(solving, "certify", lambda *_: solver.Budget(nodes=0).spend())
    code, printed, _ = outcome("solve", "XO.......", "--out", "proof")
    assert (code, "No certificate was written. No answer within" in printed) == (0, True)
    assert not (workdir / "proof/certificate.txt").exists()
    assert outcome("check", "proof")[0] == 0


def test_a_win_too_large_for_any_proof_is_told_but_not_confirmed(workdir, monkeypatch):
    monkeypatch.setattr(certifying, "MAX_NODES_OF_A_WIN", 2)
    monkeypatch.setattr(strategies, "MAX_BOARDS", 2)
    code, printed, _ = outcome("solve", "XO.......", "--out", "proof")
    assert (code, "No certificate was written" in printed) == (0, True)
    assert not json.loads((workdir / "proof/result.json").read_text())["certificate"]
    assert outcome("check", "proof")[0] == 4


@pytest.mark.parametrize(
    ("game", "sides"),
    [
        ("3x3:3", "XO"),
        ("4x3:3", "X"),
        pytest.param("4x4:3", "X", marks=pytest.mark.full),
        pytest.param("4x4:4", "XO", marks=pytest.mark.full),
    ],
)
def test_the_walk_agrees_with_a_certificate(tmp_path, game, sides):
    (path := tmp_path / "certificate.txt").write_text(text_for(parse_game(game)))
    result = ttt.verify(path, checks=["exhaustive"])
    assert (result.verdict, "".join(result.sides)) == ("proved", sides)
    assert sides == "XO" or result.sides["X"].lines.draw == 0


def test_a_certificate_from_another_board_is_no_engine(tmp_path):
    (path := tmp_path / "certificate.txt").write_text(text_for(Game(), "X........"))
    with pytest.raises(ValueError, match="only from X"):
        ttt.verify(path)


def play_at_random(proof, games):
    """The opponent mostly takes a cell of its fullest live streaks, or it would never test it."""
    game, player, chance = Game(*proof.game), CertifiedPlayer(proof), random.Random(0)
    streaks = [range(game.cells)[streak] for streak in engine.streaks(game)]

    def attack(board, side):
        live = [s for s in streaks if all(board[cell] != side for cell in s)]
        chance.shuffle(live)
        live.sort(key=lambda s: sum(board[cell] == "." for cell in s))
        cells = chance.choice(live[:3]) if live else range(game.cells)
        return chance.choice([cell for cell in cells if board[cell] == "."])

    for side in certificate.sides(proof) * games:
        board = proof.start
        while not engine.is_over(board, game):
            cell = (
                player.move(board, side) if engine.to_move(board) == side else attack(board, side)
            )
            assert board[cell] == "."
            board = engine.play(board, cell)
        assert engine.winner(board, game) in (side, None if proof.value == "draw" else side), board


@pytest.mark.parametrize("game", ["5x5:4", "6x5:4", "6x6:5"])
def test_it_keeps_its_value_in_play_on_boards_too_large_to_walk(game):
    play_at_random(checked(text_for(parse_game(game))), games=10)


def test_the_report_draws_the_main_line_and_a_pair_in_each_live_streak():
    game = Game(5, 4, 4)
    proof = checked(text_for(game))
    lines = {side: main_line(proof, side) for side in "XO"}
    for side, line in lines.items():
        for streak in (range(game.cells)[each] for each in engine.streaks(game)):
            is_dead = side in (line.board[cell] for cell in streak)
            assert is_dead or any(set(pair) <= set(streak) for pair in line.pairs)
    page = certificate_page(proof)
    assert page.count("<circle") == sum(2 * len(line.pairs) for line in lines.values()) > 0
    assert page.count("<tspan") == sum(len(line.moves) for line in lines.values()) > 0


@pytest.mark.full
def test_7x7_is_made_checked_and_played(workdir):
    assert run("solve", "--game", "7x7:5", "--out", "proof").returncode == 0
    path = workdir / "proof" / "certificate.txt"
    assert path.stat().st_size < 5_000_000
    assert "ACCEPTED  proof/certificate.txt: 7x7:5 is a draw" in run("check", "proof").stdout
    play_at_random(checked(path.read_text()), games=100)
    played = run("play", path, input="".join(f"{cell}\n" for cell in range(49)))
    assert re.search(r"The machine wins\.|A draw\.", played.stdout)
