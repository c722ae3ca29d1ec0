"""The Z3 check, and each known way for an encoding to prove something false."""

import random
import re
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import z3

from ttt import engine
from ttt._boards import legal_boards
from ttt._checks.smt import solver as solver_module
from ttt._checks.smt.encoding import Encoding, streaks
from ttt._checks.smt.solver import Proposal, Solver, Undecided
from ttt._checks.smt.solving import judge
from ttt._model.claims import BEATABLE, Claim
from ttt._model.errors import Disagreement
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Saved
from ttt._model.results import BadLine
from ttt._model.strategy import Answer, Fault, Strategy
from ttt._verifying.built_in_claims import built_in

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


def text_of(encoding, answers):
    constraints = [line for entry in answers.items() for line in encoding.constraints_of(*entry)]
    return "\n".join([encoding.rules, *constraints])


def every_model(game, side, answers, starts):
    """Each model's start and moves, and whether it is bad."""
    encoding, solver = Encoding(game, side, starts), z3.SolverFor("QF_FD")
    solver.from_string(text_of(encoding, answers))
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
        names = [f"m{ply}_{c}" for ply in plies for c in cells]
        names += [f"{mark}0_{c}" for mark in "xo" for c in cells]
        same = [name if name in true else f"(not {name})" for name in names]
        solver.from_string(f"(assert (not (and {' '.join(same)})))")


