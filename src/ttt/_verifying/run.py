"""One subject's whole run: judge each of its players, and gather the result."""

from collections.abc import Iterator

from ttt._model.claims import NEVER_LOSES, by_name
from ttt._model.errors import BadInput
from ttt._model.evidence import Evidence
from ttt._model.game import Game
from ttt._model.levels import levels_among
from ttt._model.results import (
    WORST_FIRST,
    EngineLabel,
    LeftOut,
    MenuChoice,
    Note,
    Result,
    shortest_failure,
)
from ttt._model.settings import Settings
from ttt._model.subject import Player, Subject
from ttt._processes.watch import Watch
from ttt._verifying.detours import why_left_out
from ttt._verifying.ending import Ending
from ttt._verifying.menu_choices import Judged, are_alike, best_level, menu_choices
from ttt._verifying.rule_tables import tables_of
from ttt._verifying.rules import NO_PROGRAM, judge_rules, rules_not_tried
from ttt._verifying.side import first_evidence, judge_side
from ttt._verifying.side_run import SideRun


def verify_subject(subject: Subject, settings: Settings, watch: Watch) -> Result:
    settings.check(subject.game)
    result = blank_result(subject.label, subject.game, settings)._replace(notes=subject.notes)
    runs: list[SideRun] = []
    if next(iter(subject.players), None):  # else it is a game for two people
        result, runs = _with_its_players(result, subject, settings, watch)
    if subject.function:
        return result._replace(claims=rules_not_tried(NO_PROGRAM))
    return result._replace(claims=judge_rules(tables_of(subject, runs, settings), settings, watch))


def blank_result(label: EngineLabel, game: Game, settings: Settings) -> Result:
    named = tuple(by_name(settings.claims))
    return Result(label, game, {}, settings.start, settings.seed, settings.shard, named=named)


def _with_its_players(
    result: Result, subject: Subject, settings: Settings, watch: Watch
) -> tuple[Result, list[SideRun]]:
    """Also gives the runs of the players that decide."""
    is_walked = not subject.function and "exhaustive" in settings.checks
    seeks_a_loss = result.named == (NEVER_LOSES.name,) and not settings.wants_counts
    ending = Ending(subject.game, may_be_early=is_walked and seeks_a_loss)
    begun, notes = [], []
    for player in players_for(subject, settings.side):
        run = SideRun(subject, player, settings, watch)
        if subject.best_level_decides:  # then one level's loss settles nothing about the others
            ending = Ending(subject.game, ending.may_be_early)
        run.ending = ending
        begun.append((run, first_evidence(run)))
        if ending.has_come and not subject.best_level_decides:
            break
    else:
        notes = _sides_not_offered(subject, settings.side)
    judged, left_out = _judge(begun)
    choices = menu_choices(judged)
    result = result._replace(
        sides=min(choices, key=_badness).sides,
        notes=(*subject.notes, *notes),
        output=subject.function.recorded.output if subject.function else "",
        settings=tuple(choices) if len(choices) > 1 else (),
        menus=tuple(dict.fromkeys(each.menu for each in judged if each.menu)),
        left_out=tuple(dict.fromkeys([*subject.left_out(), *left_out])),
    )
    if subject.best_level_decides and (best := best_level(judged)):
        result = result._replace(best_level=best.name, sides=best.sides)
        judged = best.judged
    return result, [each.run for each in judged]


def _judge(begun: list[tuple[SideRun, Evidence]]) -> tuple[list[Judged], list[LeftOut]]:
    judged: list[Judged] = []
    left_out = []
    # Time may run out, so the players that might yet be proved come first.
    waiting = sorted(begun, key=lambda each: (each[0].player.is_a_detour, bool(each[0].failures)))
    levels = levels_among([run.player for run, _ in begun]).values()
    while waiting:
        run, evidence = waiting.pop(0)
        if reason := why_left_out(run, judged):
            left_out.append(LeftOut(run.player.menu, reason))
            continue
        to_walk = [later for later, _ in waiting if later.player.same_screen_as is None]
        run.games_of_later_players = sum(later.estimated_games for later in to_walk)
        proved = [each.run for each in judged if each.side.verdict == "proved"]
        run.proved_games = [other.all_games() for other in proved if other.side == run.side]
        has_a_proved_level = any(map({other.player for other in proved}.issuperset, levels))
        run.is_outranked = run.subject.best_level_decides and has_a_proved_level
        new = Judged(run, judge_side(run, evidence))
        twins = [other.side for other in judged if are_alike(other, new)]
        judged.append(Judged(run, twins[0]) if twins else new)
    as_found = [run for run, _ in begun]
    judged.sort(key=lambda each: (each.run.player.is_a_detour, as_found.index(each.run)))
    return judged, left_out


def players_for(subject: Subject, side: str) -> Iterator[Player]:
    """`side` is X, O or both."""
    players = (player for player in subject.players if side in ("both", player.side))
    first = next(players, None)
    if first is None:
        raise BadInput(f"{_why_never(subject, side)} Leave out --side.")
    yield first
    yield from players


def _why_never(subject: Subject, side: str) -> str:
    if subject.function:
        return f"That file holds a strategy for {'O' if side == 'X' else 'X'} only."
    does = "never moves first" if side == "X" else "always moves first"
    return (
        f"The program {does}, so it is never {side}. "
        "For Python and JavaScript, --function checks its function on both sides."
    )


def _sides_not_offered(subject: Subject, asked_for: str) -> list[Note]:
    missing = {"X", "O"} - {player.side for player in subject.players}
    if subject.function or asked_for != "both":
        return []
    return [Note("side-not-offered", _why_never(subject, side), "") for side in missing]


def _badness(choice: MenuChoice) -> tuple[int, int]:
    return WORST_FIRST.index(choice.verdict), shortest_failure(choice.sides)
