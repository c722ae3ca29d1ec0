"""A function that has been loaded, and can be started as often as the checks need."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ttt._model.game import Game
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.results import EngineLabel, Note
from ttt._subjects.functions.child import Child, Launch
from ttt._subjects.functions.enumeration import RollBudget
from ttt._subjects.functions.pool import Pool
from ttt._subjects.functions.runners import Excuses, HostedRunner, Runner
from ttt._subjects.functions.spreading import Spreading


class Engine(NamedTuple):
    label: EngineLabel
    game: Game
    launch: Launch
    max_reruns: int | None  # None leaves the cap on re-runs to the time that they take
    runner: Callable[[Child, Game, Excuses], Runner] = HostedRunner
    sides: str = "XO"  # those that it can play
    ours: bool = False  # a built-in or a stored file, which has no memory
    excuses: Excuses = Excuses()
    notes: tuple[Note, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()  # found while loading; they rule out a proof on any side
    # Where ttt has guessed the call:
    guessed: bool = False
    command: str = ""  # one that makes this very call
    rivals: Sequence["Engine"] = ()  # other calls that passed the probes, and play differently
    lookalikes: Sequence["Engine"] = ()  # those that differ only in how the board is written

    def pool(self, seed: int, jobs: int | None = 1, max_memory_mb: int = 0) -> Pool:
        """Fresh processes, with `seed` as Python's hash seed. Use it in a `with`.

        With `jobs=None` there is one at first, and more within `max_memory_mb` if it is slow.
        """

        def new_runner() -> Runner:
            return self.runner(Child(self.launch, seed), self.game, self.excuses)

        runners = [new_runner() for _ in range(jobs or 1)]
        spreading = None if jobs else Spreading(new_runner, max_memory_mb)
        return Pool(runners, RollBudget(self.max_reruns, self.launch.timeout), spreading)
