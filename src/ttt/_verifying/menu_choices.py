"""Groups a program's players into its settings, such as its levels, and names each."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from ttt._model.levels import levels_among
from ttt._model.results import (
    WORST_FIRST,
    ClaimResult,
    MenuChoice,
    Side,
    shortest_failure,
    verdict_on,
    worst_verdict,
)
from ttt._verifying.side_run import SideRun


class Judged(NamedTuple):
    run: SideRun
    side: Side  # players that play alike share one

    @property
    def menu(self) -> tuple[str, ...]:
        return self.run.player.menu


def are_alike(one: Judged, other: Judged) -> bool:
    """Likeness proves nothing: a player shares a proof only once it has its own."""
    return (
        one.run.side == other.run.side
        and _findings(one.side) == _findings(other.side)
        and one.run.first_games == other.run.first_games
        and one.run.all_games() == other.run.all_games()
    )


def _findings(side: Side) -> list[object]:
    claims = side.claims.values()
    return [(each.verdict, each.counterexample and each.counterexample.moves) for each in claims]


def menu_choices(judged: Sequence[Judged]) -> list[MenuChoice]:
    """Each is labelled with those of the program's words that not all the others have."""
    choices = _distinct(_split(judged))
    words = [_words_for(choice.menu, judged) for choice in choices]
    shared = set(words[0]).intersection(*words)
    labels = [", ".join(word for word in own if word not in shared) for own in words]
    return [choice._replace(label=label) for choice, label in zip(choices, labels, strict=True)]


class Level(NamedTuple):
    name: str
    judged: list[Judged]
    sides: dict[str, Side]  # for each mark, the worst


def best_level(judged: Sequence[Judged]) -> Level | None:
    """None if no levels can be told apart."""
    levels = []
    for name, players in levels_among([each.run.player for each in judged]).items():
        own = [each for each in judged if each.run.player in players]
        levels.append(Level(name, own, _worst_sides(own)))
    return max(reversed(levels), key=_merit, default=None)  # menus tend to end with the strongest


def _merit(level: Level) -> tuple[int, int, int]:
    claims = level.judged[0].side.claims
    kept = sum(verdict_on(claim, level.sides) == "proved" for claim in claims)
    return WORST_FIRST.index(worst_verdict(level.sides)), kept, shortest_failure(level.sides)


def _worst_sides(judged: Sequence[Judged]) -> dict[str, Side]:
    def rank(each: Side | ClaimResult) -> int:
        return WORST_FIRST.index(each.verdict)

    worst = {}
    for mark in "XO":
        if sides := [each.side for each in judged if each.run.side == mark]:
            claims = {
                name: min((side.claims[name] for side in sides), key=rank)
                for name in sides[0].by_claim
            }
            worst[mark] = min(sides, key=rank)._replace(by_claim=claims)
    return worst


def _words_for(menu: tuple[str, ...], judged: Sequence[Judged]) -> list[str]:
    """Its answers, and the options that are selected wherever it leads."""
    players = [each.run.player for each in judged if each.menu[: len(menu)] == menu]
    nearest = min(players, key=lambda player: len(player.menu))
    return list(dict.fromkeys([*nearest.words[: len(menu)], *nearest.selected]))


def _split(judged: Sequence[Judged], depth: int = 0) -> list[MenuChoice]:
    """Splits the players by their answers, until those in each part play alike as each side."""
    sides = {each.run.side: each.side for each in judged}
    if all(each.side is sides[each.run.side] for each in judged):
        answers = zip(*(each.menu for each in judged), strict=False)
        shared = takewhile(lambda at_one_menu: len(set(at_one_menu)) == 1, answers)
        menu = tuple(at_one_menu[0] for at_one_menu in shared)
        return [MenuChoice(menu, dict(sorted(sides.items(), reverse=True)))]
    parts: dict[tuple[str, ...], list[Judged]] = {}
    for each in judged:
        parts.setdefault(each.menu[depth : depth + 1], []).append(each)
    return [choice for part in parts.values() for choice in _split(part, depth + 1)]


def _distinct(choices: Sequence[MenuChoice]) -> list[MenuChoice]:
    """Without each choice whose sides another one has too."""
    kept: list[MenuChoice] = []
    for choice in sorted(choices, key=lambda choice: -len(choice.sides)):
        if not any(_includes(other.sides, choice.sides) for other in kept):
            kept.append(choice)
    return [choice for choice in choices if any(choice is other for other in kept)]


def _includes(sides: Mapping[str, Side], others: Mapping[str, Side]) -> bool:
    return all(sides.get(mark) is side for mark, side in others.items())
