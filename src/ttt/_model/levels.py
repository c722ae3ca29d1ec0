"""A program's levels. Each is all the players whose menu answers have the same words."""

import re
from collections.abc import Sequence

from ttt._model.errors import BadInput
from ttt._model.results import MenuChoice, shortest_failure
from ttt._model.subject import Player, Subject
from ttt._model.text import listed

ALL, BEST = "all", "best"
_A_MARK = re.compile(r"(?i)\b[XO]\b|[❌⭕✕✖○◯]")
_SOUNDS_STRONG = re.compile(r"(?i)unbeatable|impossible|perfect|expert|hard")


def levels_among(players: Sequence[Player]) -> dict[str, list[Player]]:
    """By name. The choice of a mark, or of who begins, is no level."""
    sides = {player.side for player in players}
    names = dict.fromkeys(word for player in players for word in (*player.selected, *player.words))
    levels = {name: _with_words(name, players) for name in names if not _A_MARK.search(name)}
    return {
        name: level
        for name, level in levels.items()
        if {player.side for player in level} == sides and len(level) < len(players)
    }


def level_in(label: str) -> str:
    """A setting's label, less any choice of a mark."""
    return ", ".join(word for word in label.split(", ") if not _A_MARK.search(word))


def strongest_that_fails(settings: Sequence[MenuChoice]) -> MenuChoice | None:
    """Weak levels are meant to lose. Menus tend to end with the strongest."""

    def strength(setting: MenuChoice) -> tuple[bool, int]:
        return bool(_SOUNDS_STRONG.search(setting.label)), shortest_failure(setting.sides)

    failing = [setting for setting in settings if shortest_failure(setting.sides)]
    return max(reversed(failing), key=strength, default=None)


def _with_words(name: str, players: Sequence[Player]) -> list[Player]:
    """What is selected tells more than what was clicked, since a later click may undo that."""
    selected = [player for player in players if name in player.selected]
    return selected or [player for player in players if name in player.words]


def at_level(subject: Subject, level: str) -> Subject:
    """`level` is `all`, `best`, or a name in any letter case. One word of the name is enough."""
    typed = level.strip().casefold()
    if typed in (ALL, BEST):
        return subject._replace(best_level_decides=typed == BEST)
    players = list(subject.players)
    names = dict.fromkeys(word for player in players for word in (*player.selected, *player.words))
    for part in [typed] if typed in map(str.casefold, names) else typed.split(", "):
        meant = [name for name in names if name.casefold() == part]
        meant = meant or [n for n in names if re.search(rf"\b{re.escape(part)}\b", n.casefold())]
        if len(meant) != 1 or not (players := _with_words(meant[0], players)):
            raise _no_such_level(subject, level)
    return subject._replace(players=players)


def _no_such_level(subject: Subject, level: str) -> BadInput:
    names = [repr(name) for name in levels_among(list(subject.players))]
    advice = f"Use {listed(names, 'or')}." if names else "It has only one, so leave out --level."
    return BadInput(f"{subject.label.name} has no level called {level!r}. {advice}")