@pytest.mark.parametrize(
    ("game", "starts"),
    [
        (Game(1, 1, 1), ["."]),
        (Game(2, 2, 1), ["...."]),
        (Game(4, 1, 2), ["...."]),
        (Game(1, 5, 3), ["....."]),
        (Game(3, 2, 2), ["X.X.O.", "X....."]),
        (Game(2, 3, 3), ["XO....", "O..X..", "XOOX.."]),
        (Game(2, 3, 3), ["XO.X.."]),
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
    assert sorted(every_model(game, side, answers, starts)) == sorted(lines)


@pytest.mark.parametrize(
    ("side", "opening", "lines"),
    [
        ("X", {}, [()]),
        ("O", {}, [(cell,) for cell in range(5)]),
        ("X", {".....": Answer((0,))}, [(0, cell) for cell in range(1, 5)]),
    ],
)
def test_play_stops_for_good_where_the_engine_is_stuck(side, opening, lines):
    game = Game(5, 1, 5)
    answers = dict.fromkeys(legal_boards(game), Answer(())) | opening
    models = sorted(every_model(game, side, answers, ["....."]))
    assert models == [(".....", moves, True) for moves in lines]


def test_on_a_board_not_yet_asked_the_engine_may_do_anything():
    models = sorted(model[1:] for model in every_model(Game(3, 1, 3), "X", {}, ["XO."]))
    assert models == [((), True), ((0,), True), ((1,), True), ((2,), False)]


@pytest.mark.parametrize("game", [Game(), Game(5, 4, 4), Game(4, 5, 2), Game(7, 6, 5)], ids=str)
def test_its_streaks_are_the_engines(game):
    assert streaks(game) == sorted(tuple(range(game.cells)[s]) for s in engine.streaks(game))


def test_a_sound_strategy_has_a_witness_and_two_saved_queries():
    bad_line, witness, queries, rounds = judged(WINNING)
    assert (bad_line, rounds) == (None, [])
    assert witness in [
        (("...", ".X.", "OX."), (1, 0, 2), False),
        (("...", ".X.", ".XO"), (1, 2, 0), False),
    ]
    assert {
        name: re.findall(r":status (\w+)|assert (\w+)\)", q) for name, q in queries.items()
    } == {
        "bad-line": [("unsat", ""), ("", "bad")],
        "witness": [("sat", ""), ("", "whole")],
    }


def questioned(answer_of, game=ROW, side="X", known=()):
    """The judgement, and the boards that were asked."""
    asked = []

    def ask(board):
        asked.append(board)
        return answer_of(board)

    return judge(Strategy(game, side, known), ["." * game.cells], ask), asked


def test_from_nothing_it_asks_each_board_that_play_reaches_once():
    judgement, asked = questioned(WINNING.get)
    assert (judgement.bad_line, sorted(asked)) == (None, sorted(WINNING))
    assert [board for each in judgement.rounds for board in each.learned] == asked


def test_what_is_known_is_not_asked():
    _, asked = questioned(WINNING.get, known=[("...", WINNING["..."]), ("OX.", WINNING["OX."])])
    assert asked == [".XO"]


@pytest.mark.parametrize("answers", [WINNING, WINNING | {"OX.": Answer((0,))}])
def test_each_saved_query_gives_its_status_in_a_fresh_solver(answers):
    for query in questioned(answers.get)[0].queries.values():
        solver = z3.Solver()
        solver.from_string(query)
        assert f":status {solver.check()})" in query


@pytest.mark.parametrize("side", "XO")
@pytest.mark.parametrize("seed", range(6))
def test_a_bad_line_is_found_just_if_there_is_one_and_the_engine_plays_it(side, seed):
    game = Game(6, 1, 3)

    def policy(board):
        return [random.Random(f"{seed}{board}").choice(engine.free_cells(board))]

    bad = {moves for moves, is_bad in every_line(game, side, policy, "......") if is_bad}
    judgement, _ = questioned(lambda board: Answer(tuple(policy(board))), game, side)
    assert judgement.bad_line in ([BadLine("loss", "......", moves) for moves in bad] or [None])


def test_an_answer_that_z3_ignores_is_a_fault_and_not_an_endless_loop(monkeypatch):
    monkeypatch.setattr(Encoding, "constraints_of", lambda *_: [])
    with pytest.raises(Disagreement, match="rule out"):
        judged(WINNING)


def test_a_proposal_ends_on_the_board_where_the_engine_is_stuck():
    solver = Solver(Encoding(Game(5, 1, 5), "X", ["XO..."]))
    solver.add("(assert (and m0_4 m1_2 m2_0))")
    assert solver.find("bad") == Proposal(("XO...", "XO..X", "XOO.X"), (4, 2))


def test_a_short_loss_is_found():
    game, start = Game(6, 1, 2), "X....."
    # O wins on every other reply, so the only bad line ends with three cells free.
    replies = {start: 3, "X.XO..": 4, "X..OX.": 2, "X..O.X": 2}
    answers = {board: Answer((cell,)) for board, cell in replies.items()}
    bad_line, witness, queries, _ = judged(answers, game, "O", [start])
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
    assert judged({".X.": Answer((2,))} | WINNING | {"OX.": Answer(())}).bad_line


def test_unknown_never_passes(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda solver, goal: z3.unknown)
    monkeypatch.setattr(z3.Solver, "reason_unknown", lambda solver: "timeout")
    with pytest.raises(Undecided, match=r"unknown \(timeout\)"):
        judged(WINNING)


def test_ctrl_c_inside_z3_is_passed_on(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda solver, goal: z3.unknown)
    monkeypatch.setattr(z3.Solver, "reason_unknown", lambda solver: "interrupted from keyboard")
    with pytest.raises(KeyboardInterrupt):
        judged(WINNING)


def test_z3_gets_five_minutes_for_all_its_questions(monkeypatch):
    clock, given = iter([7, 107, 0, 199.5, 0, 9]), []
    monkeypatch.setattr(solver_module, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    solver = Solver(Encoding(ROW, "X", ["..."]))
    monkeypatch.setattr(z3.Solver, "set", lambda solver, timeout: given.append(timeout))
    for _ in range(3):
        assert solver.find("bad")
    with pytest.raises(Undecided, match="after 300 s"):
        solver.find("bad")
    assert given == [300_000, 200_000, 500]


def test_no_time_left_is_not_taken_for_no_limit(monkeypatch):
    monkeypatch.setattr(solver_module, "SECONDS", 0)
    with pytest.raises(Undecided):
        judged(WINNING)


def test_each_solver_has_its_own_context_and_only_the_main_thread_takes_ctrl_c(monkeypatch):
    given, encoding = [], Encoding(ROW, "X", ["..."])
    monkeypatch.setattr(z3.Solver, "set", lambda solver, ctrl_c: given.append((solver.ctx, ctrl_c)))
    Solver(encoding)
    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(Solver, encoding).result()
    assert [ctrl_c for _, ctrl_c in given] == [True, False]
    assert len({z3.main_ctx(), *(context for context, _ in given)}) == 3


def spoil(monkeypatch, extra):
    sound = Encoding._rules
    monkeypatch.setattr(Encoding, "_rules", lambda encoding: [*sound(encoding), extra])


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
    rules = text_of(Encoding(Game(5, 1, 3), "X", ["XO...", "..XO.", "...XO"]), answers)
    constraints = list(z3.parse_smt2_string(rules))
    assert len(constraints) == rules.count("(assert") > 50
    solver, switches = z3.Solver(), z3.BoolVector("switch", len(constraints))
    solver.add(*(on == constraint for on, constraint in zip(switches, constraints, strict=True)))
    implied = []
    for index, constraint in enumerate(constraints):
        others = switches[:index] + switches[index + 1 :]
        if solver.check(*others, z3.Not(switches[index])) != z3.sat:
            implied.append(constraint.sexpr())
    assert implied == ["(=> (or m0_0 m0_1 m0_2 m0_3 m0_4) on0)"]  # no start is finished


@pytest.mark.parametrize("game", [Game(1, 1, 1), ROW], ids=str)
def test_the_text_is_standard_smt_lib(game):
    query = Encoding(game, "X", ["." * game.cells]).query([], "bad", "sat")
    assert "(set-logic QF_UF)" in query
    assert not re.search(r"\((and|or)( \w+| \([^()]*\))?\s*\)", query), "fewer than two operands"


def test_each_board_is_written_only_at_its_own_ply():
    text = text_of(Encoding(ROW, "X", ["..."]), WINNING)
    assert re.findall(r"=> \(and (on\d) .* ; (.*)", text) == [
        ("on0", "..."),
        ("on2", "OX."),
        ("on2", ".XO"),
    ]


def held_to(claim, answer_of, start, game=ROW, side="X"):
    return judge(Strategy(game, side), [start], answer_of, claim).bad_line


@pytest.mark.parametrize("name", ["takes-wins", "blocks"])
@pytest.mark.parametrize(("side", "free"), [("X", 3), ("O", 2), ("O", 4)])
def test_a_claim_that_is_stated_in_the_text_breaks_just_where_its_judge_says(name, side, free):
    game = Game(5, 1, 2)
    claim = built_in(name.lower(), game)  # a new string, as one that was typed is
    starts = [b for b in legal_boards(game) if b.count(".") == free and not engine.winner(b, game)]
    solver = z3.SolverFor("QF_FD")
    solver.from_string(Encoding(game, side, starts, claim).rules)
    for board in starts:
        marks = [z3.Bool(f"{mark.lower().replace('.', 'e')}0_{c}") for c, mark in enumerate(board)]
        for cell in engine.free_cells(board):
            breaks = solver.check(*marks, z3.Bool(f"m0_{cell}"), z3.Bool("breaks0")) == z3.sat
            assert breaks == claim.is_broken_at(board, cell)


@pytest.mark.parametrize(("cell", "moves"), [(1, None), (3, (3,))])
def test_a_win_that_is_passed_up_is_found_and_one_that_is_taken_is_not(cell, moves):
    game = Game(5, 1, 2)
    line = held_to(built_in("takes-wins", game), lambda _: Answer((cell,)), "X...O", game)
    assert line == (moves and BadLine("claim", "X...O", moves, claim="takes-wins"))


@pytest.mark.parametrize(("side", "start"), [("X", "X.."), ("O", "...")])
@pytest.mark.parametrize("name", ["takes-wins", "blocks", "own"])
def test_the_opponent_breaks_no_claim_and_a_loss_breaks_none(name, side, start):
    def blocks(board):
        return Answer((min(engine.free_cells(board), key=lambda cell: abs(cell - 1)),))

    claim = built_in(name, ROW) or Claim(name, lambda board, cell: True)
    assert held_to(claim, blocks, start, side=side) is None


def test_any_other_claim_is_learned_move_by_move():
    claim = Claim("not-zero", lambda board, cell: cell != 0)
    assert held_to(claim, WINNING.get, "...") == BadLine("claim", "...", (1, 2, 0), (), "not-zero")


def test_a_move_to_a_full_cell_is_illegal_and_is_not_judged():
    judged_cells = []
    claim = Claim("any", lambda board, cell: judged_cells.append(cell))
    assert held_to(claim, lambda _: Answer((0, 1, 2)), "OX.") == BadLine("illegal", "OX.", ())
    assert judged_cells == [2]


@pytest.mark.parametrize("unenumerated", [None, Saved("sampled")])
def test_only_a_whole_answer_can_lack_a_cell_that_a_claim_needs(unenumerated):
    claim = Claim("all", lambda board, cell: True, engine.free_cells)
    line = held_to(claim, lambda _: Answer((1,), unenumerated=unenumerated), "X..", side="O")
    assert bool(line) == (not unenumerated)


@pytest.mark.parametrize(
    ("answer", "moves"),
    [(Answer((1,)), None), (Answer((), CRASH), None), (Answer((0, 2), CRASH), (2, 1))],
)
def test_only_a_loss_shows_that_an_engine_is_beatable(answer, moves):
    line = held_to(Claim(*BEATABLE), lambda _: answer, "X..", side="O")
    assert line == (moves and BadLine("loss", "X..", moves))
