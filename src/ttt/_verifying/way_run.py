"""What the steps that examine one way through a program's menus all work with."""

from typing import NamedTuple

from ttt._checks.exhaustive import Walk
from ttt._model.evidence import Evidence
from ttt._programs.findings import Findings
from ttt._programs.menus import Way
from ttt._programs.runs import Runs
from ttt._programs.sampling import Impression
from ttt._verifying.program_failures import Failures
from ttt._verifying.settings import Settings
from ttt._verifying.watch import Watch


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
        for obstacle in way.obstacles:
            self.findings.add_obstacle(obstacle)

    def evidence_of_games(self) -> Evidence:
        """Any game, in any step, may meet a failure or an obstacle."""
        return Evidence(
            repeated_failures=tuple(self.failures.confirmed),
            obstacles=tuple(self.findings.obstacles.values()),
        )

    def announce(self, task: str) -> None:
        menu = f" after {' '.join(self.way.menu)}" if self.way.menu else ""
        self.table.watch.begin(f"as {self.way.side}{menu}: {task}")
