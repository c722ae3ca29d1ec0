"""minimax never loses: Z3 finds no bad line in its record."""

from proofs.one_check import run_check


def test_no_bad_line_exists_though_whole_games_do(log):
    log.method = "Z3, ply by ply"
    for side in run_check("minimax", "z3", log).values():
        assert side.checks["z3"].status == "proved"
        assert "(set-info :status unsat)" in side.checks["z3"].queries["bad-line"]
        assert "(set-info :status sat)" in side.checks["z3"].queries["witness"]
