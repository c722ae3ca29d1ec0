"""Hosts somebody's engine, with its draws forced and its other sources of variation watched."""

import base64
import json
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from ttt._running.python_host import binding, draws, importing, origins, standins
from ttt._running.python_host.draws import Control, Luck
from ttt._running.python_host.floats import Interval
from ttt._running.python_host.importing import Loaded
from ttt._running.python_host.load_draws import LoadDraws
from ttt._running.python_host.namespace import Namespace
from ttt._running.python_host.plain import PlainHost, line_for
from ttt._running.python_host.sources import Sources
from ttt._running.python_host.standins import Cut, Use
from ttt._running.python_host.values import decode, encode
from ttt._running.python_host.vigil import Vigil


class WatchedHost(PlainHost):
    def _load(self, request: dict[str, Any]) -> Callable[[str, str], Any]:
        self._cap = request["max_reruns"]
        self._owner = "".join((request.get("function") or "").rpartition(".")[:2])  # as in "Bot."
        self._load_draws, self._sources = LoadDraws(), Sources(self._unenumerated)
        self._vigils: dict[Any, Vigil] = {}
        self._install()
        with importing.explaining_errors():
            entry = self._import(request)
            self._sources.check_numpy()
        self._load_draws.after_statement(True)
        Use.loading = self._sources.loading = False
        if entry is None:
            return lambda board, player: None
        self._watch(entry, (), ())
        return binding.native(entry, request["options"], self.game) if request["native"] else entry

    def _install(self) -> None:
        draws.install()
        standins.install()
        self._sources.install()
        Control.on_draw = self._drew
        Interval.on_stale_use = partial(self._unenumerated, "a draw kept from an earlier call")
        Loaded.before_statement = self._load_draws.before_statement
        Loaded.after_statement = self._load_draws.after_statement
        signal.signal(signal.SIGPROF, _cut)

    def _import(self, request: dict[str, Any]) -> Any:
        if request["kind"] == "callable":
            sys.path[:], sys.dont_write_bytecode = request["sys_path"], True
            return pickle.loads(base64.b64decode(request["pickle"]))
        if request["kind"] == "file":
            module = importing.import_file(Path(request["path"]))
        else:
            module = importing.import_named(request["module"])
        self._namespace, name = Namespace(module), request["function"]
        if request["describe"]:
            self.description = self._namespace.describe(name)
        return self._namespace.function(name) if name else None

    def _drew(self, seeded: bool) -> None:
        if Control.luck is None and Use.loading and not seeded and origins.own_caller():
            self._load_draws.drew("random")

    def _unenumerated(self, source: str) -> None:
        if Control.luck:
            Control.luck.gap = source
        elif Use.loading:
            self._load_draws.drew(source)

    def _watch(self, entry: Any, exposed: Sequence[str], given: Sequence[str]) -> None:
        names = tuple(name.rpartition(".")[2] for name in (*exposed, "", *given))
        key = getattr(entry, "__func__", id(entry)), names
        if key not in self._vigils:
            self._vigils[key] = Vigil(entry, names[: len(exposed)], names)
        self._vigil, loading = self._vigils[key], self._load_draws
        kept = loading.changed & self._vigil.reach.globals_read - set(names)
        source = loading.source or ("random" if kept else None)
        self._load_gap = source and f"draws made at import ({source})"

    def _run(self, script: str, function: Callable[..., Any], *args: Any) -> dict[str, Any]:
        luck = Control.luck = Luck(script, self._cap)
        if Use.touches or Use.consulted:
            Use.reset()
        self._vigil.state.enter()
        reply: dict[str, Any]
        try:
            value = function(*args)
            reply = {"value": value if type(value) is int and 0 <= value < 256 else encode(value)}
        except BaseException as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            reply = {"error": origins.own_traceback(error)}
            if isinstance(error, Cut):
                reply["timed_out"] = True
            if isinstance(error, Cut | MemoryError):
                reply["doubt"] = "The engine ran out of memory, or waited for a window or a person."
        self._sources.check_numpy()
        Control.luck = None
        self._vigil.state.observe()
        luck.gap = luck.gap or self._load_gap or self._vigil.steering(self._sources.readings)
        if luck.drawn or luck.widths or luck.gap:
            reply |= luck.report()
        return (
            reply | self._doubts()
            if Use.touched or Use.consulted or self._vigil.unsettled
            else reply
        )

    def _doubts(self) -> dict[str, str]:
        advice = "Move the choice of a cell into a function that needs only the board."
        if Use.consulted:
            doubt = f"The engine read from ttt's stand-in for {Use.consulted}. {advice}"
            return {"doubt": doubt, "no_proof": "yes"}
        if self._vigil.unsettled:
            name = self._vigil.unsettled[0]
            return {
                "unsettled": name if name in self._vigil.reach.globals_read else self._owner + name
            }
        return {"fault_doubt": f"The engine used ttt's stand-in for {Use.touched}. {advice}"}

    def call(self, calls: list[dict[str, Any]]) -> Iterator[str]:
        """Call functions of any form. The parent builds their arguments and reads the results."""
        for call in calls:
            if call.get("restore"):
                self._namespace.restore()
            function = self._namespace.function(call["function"])
            self._watch(function, call["read"], list(call["set"]))
            known = {
                "board": decode(call["board"], {}),
                "game": self.game,
                "default": binding.DEFAULT,
            }
            began = perf_counter()
            reply = self._run(call["script"], self._call, function, call, known)
            reply["board"] = encode(known["board"])
            reply["read"] = {name: encode(self._namespace.get(name)) for name in call["read"]}
            yield line_for(reply, perf_counter() - began)

    def _call(self, function: Any, call: dict[str, Any], known: dict[str, Any]) -> Any:
        for name, value in call["set"].items():
            stored = self._namespace.set(name, decode(value, known))
            if value == {"known": "board"}:
                known["board"] = stored
        bound = binding.with_arguments(function, decode(call["args"], known), call["options"])
        signal.setitimer(signal.ITIMER_PROF, call.get("limit", 0), 0.05)
        try:
            return bound()
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    def recall(self, state: int) -> Iterator[str]:
        yield json.dumps(self._vigil.state.recall(state))

    def counters(self) -> Iterator[str]:
        yield json.dumps(self._vigil.counters())


def _cut(*_: Any) -> None:
    raise Cut
