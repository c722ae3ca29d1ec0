"""A function as the verifier sees it: a player for each side, and two pools of processes."""

import copy
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from threading import Lock

from ttt import engine as rules
from ttt._model.errors import GaveUp
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.settings import Settings
from ttt._model.strategy import Answer, Fault
from ttt._model.subject import LIVE_SEED, RECORD_SEED, Function, LiveGame, Player, Subject, Turn
from ttt._processes.process import Silent
from ttt._processes.watch import Watch
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.hosts import PYTHON_HOST
from ttt._subjects.functions.replies import turn_from
from ttt._subjects.functions.runners import no_answer
from ttt._subjects.host_process import CAN_FORK, HostProcess
from ttt._subjects.runtimes import protocol

_LATER_GAMES_SEED = 2
_SECONDS_TO_START = 60


@contextmanager
def open_function(engine: Engine, settings: Settings, watch: Watch) -> Iterator[Subject]:
    with (
        engine.pool(RECORD_SEED, settings.jobs, settings.max_memory) as recorded,
        engine.pool(LIVE_SEED, settings.jobs, settings.max_memory) as live,
        closing(_LoadedHosts(engine)) as hosts,
    ):
        if engine.ours:  # both load at once; someone's own engine may not bear that
            live.runners[0].child.start()
        recorded.forgets_between_sides = live.forgets_between_sides = not engine.ours
        watch.ways_to_save_memory = [recorded.drop_spares, live.drop_spares]
        players = [_FunctionPlayer(engine, side, hosts) for side in engine.sides]
        function = Function(recorded, live, may_remember=not engine.ours)
        yield Subject(engine.label, engine.game, players, function, engine.notes)


class _LoadedHosts:
    """For each hash seed, a Python host that has loaded the engine and never calls it."""

    def __init__(self, engine: Engine) -> None:
        self._launch = engine.launch
        self._hosts: dict[int, HostProcess] = {}
        self._lock = Lock()

    def fork(self, seed: int) -> HostProcess | None:
        launch = self._launch
        if not (CAN_FORK and launch.command == PYTHON_HOST and launch.workspaces):
            return None
        with self._lock:
            if seed not in self._hosts:
                environment = {"PYTHONHASHSEED": str(seed)}
                self._hosts[seed] = HostProcess(launch.command, launch.workspaces, environment)
                self._load(self._hosts[seed])
            return self._hosts[seed].fork()

    def _load(self, host: HostProcess) -> None:
        host.send(protocol.encode(self._launch.load))
        with suppress(Silent):
            host.receive(_SECONDS_TO_START)
            line = host.receive(self._launch.timeout + _SECONDS_TO_START)
            if line and not protocol.decode_loaded(line).error:
                return
        raise GaveUp(f"{self._launch.name} loaded once, but not again. Run it alone to see why.")

    def close(self) -> None:
        for host in self._hosts.values():
            host.kill()
            host.close()


class _FunctionPlayer(Player):
    most_jobs = 64

    def __init__(self, engine: Engine, side: str, hosts: _LoadedHosts) -> None:
        self.side = side
        self._engine = engine
        self._hosts = hosts

    def can_fork(self) -> bool:
        process = self._hosts.fork(LIVE_SEED)
        if process:
            process.close()
        return process is not None

    def obstacles(self) -> tuple[Obstacle, ...]:
        return self._engine.obstacles

    def start(self, seed: int, real: bool = False) -> LiveGame:
        process = None if real else self._hosts.fork(seed)
        if process:
            return _ForkedGame(self._engine, self.side, process)
        return _RealGame(self._engine, self.side, seed)

    def games_in_a_row(self, seconds: float, real: bool = False) -> Generator[LiveGame, None, None]:
        launch = self._engine.launch
        hurried = launch._replace(timeout=min(launch.timeout, seconds))
        with _RealGame(self._engine._replace(launch=hurried), self.side, _LATER_GAMES_SEED) as game:
            while True:
                yield game


class _RealGame(LiveGame):
    def __init__(self, engine: Engine, side: str, seed: int) -> None:
        self.side = side
        self._game = engine.game
        (self._runner,) = engine.pool(seed).runners

    def play(self, board: str, script: str) -> Turn:
        if rules.is_over(board, self._game):
            return Turn(Answer(()))
        return self._runner.run(self.side, [board], [script.partition("/")[0]])[0]

    def close(self) -> None:
        self._runner.child.close()


class _ForkedGame(LiveGame):
    def __init__(self, engine: Engine, side: str, process: HostProcess) -> None:
        self.side = side
        self._engine = engine
        self._process = process

    def play(self, board: str, script: str) -> Turn:
        game, timeout = self._engine.game, self._engine.launch.timeout
        if rules.is_over(board, game):
            return Turn(Answer(()))
        self._process.send(protocol.encode(protocol.Ask(self.side, [board], [script])))
        try:
            line = self._process.receive(timeout)
        except Silent:
            raise no_answer(board, timeout) from None
        if not line:
            return Turn(Answer((), Fault("crash", "The engine's process ended.", script)), script)
        return turn_from(protocol.decode_reply(line), game)

    def fork(self) -> LiveGame | None:
        process = self._process.fork()
        if process is None:
            return None
        twin = copy.copy(self)
        twin._process = process
        return twin

    def close(self) -> None:
        self._process.close()
