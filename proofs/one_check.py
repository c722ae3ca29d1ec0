"""Runs a single check on both sides of an engine, and logs what it did."""

import ttt


def run_check(engine, check, log):
    # The games are held against the walk's record, so they need the walk too.
    sides = ttt.verify(engine, checks={check, "exhaustive"}).sides
    for mark, side in sides.items():
        done = side.checks[check]
        log.solver = done.solver
        log.say(f"As {mark}: {done.status}, {done.detail}\n{done.log}")
        for goal, query in done.queries.items():
            log.keep(f"{side.verdict}-{mark}-{goal}.smt2", query)
    return sides
