"""Hosts somebody's engine, with its rolls forced and all else that may steer it watched."""

import pickle
import sys
from collections.abc import Iterator
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from ttt._model.errors import BadInput
from ttt._running.protocol import (
    Ask,
    Call,
    Calls,
    Changes,
    ListChanges,
    Load,
    Loaded,
    Message,
    Reload,
    Reply,
    Request,
)
from ttt._running.python_host import binding, standins
from ttt._running.python_host.blank_boards import BlankBoards
from ttt._running.python_host.importing import Importer
from ttt._running.python_host.load_errors import explaining_errors
from ttt._running.python_host.memory import Memory
from ttt._running.python_host.namespace import Namespace
from ttt._running.python_host.plain import PlainHost
from ttt._running.python_host.running import Invoke, Runs
from ttt._running.python_host.time_limit import TimeLimit
from ttt._running.python_host.unrun_code import UnrunCode
from ttt._running.python_host.values import decode
from ttt._running.python_host.writes import Write
from ttt._running.watching import installing, loops
from ttt._running.watching.snapshot import Snapshot
from ttt._running.watching.watcher import watcher
from ttt._running.workspace.inside import entering

_RELOAD_SECONDS = 5


class WatchedHost(PlainHost):
    def __init__(self, load: Load) -> None:
        self._load = load
        self.loaded = Loaded()
        self._importer = Importer()
        self._time_limit = TimeLimit()
        self._memory: Memory | None = None
        entering.enter()
        installing.install()
        standins.install()
        watcher.loading = True
        with explaining_errors():
            self._import()
        self._importer.settle_chance()
        watcher.loading = False
        self._runs = Runs(load.max_reruns, self._importer.steered_by)

    def _import(self) -> None:
        load = self._load
        if load.kind == "callable":
            sys.path[:] = load.sys_path
            sys.dont_write_bytecode = True
            module = ModuleType("sent")
            vars(module)[str(load.function)] = pickle.loads(load.pickle)
        elif load.kind == "file":
            module = self._importer.import_file(Path(entering.place_of(load.path)))
        else:
            module = self._importer.import_named(load.module)
        self._adopt(module)
        if load.describe:
            variables = UnrunCode(self._importer.files, "").variables()
            sources = [file.source for file in self._importer.files]
            self.loaded = self._namespace.describe(load.function, variables, sources)

    def _adopt(self, module: ModuleType) -> None:
        load = self._load
        self._namespace = Namespace(module, load.constructors)
        self._blank_boards = BlankBoards(self._importer.files)
        self._as_loaded: Snapshot | None = None
        if load.function:
            function = self._namespace.function(load.function)
            if load.native:
                self._move = binding.native(function, load.options, load.game)

    def replies_to(self, request: Request) -> Iterator[Message]:
        match request:
            case Ask(side, boards, scripts, limit):
                memory = None if limit else self._memory_of([])
                for board, script in zip(boards, scripts, strict=True):
                    loops.begin((board, side))
                    yield self._run(partial(self._ask, board, side), script, limit, memory)
            case Calls(calls):
                yield from map(self._call, calls)
            case ListChanges():
                yield self._changes()
            case Reload(source):
                yield self._reload(source)

    def _run(self, invoke: Invoke, script: str, limit: float, memory: Memory | None) -> Reply:
        if limit:
            invoke = partial(self._time_limit.run, limit, invoke)
        return self._runs.run(invoke, script, memory)

    def _ask(self, board: str, side: str) -> tuple[Any, None, dict[str, Any]]:
        return binding.awaited(self._move(board, side)), None, {}

    def _call(self, call: Call) -> Reply:
        loops.begin((call.function, call.board, call.args, call.set))
        if call.restore:
            self._as_loaded = self._as_loaded or Snapshot(self._roots())
            self._as_loaded.restore()
        memory = None if call.limit or call.restore else self._memory_of(list(call.set))
        return self._run(partial(self._invoke, call), call.script, call.limit, memory)

    def _invoke(self, call: Call) -> tuple[Any, Any, dict[str, Any]]:
        """The parent says how to build the arguments, and finds the move in what is reported."""
        namespace = self._namespace
        board = self._blank_boards.like_its_own(decode(call.board, {}))
        known = {"board": board, "game": self._load.game, "default": binding.DEFAULT}
        for name, value in call.set.items():
            stored = namespace.set(name, decode(value, known))
            if value == {"known": "board"}:
                known["board"] = stored
        function = namespace.function(call.function)
        bound = binding.with_arguments(function, decode(call.args, known), call.options)
        value = binding.awaited(bound())
        return value, known["board"], {name: namespace.get(name) for name in call.read}

    def _roots(self) -> list[Any]:
        return [*(file.module for file in self._importer.files), *self._namespace.roots()]

    @cached_property
    def _unrun_code(self) -> UnrunCode:
        return UnrunCode(self._importer.files, self._load.function or "")

    def _memory_of(self, given: list[str]) -> Memory:
        """It is made just before the first call that is no probe."""
        if self._memory is None:
            values = {name.rpartition(".")[2]: self._namespace.get(name) for name in given}
            self._memory = Memory(self._roots(), values)
            by_chance = self._importer.changed_by_chance & self._unrun_code.reached
            writes = self._unrun_code.writes(self._namespace.stale_views_of)
            writes += [Write(name, False) for name in by_chance]
            instance, dot, _method = (self._load.function or "").rpartition(".")
            self._memory.suspect(writes, owner=instance + dot)
            self._memory.unrun_imports = self._unrun_code.imports()
            if cached := self._memory.cached_functions:
                self._memory.caches.read_by_cached_functions = self._unrun_code.reached_from(cached)
            self._importer.on_imported = self._memory.watch_too
        return self._memory

    def _changes(self) -> Changes:
        if self._memory is None:
            return Changes()
        changes = self._memory.changes()
        names = changes.followed + changes.tables + changes.others
        return replace(changes, may_reset=self._unrun_code.may_reset(names))

    def _reload(self, source: str) -> Loaded:
        module = ModuleType(self._namespace.module.__name__)
        module.__file__ = path = str(self._namespace.module.__file__)
        sys.modules[module.__name__] = module
        self._importer.files.clear()
        watcher.loading = True
        try:
            with explaining_errors():
                load = partial(self._importer.run, module, path, source)
                self._time_limit.run(_RELOAD_SECONDS, load)
                self._adopt(module)
        except BadInput as error:
            return Loaded(error=str(error))
        finally:
            watcher.loading = False
        return Loaded()
