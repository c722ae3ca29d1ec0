"""A program that is played by mouse, whether it is a page or a window."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import cast

from ttt._programs.pointing.layout import Layout
from ttt._programs.pointing.marks import Looks, Marks
from ttt._programs.pointing.messages import Area, Command, Point, Report, Setup
from ttt._programs.pointing.places import find_areas
from ttt._programs.pointing.run import Run
from ttt._programs.pointing.session import MOVE_PATIENCE, PointerSession
from ttt._programs.screen import Keypad, Screen, Seen, Session, View

Arrive = Callable[[], Session]
_LOWEST_ROLLS = "e"


class PointerScreen(Screen):
    verb = "click"

    def __init__(self, most_branches: int) -> None:
        self._most_branches = most_branches
        self._of_elements = Layout()
        self._layouts = {self._of_elements.keypad: self._of_elements}

    @abstractmethod
    def new_run(self, setup: Setup) -> Run: ...

    def start(self, script: str, keypad: Keypad | None = None, faithful: bool = False) -> Session:
        layout = self._layouts[keypad] if keypad else self._of_elements
        run = self.new_run(Setup(self._most_branches, faithful))
        try:
            return PointerSession(run, layout, script, faithful)
        except BaseException:
            run.close()
            raise

    def views(self, keypad: Keypad, trials: Sequence[Sequence[Seen]]) -> Iterable[View]:
        return [View(lambda seen: seen.shown, "clicks on nine cells", keys_in_order=True)]

    def keypads(self, arrive: Arrive) -> Iterable[Keypad]:
        if _learn_the_looks(self._of_elements, arrive):
            return [self._of_elements.keypad]
        for layout in self._layouts.values():
            if layout.areas and _learn_the_looks(layout, arrive):
                return [layout.keypad]
        layout = Layout(_search_the_surface(arrive))
        if layout.areas and _learn_the_looks(layout, arrive):
            self._layouts[layout.keypad] = layout
            return [layout.keypad]
        return []


def _try_out(arrive: Arrive, command: Command) -> Report:
    with arrive() as session:
        return cast(PointerSession, session).run.perform(command)


def _search_the_surface(arrive: Arrive) -> tuple[Area, ...]:
    with arrive() as session:
        surface = cast(PointerSession, session).survey.surface
    if surface is None:
        return ()

    def drawing_after(point: Point) -> str | None:
        report = _try_out(
            arrive, Command("point", MOVE_PATIENCE, script=_LOWEST_ROLLS, point=point)
        )
        return report.survey.drawing if report.survey else None

    untouched = drawing_after((-1, -1))

    def outcome(point: Point) -> str | None:
        drawing = drawing_after(point)
        return None if drawing == untouched else drawing

    return find_areas(surface, outcome)


def _learn_the_looks(layout: Layout, arrive: Arrive) -> bool:
    """Finds out which places are free, by clicking one of each look. False if this is no board."""
    looks = _try_out(arrive, Command("wait", 0, layout.areas)).glimpses[-1].looks
    if not looks:
        return False
    free, taken = set(layout.free_looks), set(layout.taken_looks)
    for cell, look in enumerate(looks):
        if look in free or look in taken:
            continue
        after = _looks_after_click(arrive, layout, looks, cell)
        (free if after else taken).add(look)
        # Some programs let the person mark over them, so a reply's look is never a free one.
        taken.update(new for new, old in zip(after, looks, strict=False) if new != old)
        if sum(look in taken for look in looks) > 1:
            break
    if sum(look in taken for look in looks) > 1:
        return False
    layout.learn(looks, taken)
    return True


def _looks_after_click(arrive: Arrive, layout: Layout, looks: Looks, cell: int) -> Looks:
    """None at all if the click left no mark."""
    report = _try_out(
        arrive, Command("cell", MOVE_PATIENCE, layout.areas, _LOWEST_ROLLS, cell=cell)
    )
    at_rest = report.glimpses[-1]
    return at_rest.looks if Marks(looks).note_my_move(cell, [at_rest]) else ()
