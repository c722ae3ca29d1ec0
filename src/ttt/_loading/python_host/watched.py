"""Hosts somebody's engine, with its draws forced and its other sources of variation watched."""

import base64
import inspect
import json
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from time import perf_counter
from typing import Any

from ttt._errors import BadInput
from ttt._loading.python_host import draws, importing, origins, standins
from ttt._loading.python_host.draws import Control, Luck
from ttt._loading.python_host.floats import FloatDraw, Interval
from ttt._loading.python_host.importing import Loaded
from ttt._loading.python_host.namespace import Namespace
from ttt._loading.python_host.plain import PlainHost, line_for
from ttt._loading.python_host.sources import Sources
from ttt._loading.python_host.standins import Cut, Use
from ttt._loading.python_host.values import decode, encode
from ttt._loading.python_host.vigil import Vigil

_signature = cache(inspect.signature)


class _LoadDraws:
    """Unseeded draws at import differ in each process, unless they only fed a game loop."""

    def __init__(self) -> None:
        self.source: str | None = None
        self.changed: set[str] = set()  # by a loop that drew before it was cut
        self._namespace: dict[str, Any] = {}
        self._pending: tuple[str, dict[str, str]] | None = None

    def _snapshot(self) -> dict[str, str]:
        return {
            name: json.dumps(encode(value))
            for name, value in self._namespace.copy().items()
            if name != "__builtins__"
        }

    def before_statement(self, namespace: dict[str, Any]) -> None:
        self.after_statement(True)
        self._namespace = namespace

    def drew(self, source: str) -> None:
        self._pending = self._pending or (source, self._snapshot())

    def after_statement(self, finished: bool) -> None:
        if self._pending and finished:
            self.source = self._pending[0]
        elif self._pending:
            before = self._pending[1]
            self.changed |= {k for k, now in self._snapshot().items() if before.get(k) != now}
        self._pending = None


class WatchedHost(PlainHost):
    def _load(self, request: dict[str, Any]) -> Callable[[str, str], Any]:
        self._cap, self._from_file = request["max_reruns"], request["kind"] != "callable"
        self._load_draws, self._sources = _LoadDraws(), Sources(self._unenumerated)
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
        return self._bound(entry, request["options"]) if request["native"] else entry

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

    def _bound(self, function: Any, options: dict[str, Any]) -> Callable[[str, str], Any]:
        try:
            signature = inspect.signature(function)
        except (TypeError, ValueError):  # written in C
            return partial(function, **options)
        names = list(signature.parameters)
        given = options | ({"game": self.game} if "game" in names else {})
        by_name = "game" in names[:2]
        try:
            signature.bind(**given, board="", player="") if by_name else signature.bind(
                "", "", **given
            )
        except TypeError as error:
            raise BadInput(
                f"it cannot be called as move(board, player): {error}. Check its parameters and "
                "the options; give an engine of another form by its file's name."
            ) from None
        if by_name:
            return lambda board, player: function(board=board, player=player, **given)
        return partial(function, **given)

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
            self._vigils[key] = Vigil(entry, names[: len(exposed)], names, self._from_file)
        self._vigil, loading = self._vigils[key], self._load_draws
        kept = loading.changed & self._vigil.reach.globals_read - set(names)
        source = loading.source or ("random" if kept else None)
        self._load_gap = source and f"draws made at import ({source})"

    def _run(self, script: str, function: Callable[..., Any], *args: Any) -> dict[str, Any]:
        luck = Control.luck = Luck(script, self._cap)
        Use.reset()
        reply: dict[str, Any]
        try:
            value = function(*args)
            reply = {"value": encode(float(value) if type(value) is FloatDraw else value)}
        except BaseException as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            reply = {"error": origins.own_traceback(error)}
            if isinstance(error, Cut):
                reply["timed_out"] = True
            if isinstance(error, Cut | MemoryError):
                reply["doubt"] = "The engine ran out of memory, or waited for a window or a person."
        self._sources.check_numpy()
        Control.luck = None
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
            return {"doubt": doubt, "consulted": "yes"}
        if self._vigil.unsettled:
            name = self._vigil.unsettled[0]
            return {
                "doubt": f"The engine uses {name}, which is set by code that ttt skips. "
                f"Give it a value with --set {name}=VALUE."
            }
        return {"fault_doubt": f"The engine used ttt's stand-in for {Use.touched}. {advice}"}

    def call(self, calls: list[dict[str, Any]]) -> Iterator[str]:
        """Call functions of any form. The parent builds their arguments and reads the results."""
        for call in calls:
            if call.get("restore"):
                self._namespace.restore()
            function = self._namespace.function(call["function"])
            self._watch(function, call["read"], list(call["set"]))
            known = {"board": decode(call["board"], {}), "game": self.game, "default": _DEFAULT}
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
        args, named = decode(call["args"], known), dict(call["options"])
        parameters = [
            p
            for p in _signature(function).parameters.values()
            if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
        ]
        for index, parameter in enumerate(parameters[: len(args)]):
            if args[index] is _DEFAULT or parameter.kind is parameter.KEYWORD_ONLY:
                rest = zip(parameters[index:], args[index:], strict=False)
                named |= {each.name: value for each, value in rest if value is not _DEFAULT}
                del args[index:]
                break
        signal.setitimer(signal.ITIMER_PROF, call.get("limit", 0), 0.05)
        try:
            return function(*args, **named)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    def counters(self) -> Iterator[str]:
        yield json.dumps(self._vigil.counters())


_DEFAULT = object()


def _cut(*_: Any) -> None:
    raise Cut
