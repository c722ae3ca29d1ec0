"""An engine that has been loaded, and can be started as often as the checks need."""

from collections.abc import Callable
from typing import NamedTuple

from ttt._model.game import Game
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.results import EngineLabel, Note
from ttt._running.child import Child, Launch
from ttt._running.enumeration import RollBudget
from ttt._running.pool import Pool
from ttt._running.runners import Runner
from ttt._running.spreading import Spreading

# Python orders a set of strings by its hash seed. These are fixed, so that --seed decides nothing.
RECORD_HASH_SEED = 0
LIVE_HASH_SEED = 1


class Engine(NamedTuple):
    label: EngineLabel
    game: Game
    launch: Launch
    runner: Callable[[Child, Game], Runner]
    max_reruns: int | None  # None leaves the cap on re-runs to the time that they take
    sides: str = "XO"  # those that it can play
    ours: bool = False  # a built-in or a stored file: it has no state to hide
    guessed: bool = False  # called by a reading, so ttt cannot know how it resets between games
    notes: tuple[Note, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()  # found while loading; they rule out a proof on any side
    reading: object = None  # the `Reading` that it is called by, if it came from source

    def pool(self, seed: int, jobs: int | None = 1, max_memory_mb: int = 0) -> Pool:
        """Fresh processes, with `seed` as Python's hash seed. Use it in a `with`.

        With `jobs=None` there is one at first, and more within `max_memory_mb` if it is slow.
        """

        def new_runner() -> Runner:
            return self.runner(Child(self.launch, seed), self.game)

        runners = [new_runner() for _ in range(jobs or 1)]
        spreading = None if jobs else Spreading(new_runner, runners[0].is_stateless, max_memory_mb)
        return Pool(runners, RollBudget(self.max_reruns, self.launch.timeout), spreading)
