"""Gathers the evidence on one way through a program's menus, a step at a time."""

from importlib import import_module

from ttt._model.evidence import Evidence
from ttt._model.game import Game
from ttt._model.obstacles.of_programs import PlayedDifferently
from ttt._model.results import Check, Side
from ttt._model.strategy import Strategy
from ttt._programs.runs import Runs
from ttt._programs.sampling import repeat, scout
from ttt._verifying import program_notes, program_walk
from ttt._verifying.conclusion import conclude, with_commentary
from ttt._verifying.steps import run_check, take_step
from ttt._verifying.way_run import WayRun

GAMES_PLAYED_AGAIN = 8


def look(run: WayRun) -> Evidence:
    """A few games, which tell this way from the others, and often show a loss already."""
    return take_step(_scout, run, Evidence())


def judge_way(run: WayRun, after_looking: Evidence) -> Side:
    evidence = _gather(run, after_looking)
    wanted = run.table.settings.checks
    checks = {name: check for name, check in evidence.checks.items() if name in wanted}
    evidence = run.evidence_of_games().joined(evidence._replace(checks=checks))
    side = conclude(evidence, Game(), run.way.side, len(run.findings.record()))
    if run.record_walk and not evidence.obstacles:
        side = side._replace(lines=run.findings.lines(), strategy=run.record_walk.strategy)
        side = with_commentary(side, run.record_walk, "start")
    notes = (*side.notes, *program_notes.of_games(run.findings), *run.failures.notes)
    return side._replace(through="program", notes=notes)


def _gather(run: WayRun, evidence: Evidence) -> Evidence:
    wanted = run.table.settings.checks
    evidence = take_step(_confirm_first_loss, run, evidence)
    if "exhaustive" in wanted or "z3" in wanted:  # Z3 judges the record that the walk makes
        evidence = run_check("exhaustive", program_walk.gather, run, evidence)
    if run.record_walk:
        evidence = take_step(_ask_again, run, evidence)
    if "games" in wanted:
        evidence = run_check("games", _play_games, run, evidence)
    if "z3" in wanted:
        evidence = run_check("z3", _ask_z3, run, evidence)
    if run.record_walk and not run.failures.confirmed:
        evidence = take_step(_play_second_games, run, evidence)
    return evidence


def _scout(run: WayRun, so_far: Evidence) -> Evidence:
    run.announce("looking")
    run.impression = scout(run.table.recorded, run.way.openings, run.findings)
    return Evidence()


def _confirm_first_loss(run: WayRun, so_far: Evidence) -> Evidence:
    run.announce("confirming")
    run.failures.confirm_shortest()
    return Evidence()


def _ask_again(run: WayRun, so_far: Evidence) -> Evidence:
    """From a fresh start, and with no shortcut."""
    run.announce("playing games again")
    screen = run.table.live.screen
    games = [run.findings.games[moves] for moves in sorted(run.findings.games)]
    chosen = games[:: max(1, len(games) // GAMES_PLAYED_AGAIN)]
    if screen.imitates_input:
        chosen += run.findings.failures()
    afresh = Runs(screen, faithful=True, forks=False)
    for game in chosen:
        run.table.watch()
        if repeat(afresh, game) is None:
            run.findings.add_obstacle(PlayedDifferently(game.moves))
            run.failures.hunt_hard()
            return Evidence()
    return Evidence(asked_again=True)


def _play_games(run: WayRun, so_far: Evidence) -> Evidence:
    if run.findings.obstacles:
        return Evidence({"games": Check("skipped", "ttt played sampled games of its own instead")})
    run.announce("playing random games")
    # Imported only when its check is run, as for a function: Hypothesis is slow to load.
    play = import_module("ttt._verifying.program_games").play
    record = run.record_walk.strategy if run.record_walk else Strategy(Game(), run.way.side)
    table = run.table
    # A faithful session is costly where it cannot be forked.
    runs = table.live if table.live.forks else table.recorded
    check = play(runs, run.way, run.findings, record, table.settings.seed, table.settings.games)
    run.failures.confirm_shortest()
    return Evidence({"games": check})


def _ask_z3(run: WayRun, so_far: Evidence) -> Evidence:
    if run.record_walk is None:
        return Evidence({"z3": Check("skipped", "the walk made no whole record")})
    run.announce("asking Z3")
    check, _ = import_module("ttt._verifying.by_z3").judge_record(run.record_walk)
    return Evidence({"z3": check})


def _play_second_games(run: WayRun, so_far: Evidence) -> Evidence:
    run.announce("playing second games")
    run.failures.try_second_games(run.table.live)
    return Evidence()
