"""A whole program's run: find the ways through its menus, judge each, and gather the result."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import takewhile
from typing import NamedTuple

from ttt._loading.finding import Program
from ttt._loading.program import open_screen, program_label
from ttt._model.arguments import EngineArguments
from ttt._model.game import Game
from ttt._model.results import WORST_FIRST, EngineLabel, MenuChoice, Note, Result, Side
from ttt._programs.findings import Moves
from ttt._programs.menus import Menus, Way
from ttt._programs.refusals import refusal
from ttt._programs.runs import Runs
from ttt._running.this_process import cores
from ttt._verifying import program_notes
from ttt._verifying.program_side import judge_way, look
from ttt._verifying.settings import Settings
from ttt._verifying.watch import Watch
from ttt._verifying.way_run import Table, WayRun

_MOST_JOBS_UNASKED = 8  # each may be a Java machine or node, with some 50 MB


class Learned(NamedTuple):
    """A program that is ready to be played."""

    label: EngineLabel
    runs: Runs
    ways: list[Way]
    notes: tuple[Note, ...]


@contextmanager
def learn(program: Program, arguments: EngineArguments, watch: Watch) -> Iterator[Learned]:
    """Raises BadInput, and says why, if no game can be played."""
    watch.begin("starting the program")
    with closing(open_screen(program, arguments)) as screen, Runs(screen) as runs:
        watch.begin("finding how to play")
        menus = Menus(runs, watch)
        ways = menus.explore(arguments.menu)
        if not ways:
            raise refusal(program.name, screen, menus, arguments.menu)
        label = program_label(program, arguments, screen)
        label = label._replace(reading=str(ways[0].openings[0].reading))
        notes = tuple(program_notes.crash_in_menu(*crash) for crash in menus.crashes[:1])
        yield Learned(label, runs, ways, notes)


def jobs_for(settings: Settings) -> int:
    return settings.jobs or min(cores(), _MOST_JOBS_UNASKED)


def judge_program(learned: Learned, settings: Settings, watch: Watch) -> Result:
    """Its sides are those that it offers, among the ones that were asked for. There may be none."""
    ways = [way for way in learned.ways if settings.side in ("both", way.side)]
    with Runs(learned.runs.screen, faithful=True) as live:
        judged = _judge_ways(Table(learned.runs, live, settings, jobs_for(settings), watch), ways)
    choices = _distinct(_menu_choices(judged)) if judged else []
    worst = min(choices, key=_badness, default=MenuChoice((), {}))
    walked = [each.way for each in judged]
    left_out = [program_notes.left_out(way.menu) for way in ways if way not in walked]
    return Result(
        learned.label,
        Game(),
        worst.sides,
        seed=settings.seed,
        notes=(*learned.notes, *left_out[:1]),
        settings=tuple(choices) if len(choices) > 1 else (),
    )


class _Judged(NamedTuple):
    run: WayRun
    side: Side  # ways that play alike share one

    @property
    def way(self) -> Way:
        return self.run.way


def _judge_ways(table: Table, ways: Sequence[Way]) -> list[_Judged]:
    """No way is proved by its likeness to another. It shares a proof only once it has its own."""
    judged: list[_Judged] = []
    for way in sorted(ways, key=lambda way: not way.offered):
        if judged:
            table.recorded.make_room()
            table.live.make_room()
        run = WayRun(table, way)
        evidence = look(run)
        alike = [other for other in judged if _seem_alike(other.run, run)]
        has_no_proof = any(other.side.verdict != "proved" for other in judged)
        if alike and has_no_proof and not way.offered:  # such as "Reset", which could add little
            continue
        side = judge_way(run, evidence)
        twins = [
            other.side
            for other in alike
            if other.side.verdict == side.verdict and _games_of(other.run) == _games_of(run)
        ]
        judged.append(_Judged(run, twins[0] if twins else side))
    return judged


def _seem_alike(one: WayRun, other: WayRun) -> bool:
    return one.way.side == other.way.side and one.impression.games == other.impression.games


def _games_of(run: WayRun) -> set[Moves] | None:
    """None unless all were played."""
    return {*run.findings.games, *run.findings.faults} if run.record_walk else None


def _menu_choices(judged: Sequence[_Judged], depth: int = 0) -> list[MenuChoice]:
    """Splits the ways by their answers, until those in each part play alike as each side."""
    sides = {each.way.side: each.side for each in judged}
    if all(each.side is sides[each.way.side] for each in judged):
        answers = zip(*(each.way.menu for each in judged), strict=False)
        shared = takewhile(lambda at_one_menu: len(set(at_one_menu)) == 1, answers)
        menu = tuple(at_one_menu[0] for at_one_menu in shared)
        return [MenuChoice(menu, dict(sorted(sides.items(), reverse=True)))]
    parts: dict[tuple[str, ...], list[_Judged]] = {}
    for each in judged:
        parts.setdefault(each.way.menu[depth : depth + 1], []).append(each)
    return [choice for part in parts.values() for choice in _menu_choices(part, depth + 1)]


def _distinct(choices: Sequence[MenuChoice]) -> list[MenuChoice]:
    """Leaves out each choice whose sides another one has too."""
    kept: list[MenuChoice] = []
    for choice in sorted(choices, key=lambda choice: -len(choice.sides)):
        if not any(_includes(other.sides, choice.sides) for other in kept):
            kept.append(choice)
    return [choice for choice in choices if any(choice is other for other in kept)]


def _includes(sides: Mapping[str, Side], others: Mapping[str, Side]) -> bool:
    return all(sides.get(mark) is side for mark, side in others.items())


def _badness(choice: MenuChoice) -> tuple[int, int]:
    failures = [side.counterexample for side in choice.sides.values() if side.counterexample]
    shortest = min((len(failure.moves) for failure in failures), default=0)
    return WORST_FIRST.index(choice.verdict), shortest
