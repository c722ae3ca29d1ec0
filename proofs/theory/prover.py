"""Puts SMT-LIB scripts to Z3, and logs the very text that it asked."""

import re
import textwrap

import z3

TIME_LIMIT_MS = 120_000


class Undecided(Exception):
    """Z3 answered `unknown`, which shows nothing either way."""


class Prover:
    def __init__(self, log, method):
        self.log = log
        log.method, log.solver = method, f"Z3 {z3.get_version_string()}"

    def find(self, name, question, script):
        """For a script on sets of cells: a model's constants by name, or None if there is none."""
        model = self._ask(name, question, script, "QF_BV")
        if model is None:
            return None
        constants = _constants(script, model.ctx)
        return {key: model.eval(term, True).as_long() for key, term in constants.items()}

    def is_satisfiable(self, name, question, script, logic):
        return self._ask(name, question, script, logic) is not None

    def _ask(self, name, question, script, logic):
        query = f"(set-logic {logic})\n{script.strip()}\n"
        model = _solve(_solver_for(query, logic))
        status, answer = ("unsat", "No") if model is None else ("sat", "Yes")
        summary = f"{question} {answer} ({status})."
        comment = textwrap.fill(summary, 98, initial_indent="; ", subsequent_indent="; ")
        self.log.say(f"{summary} See {name}.smt2.")
        self.log.keep(
            f"{name}.smt2", f"{comment}\n(set-info :status {status})\n{query}(check-sat)\n"
        )
        return model


def every_position(script):
    """Each value that the constants (x, o) take in some model of the script."""
    solver = _solver_for(script)
    constants = _constants(script, solver.ctx)
    x, o = constants["x"], constants["o"]
    # One value of x at a time keeps the blocking clauses few, which is many times faster.
    for x_bits in range(1 << x.size()):
        solver.push()
        solver.add(x == x_bits)
        while (model := _solve(solver)) is not None:
            o_value = model.eval(o, True)
            yield x_bits, o_value.as_long()
            solver.add(o != o_value)
        solver.pop()


def _solver_for(script, logic="QF_BV"):
    # A context of its own, so that the answer's model does not depend on earlier queries.
    context = z3.Context()
    # Z3's solver for finite domains is by far its fastest on sets of cells.
    solver = z3.SolverFor("QF_FD", ctx=context) if logic == "QF_BV" else z3.Solver(ctx=context)
    solver.set(timeout=TIME_LIMIT_MS)
    solver.add(z3.parse_smt2_string(script, ctx=solver.ctx))
    return solver


def _constants(script, context):
    width = int(re.search(r"define-sort Cells \(\) \(_ BitVec (\d+)\)", script)[1])
    names = re.findall(r"\(declare-const (\S+) Cells\)", script)
    return {name: z3.BitVec(name, width, context) for name in names}


def _solve(solver):
    answer = solver.check()
    if answer == z3.unknown:
        raise Undecided(solver.reason_unknown())
    return solver.model() if answer == z3.sat else None
