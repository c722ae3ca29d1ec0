"""Hosts somebody's function: it loads the file, and calls the function or its adapter."""

import pickle
import sys
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from types import ModuleType

from ttt._model.errors import BadInput
from ttt._subjects.runtimes.protocol import Ask, Load, Loaded, Message, Reload, Request
from ttt._subjects.runtimes.python.chance import installing
from ttt._subjects.runtimes.python.chance.origins import ADAPTER
from ttt._subjects.runtimes.python.chance.rolls import Rolls
from ttt._subjects.runtimes.python.chance.snapshot import Snapshot
from ttt._subjects.runtimes.python.chance.watcher import watcher
from ttt._subjects.runtimes.python.function_host import binding, standins
from ttt._subjects.runtimes.python.function_host.importing import Importer
from ttt._subjects.runtimes.python.function_host.load_errors import explaining_errors
from ttt._subjects.runtimes.python.function_host.namespace import Namespace, assign
from ttt._subjects.runtimes.python.function_host.plain import Move, PlainHost
from ttt._subjects.runtimes.python.function_host.running import run_once
from ttt._subjects.runtimes.python.function_host.time_limit import Stopped, TimeLimit
from ttt._subjects.workspace.inside import entering

_RELOAD_SECONDS = 5


class Host(PlainHost):
    def __init__(self, load: Load) -> None:
        self._load = load
        self._importer = Importer()
        self._time_limit = TimeLimit()
        self._last_run: tuple[tuple[str, str], Rolls] | None = None
        self._probe = lru_cache(maxsize=16)(self._adapt)
        entering.enter()
        installing.install()
        standins.install()
        with self._importer.loading(), explaining_errors():
            self._adopt(self._import(), load.adapter)
            self.loaded = self._describe() if load.describe else Loaded()

    def _import(self) -> ModuleType:
        load = self._load
        if load.kind == "file":
            return self._importer.import_file(Path(entering.place_of(load.path)))
        if load.kind == "module":
            return self._importer.import_named(load.module)
        sys.path[:] = load.sys_path
        sys.dont_write_bytecode = True
        module = ModuleType("sent")
        vars(module)[str(load.function)] = pickle.loads(load.pickle)
        return module

    def _adopt(self, module: ModuleType, adapter: str) -> None:
        load = self._load
        self._namespace = Namespace(module)
        self._as_loaded: Snapshot | None = None
        if adapter:
            self._move = self._adapt(adapter)
        elif load.function and not load.describe:
            function = self._namespace.function(load.function)
            self._move = binding.native(function, load.options, load.game)

    def _describe(self) -> Loaded:
        files = self._importer.files
        skipped = sorted(files[0].skipped_lines) if files else []
        return self._namespace.describe(self._load.function, [f.source for f in files], skipped)

    def _adapt(self, source: str) -> Move:
        namespace = self._namespace
        names = {
            "engine": namespace.module,
            "game": self._load.game,
            "assign": assign,
            "built": namespace.instance,
            "stand_in": standins.StandIn("a window"),
            "Stopped": Stopped,
        }
        exec(compile(source, ADAPTER, "exec"), names)
        if not callable(move := names.get("move")):
            raise BadInput("its adapter has no function move. Put that back.")
        return move

    def replies_to(self, request: Request) -> Iterator[Message]:
        if isinstance(request, Reload):
            yield self._reload(request)
        else:
            yield from self._answer(request)

    def _answer(self, ask: Ask) -> Iterator[Message]:
        if ask.restore:
            modules = [file.module for file in self._importer.files]
            self._as_loaded = self._as_loaded or Snapshot([*modules, *self._namespace.roots()])
            self._as_loaded.restore()
        move = self._probe(ask.probe) if ask.probe else self._move
        for board, script in zip(ask.boards, ask.scripts, strict=True):
            call = partial(binding.finished, move, board, ask.side)
            if ask.limit:
                call = partial(self._time_limit.run, ask.limit, call)
            yield run_once(call, self._begin(board, ask.side, script), self._importer)

    def _begin(self, board: str, side: str, script: str) -> Rolls:
        """The runs of one tree of rolls share the states that their loops have reached."""
        rolls, last = watcher.begin(script, self._load.max_reruns), self._last_run
        if last and last[0] == (board, side) and script != "e":
            rolls.loop_states = last[1].loop_states
        self._last_run = (board, side), rolls
        return rolls

    def _reload(self, edit: Reload) -> Loaded:
        path = edit.path or self._load.path
        again = partial(self._importer.import_again, self._namespace.module, path, edit.source)
        try:
            with self._importer.loading(), explaining_errors():
                module = self._time_limit.run(_RELOAD_SECONDS, again)
                self._adopt(module, edit.adapter or self._load.adapter)
        except BadInput as error:
            return Loaded(error=str(error))
        return Loaded()
