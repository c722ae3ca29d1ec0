"""Gathers the evidence on one way through a program's menus. No step here gives a verdict."""

import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import NamedTuple

from ttt._checks.exhaustive import Walk, from_record
from ttt._model.errors import Disagreement, GaveUp
from ttt._model.evidence import Evidence
from ttt._model.game import Game
from ttt._model.obstacle_kinds import CutShort, Unenumerated
from ttt._model.obstacles.of_programs import PlayedDifferently, TooManyGames
from ttt._model.results import Check, Side, Status
from ttt._model.strategy import Strategy
from ttt._programs.findings import Findings
from ttt._programs.menus import Way
from ttt._programs.runs import Runs
from ttt._programs.sampling import Impression, repeat, scout
from ttt._programs.walk import LineWalk
from ttt._verifying import program_notes
from ttt._verifying.conclusion import conclude, with_commentary
from ttt._verifying.program_failures import Failures
from ttt._verifying.settings import Settings
from ttt._verifying.watch import Watch

# Both are held against an estimate, so that no time goes into a walk that could not be finished.
MOST_GAMES_TO_PROVE = 300_000
MOST_GAMES_TO_COUNT = 8_000  # once a proof is out of the question
GAMES_PLAYED_AGAIN = 8
_SHORT_HUNT, _LONG_HUNT = 40, 200  # games


class Table(NamedTuple):
    """What all the ways through one program's menus share."""

    recorded: Runs  # for the walk
    live: Runs  # started apart from those, to test what the walk found
    settings: Settings
    jobs: int
    watch: Watch


