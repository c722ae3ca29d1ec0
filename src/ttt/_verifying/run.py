"""One subject's whole run: judge each of its players, and gather the result."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from ttt._model.errors import BadInput
from ttt._model.results import WORST_FIRST, LeftOut, MenuChoice, Note, Result, Side
from ttt._model.settings import Settings
from ttt._model.subject import Player, Subject
from ttt._processes.watch import Watch
from ttt._verifying.detours import why_left_out
from ttt._verifying.side import first_evidence, judge_side
from ttt._verifying.side_run import SideRun


class _Judged(NamedTuple):
    run: SideRun
    side: Side  # players that play alike share one

    @property
    def menu(self) -> tuple[str, ...]:
        return self.run.player.menu


def verify_subject(subject: Subject, settings: Settings, watch: Watch) -> Result:
    settings.check(subject.game)
    judged: list[_Judged] = []
    left_out = list(subject.left_out)
    for player in sorted(players_for(subject, settings.side), key=lambda each: each.is_a_detour):
        run = SideRun(subject, player, settings, watch)
        evidence = first_evidence(run)
        if reason := why_left_out(run, judged):
            left_out.append(LeftOut(player.menu, reason))
            continue
        side = judge_side(run, evidence)
        twins = [other.side for other in judged if _are_alike(other, _Judged(run, side))]
        judged.append(_Judged(run, twins[0] if twins else side))
    choices = _distinct(_menu_choices(judged))
    menus = tuple(dict.fromkeys(each.menu for each in judged if each.menu))
    return Result(
        subject.label,
        subject.game,
        min(choices, key=_badness).sides,
        settings.start,
        settings.seed,
        settings.shard,
        notes=(*subject.notes, *_sides_not_offered(subject, settings.side)),
        output=subject.function.recorded.output if subject.function else "",
        settings=tuple(choices) if len(choices) > 1 else (),
        menus=menus,
        left_out=tuple(dict.fromkeys(left_out)),
    )


def players_for(subject: Subject, side: str) -> list[Player]:
    """`side` is X, O or both."""
    players = [player for player in subject.players if side in ("both", player.side)]
    if not players:
        raise BadInput(f"{_why_never(subject, side)} Leave out --side.")
    return players


def _why_never(subject: Subject, side: str) -> str:
    if subject.function:
        return f"That file holds a strategy for {subject.players[0].side} only."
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


def _are_alike(one: _Judged, other: _Judged) -> bool:
    """Likeness proves nothing: a player shares a proof only once it has its own."""
    return (
        one.run.side == other.run.side
        and one.side.verdict == other.side.verdict
        and one.run.first_games == other.run.first_games
        and one.run.all_games() == other.run.all_games()
    )


def _menu_choices(judged: Sequence[_Judged], depth: int = 0) -> list[MenuChoice]:
    """Splits the players by their answers, until those in each part play alike as each side."""
    sides = {each.run.side: each.side for each in judged}
    if all(each.side is sides[each.run.side] for each in judged):
        answers = zip(*(each.menu for each in judged), strict=False)
        shared = takewhile(lambda at_one_menu: len(set(at_one_menu)) == 1, answers)
        menu = tuple(at_one_menu[0] for at_one_menu in shared)
        return [MenuChoice(menu, dict(sorted(sides.items(), reverse=True)))]
    parts: dict[tuple[str, ...], list[_Judged]] = {}
    for each in judged:
        parts.setdefault(each.menu[depth : depth + 1], []).append(each)
    return [choice for part in parts.values() for choice in _menu_choices(part, depth + 1)]


def _distinct(choices: Sequence[MenuChoice]) -> list[MenuChoice]:
    """Without each choice whose sides another one has too."""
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
