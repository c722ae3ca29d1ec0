"""A program's settings, such as its levels, each as a result of its own."""

from typing import NamedTuple

from ttt._formats.folder import setting_folder
from ttt._model.claims import about_moves
from ttt._model.levels import strongest_that_fails
from ttt._model.results import Result
from ttt._report.words import setting_name


class Level(NamedTuple):
    name: str
    result: Result  # as if ttt had been given that menu
    folder: str  # where it is saved, inside the engine's folder


def levels_of(result: Result) -> list[Level]:
    """Empty for an engine that plays in only one way."""
    levels = []
    for number, choice in enumerate(result.settings, 1):
        label = result.label.with_menu(choice.menu)
        alone = result._replace(label=label, sides=choice.sides, settings=(), menus=(choice.menu,))
        alone = alone._replace(named=tuple(about_moves(result.named)), claims={}, best_level="")
        levels.append(Level(setting_name(choice), alone, setting_folder(number)))
    return levels


def at_worst_level(result: Result) -> Result:
    """The result that `sides` describes, so that a replay command names the right menu."""
    for level in levels_of(result):
        if level.result.sides == result.sides:
            return level.result
    return result


def level_to_show(result: Result) -> Result:
    """The strongest level that fails, since weak ones are meant to. Else the one that decides."""
    setting = strongest_that_fails(result.settings)
    if result.best_level or not setting:
        return at_worst_level(result)
    return levels_of(result)[result.settings.index(setting)].result