class WayRun:
    def __init__(self, table: Table, way: Way) -> None:
        self.table = table
        self.way = way
        self.findings = Findings(way.side)
        self.failures = Failures(table.recorded.screen, way, self.findings, table.watch)
        self.impression = Impression(frozenset(), 0)
        self.record_walk: Walk | None = None  # over the record, once that is whole
        self._checks: dict[str, Check] = {}
        self._asked_again = False
        for obstacle in way.obstacles:
            self.findings.add_obstacle(obstacle)

    def look(self) -> None:
        """A few games, which tell this way from the others, and often show a loss already."""
        self._take_step("looking", self._scout)

    def walk(self) -> None:
        self._take_step("confirming", self.failures.confirm_shortest)
        if {"exhaustive", "z3"} & set(self.table.settings.checks):
            self._run_check("exhaustive", "walking", self._walk)

    def plays_just_as(self, other: "WayRun") -> bool:
        """After the walk. Where neither has counts, neither can be proved, so less is asked."""
        if self.record_walk and other.record_walk:
            mine, theirs = self.findings, other.findings
            return (mine.games.keys(), mine.faults.keys()) == (
                theirs.games.keys(),
                theirs.faults.keys(),
            )
        if self.record_walk or other.record_walk:
            return False
        return bool(self.failures.confirmed) == bool(other.failures.confirmed)

    def judge(self) -> Side:
        wanted = self.table.settings.checks
        if self.record_walk and not self.failures.confirmed:
            self._take_step("playing games again", self._ask_again)
        if "games" in wanted:
            self._run_check("games", "playing random games", self._play_games)
        if "z3" in wanted:
            self._run_check("z3", "asking Z3", self._ask_z3)
        notes = program_notes.of_games(self.findings)
        if self.record_walk and not self.failures.confirmed:
            self._take_step(
                "playing second games",
                partial(self.failures.try_second_games, self.table.live, notes),
            )
        side = self._concluded()
        return side._replace(notes=(*side.notes, *notes))

    def _concluded(self) -> Side:
        wanted = self.table.settings.checks
        evidence = Evidence(
            {name: check for name, check in self._checks.items() if name in wanted},
            tuple(self.failures.confirmed),
            tuple(self.findings.obstacles.values()),
            self._asked_again,
        )
        positions = len(self.findings.record())
        side = conclude(evidence, Game(), self.way.side, positions)._replace(through="program")
        if self.record_walk is None or self.findings.obstacles:
            return side
        side = side._replace(lines=self.findings.lines(), strategy=self.record_walk.strategy)
        return with_commentary(side, self.record_walk, "start")

    def _take_step(self, task: str, step: Callable[[], object]) -> None:
        """A time-out or a limit is an obstacle, and ends all later steps."""
        if CutShort in self.findings.obstacles:
            return
        menu = f" after {' '.join(self.way.menu)}" if self.way.menu else ""
        self.table.watch.begin(f"as {self.way.side}{menu}: {task}")
        try:
            step()
        except GaveUp as error:
            self.findings.add_obstacle(CutShort(str(error), error.board))

    def _run_check(self, name: str, task: str, run: Callable[[], Check]) -> None:
        def step() -> None:
            began = time.monotonic()
            self._checks[name] = Check("inconclusive", "cut short")
            self._checks[name] = run()._replace(seconds=time.monotonic() - began)

        self._checks[name] = Check("skipped", "the run was cut short before it")
        self._take_step(task, step)

    def _scout(self) -> None:
        self.impression = scout(self.table.recorded, self.way.openings, self.findings)

    def _is_only_sampled(self) -> bool:
        return any(isinstance(each, Unenumerated) for each in self.findings.obstacles.values())

    def _walk(self) -> Check:
        size = self.impression.estimated_games
        if size > MOST_GAMES_TO_PROVE:
            self.findings.add_obstacle(TooManyGames())
        if self._is_only_sampled() or size > MOST_GAMES_TO_COUNT:
            self.failures.hunt(_SHORT_HUNT)
        is_lost_cause = self._is_only_sampled() or bool(self.failures.confirmed)
        is_finished = False
        if not is_lost_cause or (size <= MOST_GAMES_TO_COUNT and not self._needs_no_walk()):
            is_finished = self._walk_lines()
        if not is_finished or self._is_only_sampled():
            if not self.failures.confirmed:
                self.failures.hunt(_LONG_HUNT)
            status: Status = "refuted" if self.failures.confirmed else "inconclusive"
            return Check(status, "not every line was played")
        return self._check_of_walk()

    def _needs_no_walk(self) -> bool:
        """Sampled games have no counts, so a walk could add nothing to a loss."""
        return self._is_only_sampled() and bool(self.failures.confirmed)

    def _walk_lines(self) -> bool:
        turns_told = 0

        def keep_watch() -> None:
            nonlocal turns_told
            turns, turns_told = walk.turns - turns_told, walk.turns
            self.table.watch(turns)
            self.failures.confirm_shortest()
            if self._needs_no_walk():
                walk.stop()

        walk = LineWalk(self.table.recorded, self.findings, keep_watch)
        openings = self.way.openings[:1] if self._is_only_sampled() else self.way.openings
        jobs = min(self.table.jobs, self.table.recorded.screen.most_jobs)
        is_finished = walk.run(openings, jobs)
        self.failures.confirm_shortest()
        return is_finished

    def _check_of_walk(self) -> Check:
        lines, record = self.findings.lines(), self.findings.record()
        detail = f"{sum(lines):,} lines, {len(record):,} positions"
        log = "\n".join(" ".join(map(str, moves)) for moves in sorted(self.findings.games))
        has_bad_line = lines.loss + lines.fault > 0
        if self.findings.obstacles:
            return Check("refuted" if has_bad_line else "inconclusive", detail, log=log)
        # The record reaches the same boards as the program, so it loses exactly when that does.
        self.record_walk = Walk(Game(), self.way.side).run(from_record(record))
        if bool(self.record_walk.bad_line) != has_bad_line:
            raise Disagreement(
                f"The games had {lines}, but their record has {self.record_walk.bad_line}. "
                "This is a fault in ttt; please report it."
            )
        return Check("refuted" if has_bad_line else "proved", detail, log=log)

    def _ask_again(self) -> None:
        games = [self.findings.games[moves] for moves in sorted(self.findings.games)]
        afresh = Runs(self.table.live.screen, faithful=True, forks=False)
        for game in games[:: max(1, len(games) // GAMES_PLAYED_AGAIN)]:
            if repeat(afresh, game) is None:
                self.findings.add_obstacle(PlayedDifferently(game.moves))
                self.failures.hunt(_LONG_HUNT)
                return
        self._asked_again = True

    def _play_games(self) -> Check:
        if self.findings.obstacles:
            return Check("skipped", "ttt played sampled games of its own instead")
        # Imported only when its check is run, as for a function: Hypothesis is slow to load.
        play = import_module("ttt._verifying.program_games").play
        record = self.record_walk.strategy if self.record_walk else Strategy(Game(), self.way.side)
        settings = self.table.settings
        # A faithful session is costly where it cannot be forked.
        runs = self.table.live if self.table.live.forks else self.table.recorded
        check: Check = play(runs, self.way, self.findings, record, settings.seed, settings.games)
        self.failures.confirm_shortest()
        return check

    def _ask_z3(self) -> Check:
        if self.record_walk is None:
            return Check("skipped", "the walk made no whole record")
        check: Check = import_module("ttt._verifying.by_z3").judge_record(self.record_walk)[0]
        return check
