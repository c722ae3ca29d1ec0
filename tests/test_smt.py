"""The Z3 check, and each known way for an encoding to prove something false."""

import random
import re

import pytest
import z3

from ttt import engine
from ttt._checks.smt import solving
from ttt._checks.smt.encoding import Encoding, encode, winning_lines
from ttt._checks.smt.solving import judge
from ttt._model.errors import Disagreement, GaveUp
from ttt._model.game import Game
from ttt._model.results import BadLine
from ttt._model.strategy import Answer, Fault, Strategy

ROW = Game(3, 1, 2)
WINNING = {"...": Answer((1,)), "OX.": Answer((2,)), ".XO": Answer((0,))}
CRASH = Fault("crash", "boom")


def judged(answers, game=ROW, side="X", starts=None):
    return judge(Strategy(game, side, answers.items()), starts or ["." * game.cells])


def every_line(game, side, policy, board, moves=()):
    """Each line's moves, and whether it is bad."""
    if engine.is_over(board, game):
        yield moves, engine.winner(board, game) not in (side, None)
        return
    for cell in policy(board) if engine.to_move(board) == side else engine.free_cells(board):
        yield from every_line(game, side, policy, engine.play(board, cell), (*moves, cell))


def every_model(encoding, game):
    """Each model's start and moves, and whether it is bad."""
    solver = z3.SolverFor("QF_FD")
    solver.from_string(encoding.rules)
    cells, plies = range(game.cells), range(encoding.plies)
    while solver.check() == z3.sat:
        model = solver.model()
        true = {each.name() for each in model.decls() if z3.is_true(model[each])}
        start = "".join(
            "X" if f"x0_{c}" in true else "O" if f"o0_{c}" in true else "." for c in cells
        )
        moves = [(ply, cell) for ply in plies for cell in cells if f"m{ply}_{cell}" in true]
        assert ("whole" in true) != ("bad" in true)
        assert sum(f"stuck{ply}" in true for ply in plies) <= 1
        yield start, tuple(cell for _, cell in moves), "bad" in true
        chosen = [f"m{ply}_{cell}" for ply, cell in moves]
        held = [
            f"{m}0_{c}" if f"{m}0_{c}" in true else f"(not {m}0_{c})" for m in "xo" for c in cells
        ]
        solver.from_string(f"(assert (not (and {' '.join(chosen + held)})))")


@pytest.mark.parametrize(
    ("game", "starts"),
    [
        (Game(1, 1, 1), ["."]),
        (Game(2, 2, 1), ["...."]),
        (Game(4, 1, 2), ["...."]),
        (Game(1, 5, 3), ["....."]),
        (Game(3, 2, 2), ["X.X.O.", "X....."]),
        (Game(2, 3, 3), ["XO....", "O..X..", "XOOX.."]),
        (Game(3, 3, 3), ["XO.OX.X.O", "XOX.O.OX."]),
    ],
    ids=str,
)
@pytest.mark.parametrize("side", "XO")
def test_the_models_are_exactly_the_lines_of_play(game, starts, side):
    answers = {}

    def policy(board):
        cells = sorted(set(random.Random(board).choices(engine.free_cells(board), k=2)))
        return answers.setdefault(board, Answer(tuple(cells))).cells

    lines = [(start, *line) for start in starts for line in every_line(game, side, policy, start)]
    encoding = encode(Strategy(game, side, answers.items()), starts)
    assert sorted(every_model(encoding, game)) == sorted(lines)


@pytest.mark.parametrize(
    ("side", "answers", "lines"),
    [
        ("X", {}, [()]),
        ("O", {}, [(cell,) for cell in range(5)]),
        ("X", {".....": Answer((0,))}, [(0, cell) for cell in range(1, 5)]),
    ],
)
def test_play_stops_for_good_where_the_engine_is_stuck(side, answers, lines):
    game = Game(5, 1, 5)
    encoding = encode(Strategy(game, side, answers.items()), ["....."])
    assert sorted(every_model(encoding, game)) == [(".....", moves, True) for moves in lines]


@pytest.mark.parametrize("game", [Game(), Game(5, 4, 4), Game(4, 5, 2), Game(7, 6, 5)], ids=str)
def test_its_lines_are_the_engines(game):
    assert winning_lines(game) == sorted(tuple(range(game.cells)[s]) for s in engine.streaks(game))


def test_a_sound_strategy_has_a_witness_and_two_saved_queries():
    bad_line, witness, queries = judged(WINNING)
    assert (bad_line, witness in [(1, 0, 2), (1, 2, 0)]) == (None, True)
    assert {
        name: re.findall(r":status (\w+)|assert (\w+)\)", q) for name, q in queries.items()
    } == {
        "bad-line": [("unsat", ""), ("", "bad")],
        "witness": [("sat", ""), ("", "whole")],
    }


