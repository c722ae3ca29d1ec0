"""The five statements of the rules agree on all 5,478 positions."""

import pytest
import z3

from ttt import checker, engine
from ttt._boards import legal_boards
from ttt._checks import games
from ttt._checks.packed_rules import Rules
from ttt._checks.smt.encoding import Encoding
from ttt._model.game import Game
from ttt._model.strategy import pack

BOARDS = list(legal_boards(Game()))


def by_engine(board, mark, game):
    return engine.winner(board, game) == mark


def by_walk(board, mark, game):
    rules = Rules(game, mark)
    stones = pack(board) & rules.everywhere
    return any(bit & rules.winning_cells(stones ^ bit) for bit in rules.each_bit(stones))


def by_games(board, mark, game):
    return any(games.completes_streak(board, c, game) for c in range(9) if board[c] == mark)


def by_checker(board, mark, game):
    """With no entries, the checker accepts a start only if it is won or drawn."""
    try:
        return checker.check(checker.Certificate(*game, mark, board, {})).win == 1
    except checker.Rejected:
        return False


def by_z3(game):
    solver = z3.SolverFor("QF_FD")
    cells = [f"{mark}0_{cell}" for mark in "xo" for cell in range(9)]
    declared = "".join(f"(declare-const {name} Bool)" for name in cells)
    solver.from_string(declared + "".join(Encoding(game, "X", BOARDS[:1])._position(0)))
    literals = {name: (z3.Not(z3.Bool(name)), z3.Bool(name)) for name in cells}
    for board in BOARDS:
        holds = [literals[name][board[int(name[-1])].lower() == name[0]] for name in cells]
        assert solver.check(holds) == z3.sat
        model = solver.model()
        yield tuple(z3.is_true(model[z3.Bool(f"{mark}wins0")]) for mark in "xo")


def winners(statement, game):
    if statement is by_z3:
        return list(by_z3(game))
    return [tuple(statement(board, mark, game) for mark in "XO") for board in BOARDS]


@pytest.mark.parametrize("statement", [by_walk, by_games, by_checker, by_z3])
def test_the_same_winner_as_the_engine(statement, log):
    log.method = "every position, by each statement"
    expected = winners(by_engine, Game())
    log.say(f"{len(BOARDS):,} positions; {sum(map(any, expected))} are won")
    assert (len(BOARDS), sum(map(any, expected))) == (5478, 942)
    assert winners(statement, Game()) == expected


def test_a_statement_of_other_rules_does_not_agree():
    assert winners(by_games, Game(3, 3, 2)) != winners(by_engine, Game())
