"""Loads a function from a Python or JavaScript file, a Python module, or a saved adapter."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from ttt._formats.adapter import parse_adapter
from ttt._formats.notebook import place_in
from ttt._model.arguments import Calling, EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Adapter
from ttt._subjects.archives import in_users_terms
from ttt._subjects.finding import kind_of, source_of
from ttt._subjects.functions.calls import Call, given_by
from ttt._subjects.functions.child import Child, Launch
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.guessing.guess import guess
from ttt._subjects.functions.guessing.outline import Outline
from ttt._subjects.functions.guessing.prober import Prober
from ttt._subjects.functions.guessing.winner import wrong_winners
from ttt._subjects.functions.hosts import PYTHON_HOST, load_request
from ttt._subjects.functions.loading.built_in import existing_file
from ttt._subjects.functions.runners import Excuses
from ttt._subjects.labels import label_of
from ttt._subjects.runtimes.javascript.launching import node_host
from ttt._subjects.surroundings import workspaces_for
from ttt._subjects.workspace.workspaces import Workspaces

_PROBING_SEED = 0  # so that `--seed` cannot change which call is chosen


def from_source(
    arguments: EngineArguments, game: Game, file: str, name: str | None, is_file: bool
) -> Engine:
    given, adapter = given_by(arguments.calling), None
    if is_file:
        path = existing_file(file)
        adapter = parse_adapter(_text_of(file, path), path)
        if adapter:
            _refuse_flags_for_an_adapter(arguments, name)
            path = Path(adapter.file)
        request = load_request(arguments, game, kind="file", path=str(path))
        host = node_host(path) if kind_of(path) == "node" else PYTHON_HOST
        workspaces = workspaces_for(path, path.parent, arguments)
    else:
        request = load_request(arguments, game, kind="module", module=file)
        host, workspaces = PYTHON_HOST, Workspaces(Path.cwd(), "python")
    launch = Launch(file, host, arguments.timeout, workspaces, request)
    described = replace(request, function=None if adapter else name, describe=True)
    with _child_for_probes(launch._replace(load=described)) as child:
        outline = Outline(child.loaded(), is_javascript=host != PYTHON_HOST)
        builder = _EngineBuilder(arguments, launch, Prober(child, outline, arguments, given, game))
        return builder.engine("move", adapter.source) if adapter else builder.guessed(name)


def _refuse_flags_for_an_adapter(arguments: EngineArguments, name: str | None) -> None:
    if arguments.calling != Calling() or arguments.options or name not in (None, "move"):
        raise BadInput("An adapter takes no :NAME, --option or calling flags. Edit it instead.")


class _EngineBuilder:
    def __init__(self, arguments: EngineArguments, launch: Launch, prober: Prober) -> None:
        assert launch.load
        self._arguments, self._launch, self._request = arguments, launch, launch.load
        self._prober, self._loaded = prober, prober.outline.loaded

    def guessed(self, name: str | None) -> Engine:
        found = guess(self._prober, self._launch.name, name)
        engine = self._called_as(found.call, found.is_native)
        callers = ", ".join(found.unchecked_callers)
        only = f"Only {found.call.function} is checked, not {callers}, which ttt could not call."
        assumptions = (*engine.label.assumptions, *([only] if callers else []))
        return engine._replace(
            label=engine.label._replace(assumptions=assumptions),
            notes=tuple(wrong_winners(self._prober, found.call)),
            guessed=not found.is_settled,
            rivals=[self._called_as(call) for call in found.rivals],
            lookalikes=[self._called_as(call) for call in found.lookalikes],
        )

    def _called_as(self, call: Call, is_native: bool = False) -> Engine:
        adapter = "" if is_native else self._prober.adapter(call)
        engine = self.engine(call.function, adapter, None if is_native else call)
        only_mark = "" if call.plays == "both" else call.plays
        return engine._replace(
            excuses=engine.excuses._replace(only_mark=only_mark),
            command=call.command(self._launch.name),
        )

    def engine(self, function: str, adapter: str, call: Call | None = None) -> Engine:
        source = "\n".join(self._loaded.sources).replace("\r", "")
        digest = sha256(source.encode(errors="replace")).hexdigest()
        skipped, path = self._loaded.skipped_lines, self._request.path
        is_unpacked = in_users_terms(str(path)) != path  # so that path is soon gone
        label = label_of(
            self._arguments,
            f"{self._launch.name}:{function}",
            [digest, function, adapter],
            reading=str(call or ""),
            call=call.arguments_shown if call else "(board, player)",
            adapter=Adapter(adapter, path) if call and path and not is_unpacked else None,
            assumptions=(_not_run(skipped, source),) if skipped else (),
            source_digest=digest,
        )
        request = replace(self._request, function=function, adapter=adapter)
        launch, excuses = self._launch._replace(load=request), Excuses(skipped_lines=skipped)
        return Engine(label, self._prober.game, launch, self._arguments.max_reruns, excuses=excuses)


def _text_of(file: str, path: Path) -> str:
    text = source_of(path)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadInput(
            f"{file} has a NUL byte on line {line}, so it is not plain text. "
            "If it is your source, save it again as UTF-8."
        )
    return text


@contextmanager
def _child_for_probes(launch: Launch) -> Iterator[Child]:
    """It is thrown away afterwards, so probing leaves no trace in what is judged."""
    child = Child(launch, _PROBING_SEED)
    try:
        yield child
    except KeyboardInterrupt:
        child.close()
        raise
    finally:
        child.close(patience=1)


def _not_run(lines: list[int], source: str) -> str:
    places = [place_in(source, line).removeprefix("line ") for line in lines[:10]]
    where = ", ".join(places) + ("..." if len(lines) > 10 else "")
    where = where if where.startswith("cell") else f"line {where}"
    return f"The function is as its file leaves it without a person or a window ({where})."
