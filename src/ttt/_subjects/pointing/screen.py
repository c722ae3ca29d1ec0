"""A program that is played by mouse, whether it is a page or a window."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

from ttt._subjects.pointing.experiments import Experiments
from ttt._subjects.pointing.instance import Instance
from ttt._subjects.pointing.layout import Layout
from ttt._subjects.pointing.session import PointerSession
from ttt._subjects.pointing.watched import WatchedSession
from ttt._subjects.programs.screen import WAIT, Keypad, Screen, Seen, Session, View
from ttt._subjects.runtimes.pointer_messages import Setup


class PointerScreen(Screen):
    is_typed = False
    wait = WAIT

    def __init__(self, most_branches: int) -> None:
        self._most_branches = most_branches
        self._of_elements = Layout()
        self._layouts = {self._of_elements.keypad: self._of_elements}

    @abstractmethod
    def new_instance(self, setup: Setup) -> Instance: ...

    def start(self, script: str, keypad: Keypad | None = None, faithful: bool = False) -> Session:
        layout = self._layouts[keypad] if keypad else self._of_elements
        with self.new_instance(Setup(self._most_branches, faithful)).closed_on_error() as instance:
            return WatchedSession(instance, layout, script, faithful)

    def look_at(self, session: Session, keypad: Keypad) -> None:
        assert isinstance(session, PointerSession)
        session.look_at(self._layouts[keypad])

    def views(self, keypad: Keypad, trials: Sequence[Sequence[Seen]]) -> Iterable[View]:
        return [View(lambda seen: seen.shown, "clicks on nine cells", keys_in_order=True)]

    def keypads(self, arrive: Callable[[], Session]) -> Iterable[Keypad]:
        with closing(Experiments(arrive)) as experiments:
            for layout in self._layouts.values():
                if experiments.learn_appearances(layout):
                    return [layout.keypad]
            layout = Layout(experiments.search_the_surface())
            if not layout.areas or not experiments.learn_appearances(layout):
                return []
        self._layouts[layout.keypad] = layout
        return [layout.keypad]
