"""A pairing strategy holds 5x5:5 to a draw, for either side.

Give each streak a pair of its cells, with no cell in two pairs. Whenever the opponent takes
one cell of a pair, take the other. The opponent then never holds a whole pair, so never a streak.
"""

from hypothesis import given
from hypothesis import strategies as st

from proofs.theory.prover import Prover
from proofs.theory.rules import CLASSIC, cells_in, literal, rules_of, streaks
from ttt import engine
from ttt._model.game import Game

GAME = Game(5, 5, 5)


def find_pairing(log, name, question, rules):
    script, used = [rules.text, "; Pair n is two cells of streak n, in no earlier pair."], "none"
    for n, streak in enumerate(streaks(rules.game)):
        script += [
            f"(declare-const pair{n} Cells)",
            f"(assert (holds {literal(rules.game, streak)} pair{n}))",
            f"(assert (single (but-last pair{n})))",
            f"(assert (= (bvand pair{n} {used}) none))",
            f"(define-fun used{n} () Cells (bvor pair{n} {used}))",
        ]
        used = f"used{n}"
    model = Prover(log, "find a pairing, then check it").find(name, question, "\n".join(script))
    return None if model is None else [cells_in(rules.game, bits) for bits in model.values()]


def is_a_pairing(pairs):
    """The whole check, with no solver and with streaks of its own."""
    rows = [range(start, start + 5) for start in range(0, 25, 5)]
    columns = [range(start, 25, 5) for start in range(5)]
    streaks = [*rows, *columns, range(0, 25, 6), range(4, 21, 4)]
    cells = [cell for pair in pairs for cell in pair]
    disjoint_pairs = all(len(pair) == 2 for pair in pairs) and len(set(cells)) == len(cells)
    return disjoint_pairs and all(
        any(a in streak and b in streak for a, b in pairs) for streak in streaks
    )


def play_out(pairs, side, preferences):
    """`side` answers in the pair. Any other move is the first free cell in `preferences`."""
    partner = dict(pairs) | {b: a for a, b in pairs}
    board, cell = "." * GAME.cells, None
    while not engine.is_over(board, GAME):
        free = [choice for choice in preferences if board[choice] == "."]
        answers = engine.to_move(board) == side and partner.get(cell) in free
        cell = partner[cell] if answers else free[0]
        board = engine.play(board, cell)
    return board


def test_a_pairing_exists(log):
    pairs = find_pairing(log, "5x5-pairing", f"Does {GAME} have a pairing?", rules_of(GAME))
    assert is_a_pairing(pairs)
    log.say(f"The pairs {pairs} pass the plain check.")

    @given(st.sampled_from("XO"), st.permutations(range(GAME.cells)))
    def never_loses(side, preferences):
        assert engine.winner(play_out(pairs, side, preferences), GAME) in (side, None)

    never_loses()
    log.say("Witness: played under ttt.engine's rules, as X and as O, it lost no sampled game.")


def test_fails_if_the_pairing_is_spoiled(log):
    pairs = find_pairing(log, "5x5-to-spoil", "Is there a pairing to spoil?", rules_of(GAME))
    assert not is_a_pairing(pairs[1:])
    assert not is_a_pairing([*pairs, pairs[0]])
    log.say("The plain check rejects a streak with no pair, and a cell in two pairs.")


def test_fails_on_3x3(log):
    question = "Broken rule: on 3x3, with 9 cells for 8 streaks, is there a pairing?"
    assert find_pairing(log, "broken-3x3", question, CLASSIC) is None
