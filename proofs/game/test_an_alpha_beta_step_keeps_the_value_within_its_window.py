"""In any finite game, an alpha-beta step keeps the value within its window.

A search with the window (alpha, beta) may return a wrong number, but only outside the window and
on the right side of it. Assume that of the search of each move, which is the induction over the
tree. Z3 then shows it for the position, by induction over its moves: it holds after the first
move, after each further one, and after a cut-off. The search is in negamax form, so one proof
serves both players.
"""

import pytest

from proofs.theory.prover import Prover

SEARCH = """
(define-fun max ((a Real) (b Real)) Real (ite (> a b) a b))
; `found` is exact inside the window. Outside it, it is a bound on the side where it falls.
(define-fun within ((found Real) (exact Real) (alpha Real) (beta Real)) Bool
  (ite (<= found alpha) (<= exact found) (ite (>= found beta) (>= exact found) (= found exact))))
(declare-const alpha Real) (declare-const beta Real)
(assert (< alpha beta))

; The best of the moves searched so far: as it was found, and as it truly is.
(declare-const found Real) (declare-const exact Real)
(define-fun so-far () Bool (within found exact alpha beta))
(define-fun cuts-off () Bool (>= found beta))

; The search of one more move, whose numbers are the other player's.
(declare-const reply-found Real) (declare-const reply-exact Real)
(define-fun searched-above ((floor Real)) Bool
  (within reply-found reply-exact (- beta) (- floor)))
(declare-const unsearched Real)  ; the true value of the best move that a cut-off skips
"""
# What is known, and what must follow from it.
STEPS = {
    "first-move": ("(searched-above alpha)", "(within (- reply-found) (- reply-exact) alpha beta)"),
    "next-move": (
        "(and so-far (not cuts-off) (searched-above (max alpha found)))",
        "(within (max found (- reply-found)) (max exact (- reply-exact)) alpha beta)",
    ),
    "cut-off": ("(and so-far cuts-off)", "(within found (max exact unsearched) alpha beta)"),
    "wide-window": ("(and so-far (< alpha exact) (< exact beta))", "(= found exact)"),
}


def is_possible(log, name, question, script):
    return Prover(log, "induction on any tree").is_satisfiable(name, question, script, "QF_LRA")


def failure_of(step):
    known, follows = STEPS[step]
    return f"(assert {known})\n(assert (not {follows}))"


@pytest.mark.parametrize("step", STEPS)
def test_the_step_holds(log, step):
    assert not is_possible(log, step, f"Can the {step} step fail?", SEARCH + failure_of(step))


@pytest.mark.parametrize("step", STEPS)
def test_witness_the_step_can_be_taken(log, step):
    question = f"Witness: can all that the {step} step assumes be true?"
    assert is_possible(log, f"{step}-witness", question, f"{SEARCH}(assert {STEPS[step][0]})")


@pytest.mark.parametrize(
    ("step", "right", "wrong"),
    [
        ("cut-off", "() Bool (>= found beta)", "() Bool (> found alpha)"),
        ("next-move", "(- beta) (- floor)", "floor beta"),
    ],
    ids=["it cuts off too soon", "the window is not turned round"],
)
def test_fails_for_a_broken_search(log, step, right, wrong):
    assert SEARCH.count(right) == 1
    question = f"Broken rule: with {wrong} for {right}, can the {step} step fail?"
    script = SEARCH.replace(right, wrong) + failure_of(step)
    assert is_possible(log, f"broken-{step}", question, script)
