"""A certificate's node and a board that it covers, for any cells and any streaks at all."""

from proofs.theory.prover import Prover

COVERED = """
(declare-sort Cell 0)
(declare-sort Streak 0)
(declare-fun on (Cell Streak) Bool)

; The node's pattern: + for our cells, - for those that they may have.
(declare-fun plus (Cell) Bool)
(declare-fun minus (Cell) Bool)
(define-fun dot ((c Cell)) Bool (not (or (plus c) (minus c))))
(assert (forall ((c Cell)) (not (and (plus c) (minus c)))))

; The real board, which the node covers.
(declare-fun ours (Cell) Bool)
(declare-fun theirs (Cell) Bool)
(define-fun free ((c Cell)) Bool (not (or (ours c) (theirs c))))
(assert (forall ((c Cell)) (not (and (ours c) (theirs c)))))
(assert (forall ((c Cell)) (=> (plus c) (ours c))))
"""
ONLY_ON_MINUS = "(assert (forall ((c Cell)) (=> (theirs c) (minus c))))\n"
THEIR_MOVE = """
(declare-const move Cell)
(assert (free move))
(define-fun theirs-then ((c Cell)) Bool (or (theirs c) (= c move)))
(define-fun they-win () Bool
  (exists ((s Streak)) (forall ((c Cell)) (=> (on c s) (theirs-then c)))))
"""


def is_possible(log, name, question, script):
    return Prover(log, "induction on any board").is_satisfiable(name, question, script, "ALL")


def has_example(log, name, question, script):
    """Z3 cannot find an example among boards of every size, so here each sort has four members."""
    for sort in ("Cell", "Streak", "Step"):
        script = script.replace(f"(declare-sort {sort} 0)", f"(define-sort {sort} () (_ BitVec 2))")
    return is_possible(log, name, question, script)


def fails_without(log, name, premise, script):
    assert script.count(premise) == 1
    question = f"Broken rule: without {premise}, can the step fail?"
    return has_example(log, f"broken-{name}", question, script.replace(premise, "true"))