def test_a_short_loss_is_found():
    game, start = Game(6, 1, 2), "X....."
    # O wins on every other reply, so the only bad line ends with three cells free.
    replies = {start: 3, "X.XO..": 4, "X..OX.": 2, "X..O.X": 2}
    answers = {board: Answer((cell,)) for board, cell in replies.items()}
    bad_line, witness, queries = judged(answers, game, "O", [start])
    assert (bad_line, witness) == (BadLine("loss", start, (3, 1)), None)
    assert [":status sat" in query for query in queries.values()] == [True]


def test_a_loss_on_the_last_cell_is_found():
    assert judged({}, ROW, "O", ["OX."]).bad_line == BadLine("loss", "OX.", (2,))


@pytest.mark.parametrize("cells", [(0,), (1,), (1, 2)])
def test_an_illegal_move_is_found(cells):
    assert judged(WINNING | {"OX.": Answer(cells)}).bad_line == BadLine("illegal", "...", (1, 0))


@pytest.mark.parametrize(("board", "moves"), [("...", ()), ("OX.", (1, 0)), (".XO", (1, 2))])
def test_a_missing_board_is_found(board, moves):
    holed = {other: answer for other, answer in WINNING.items() if other != board}
    assert judged(holed).bad_line == BadLine("illegal", "...", moves)
    assert judged(holed | {board: Answer(())}).bad_line == BadLine("illegal", "...", moves)


@pytest.mark.parametrize("cells", [(), (2,)])
def test_a_crash_is_found_even_beside_a_win(cells):
    assert judged(WINNING | {"OX.": Answer(cells, CRASH)}).bad_line == BadLine(
        "crash", "...", (1, 0)
    )


def test_the_bad_line_names_its_own_start():
    assert judged({"OX.": Answer((2,))}, starts=["OX.", ".XO"]).bad_line == BadLine(
        "illegal", ".XO", ()
    )


def test_a_board_that_is_never_reached_changes_nothing():
    assert judged(WINNING | {"XO.": Answer((0,)), "X..": Answer((), CRASH)}).bad_line is None


def test_unknown_never_passes(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda solver: z3.unknown)
    monkeypatch.setattr(z3.Solver, "reason_unknown", lambda solver: "timeout")
    with pytest.raises(GaveUp, match=r"unknown \(timeout\)"):
        judged(WINNING)


def test_ctrl_c_inside_z3_is_passed_on(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda solver: z3.unknown)
    monkeypatch.setattr(z3.Solver, "reason_unknown", lambda solver: "interrupted from keyboard")
    with pytest.raises(KeyboardInterrupt):
        judged(WINNING)


def test_z3_gets_five_minutes(monkeypatch):
    given = []
    monkeypatch.setattr(z3.Solver, "set", lambda solver, timeout: given.append(timeout))
    judged({})
    assert given == [5 * 60 * 1000]


def spoil(monkeypatch, extra):
    sound = encode(Strategy(ROW, "X", WINNING.items()), ["..."])
    monkeypatch.setattr(solving, "encode", lambda *_: Encoding(sound.rules + extra, sound.plies))


@pytest.mark.parametrize("extra", ["(assert undeclared)", "(assert (and", ")"])
def test_a_parse_error_never_passes(monkeypatch, extra):
    spoil(monkeypatch, extra)
    with pytest.raises(z3.Z3Exception):
        judged(WINNING)


@pytest.mark.parametrize("extra", ["(assert false)", "(assert on3)"])
def test_a_vacuous_encoding_is_caught_by_the_witness(monkeypatch, extra):
    spoil(monkeypatch, extra)
    with pytest.raises(Disagreement, match="no game at all"):
        judged(WINNING)


def test_every_constraint_matters():
    answers = {"XO...": Answer((2,)), "XOXO.": Answer((4,)), "XOX.O": Answer((3,))}
    rules = encode(Strategy(Game(5, 1, 3), "X", answers.items()), ["XO...", "OX..."]).rules
    constraints = list(z3.parse_smt2_string(rules))
    assert len(constraints) == rules.count("(assert") > 50
    solver, switches = z3.Solver(), z3.BoolVector("switch", len(constraints))
    solver.add(*(on == constraint for on, constraint in zip(switches, constraints, strict=True)))
    for index, constraint in enumerate(constraints):
        others = switches[:index] + switches[index + 1 :]
        assert solver.check(*others, z3.Not(switches[index])) == z3.sat, f"implied: {constraint}"


@pytest.mark.parametrize("game", [Game(1, 1, 1), ROW], ids=str)
def test_the_text_is_standard_smt_lib(game):
    query = encode(Strategy(game, "X"), ["." * game.cells]).query("bad")
    assert "(set-logic QF_UF)" in query
    assert ":status" not in query
    assert not re.search(r"\((and|or)( \w+| \([^()]*\))?\s*\)", query), "fewer than two operands"


def test_each_board_is_written_only_at_its_own_ply():
    rules = encode(Strategy(ROW, "X", WINNING.items()), ["..."]).rules
    assert re.findall(r"=> (at\w+) \w+\)\) ; (.*)", rules) == [
        ("at0_0", "..."),
        ("at2_0", "OX."),
        ("at2_1", ".XO"),
    ]
