"""Accounts for every menu answer that ttt gave: it leads to a game, to none, or is in doubt."""

from collections.abc import Iterator

from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_programs import MenusUnfinished
from ttt._model.results import LeftOut

Menu = tuple[str, ...]  # the answers so far

NO_GAME = "it is no game against the computer"
STOPS = "the program stops"
FOR_TWO = "it is for two people"
LEADS_BACK = "it leads back to a menu"


class Ledger:
    def __init__(self) -> None:
        self._given: dict[Menu, None] = {}  # in their order
        self._games: set[Menu] = set()
        self._no_games: dict[Menu, str] = {}
        self._doubts: dict[Menu, str] = {}

    def gave(self, menu: Menu) -> None:
        """The program took these answers. Unless more is heard of them, they are in doubt."""
        self._given[menu] = None

    def found_a_game(self, menu: Menu) -> None:
        self.gave(menu)
        self._games.add(menu)

    def found_no_game(self, menu: Menu, why: str) -> None:
        self.gave(menu)
        self._no_games.setdefault(menu, why)

    def doubt(self, menu: Menu, why: str) -> None:
        self._doubts.setdefault(menu, why)

    def obstacles(self) -> Iterator[Obstacle]:
        """Any one of them might be a level that loses."""
        leading_on = {menu[:-1] for menu in self._given if menu}
        dead_ends = dict.fromkeys(self._given, "it asks something that ttt could not answer")
        for menu, why in (dead_ends | self._doubts).items():
            is_known = menu in leading_on or menu in self._games or menu in self._no_games
            if menu in self._doubts or not is_known:
                yield MenusUnfinished(f"after {', '.join(map(repr, menu))}, {why}")

    def left_out(self) -> Iterator[LeftOut]:
        """Each is cut short at the first answer after which no game was found."""
        on_the_way = {start for game in self._games for start in _beginnings(game)}
        reasons: dict[Menu, str] = {}
        for menu, why in self._no_games.items():
            starts = _beginnings(menu)
            if first := next((start for start in starts if start not in on_the_way), None):
                reasons.setdefault(first, why)
        return (LeftOut(menu, f"{NO_GAME}: {why}") for menu, why in reasons.items())


def _beginnings(menu: Menu) -> list[Menu]:
    """From no answers to all of them."""
    return [*(menu[:length] for length in range(len(menu))), menu]
