"""Each check alone passes minimax: the walk and Z3 prove it, and random games find nothing."""

import ttt


def sides_after(check, log):
    log.method = "each check alone"
    sides = ttt.verify("minimax", checks=[check]).sides
    for mark, side in sides.items():
        done = side.checks[check]
        log.say(f"{check}, as {mark}: {done.status}, {done.detail}\n{done.log}")
        for goal, query in done.queries.items():
            log.keep(f"{mark}-{goal}.smt2", query)
    return list(sides.values())


def test_the_walk(log):
    sides = sides_after("exhaustive", log)
    assert [side.checks["exhaustive"].status for side in sides] == ["proved", "proved"]
    assert [side.lines for side in sides] == [(71, 2, 0, 0), (386, 183, 0, 0)]


def test_z3(log):
    for side in sides_after("z3", log):
        assert side.checks["z3"].status == "proved"
        assert "(set-info :status unsat)" in side.checks["z3"].queries["bad-line"]
        assert "(set-info :status sat)" in side.checks["z3"].queries["witness"]


def test_the_games(log):
    checks = [side.checks["games"] for side in sides_after("games", log)]
    assert [check.status for check in checks] == ["unrefuted", "unrefuted"]
    # As X there are no more than 73.
    assert [len(set(check.log.splitlines())) for check in checks] == [73, 400]
