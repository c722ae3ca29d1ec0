"""Loads a function from a Python or JavaScript file, or from a Python module."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from ttt._formats.files import decode, explaining_os_errors
from ttt._guessing.constructors import constructions
from ttt._guessing.guess import Guess, guess
from ttt._guessing.outline import Outline, sounds_like_a_move
from ttt._guessing.prober import Prober
from ttt._guessing.reading import given_by
from ttt._guessing.runner import ReadingRunner
from ttt._guessing.winner import wrong_winners
from ttt._loading.labels import label_of
from ttt._loading.paths import existing_file
from ttt._loading.surroundings import workspaces_for
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._running.child import Child, Launch
from ttt._running.engine import Engine
from ttt._running.hosts import PYTHON_HOST, load_request
from ttt._running.javascript.launching import node_host
from ttt._running.protocol import Load, Loaded
from ttt._running.runners import NativeRunner
from ttt._running.workspace.workspaces import Workspaces

MAX_SOURCE_MB = 20
_JAVASCRIPT = (".js", ".mjs", ".cjs")
_PROBING_SEED = 0  # so that `--seed` cannot change which reading is chosen


def from_source(
    arguments: EngineArguments, game: Game, seed: int, file: str, name: str | None, is_file: bool
) -> Engine:
    given = given_by(arguments.calling)
    is_javascript = is_file and file.lower().endswith(_JAVASCRIPT)
    if is_file:
        path = _source_file(file)
        request = load_request(arguments, game, kind="file", path=str(path))
        host = node_host(path) if is_javascript else PYTHON_HOST
        workspaces = workspaces_for(path, path.parent, arguments)
    else:
        request = load_request(arguments, game, kind="module", module=file)
        host, workspaces = PYTHON_HOST, Workspaces(Path.cwd(), "python")
    launch = Launch(file, host, arguments.timeout, workspaces)

    with _child_for_probes(launch) as child:
        # A method may be there only once its class is built, which takes a first look at the file.
        first_name = None if name and "." in name else name
        outline = Outline(_describe(child, request, first_name), is_javascript)
        built = constructions(outline, given)
        constructors = {n: (b.args, b.keywords) for n, b in built.items() if b.args or b.keywords}
        if constructors or name != first_name:
            request = replace(request, constructors=constructors)
            outline = Outline(_describe(child, request, name), is_javascript)
        prober = Prober(child, outline, arguments, given, game)
        found = guess(prober, file, name, built)
        notes = tuple(wrong_winners(prober, found.reading))

    reading = found.reading
    # JavaScript has no keywords, so only its reading knows where other arguments go.
    is_direct = found.is_native and (not is_javascript or reading.args == ("board", "me"))
    request = replace(request, function=reading.function, native=is_direct)
    source = "\n".join(outline.loaded.sources).replace("\r", "")
    digest = sha256(source.encode(errors="replace")).hexdigest()
    label = label_of(
        arguments,
        f"{file}:{reading.function}",
        [digest, str(reading)],
        reading="" if found.is_native else str(reading),
        assumptions=tuple(_assumptions(found, outline, is_named=bool(name))),
        source_digest=digest,
    )
    runner = partial(
        ReadingRunner,
        reading=reading,
        options=arguments.options,
        lookalikes=found.lookalikes,
        shares_its_board=prober.clues(reading.function).shares_its_board(reading),
    )
    return Engine(
        label,
        game,
        launch._replace(load=request),
        NativeRunner if is_direct else runner,
        arguments.max_reruns,
        guessed=not found.is_native,
        notes=notes,
        obstacles=tuple(found.differences),
        reading=reading,
    )


def _source_file(file: str) -> Path:
    path = existing_file(file)
    if path.stat().st_size > MAX_SOURCE_MB * 2**20:
        raise BadInput(f"{file} is past the limit of {MAX_SOURCE_MB} MB. Is it the right file?")
    with explaining_os_errors("read", path):
        text = decode(path.read_bytes())
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadInput(
            f"{file} has a NUL byte on line {line}, so it is not plain text. "
            "If it is your source, save it again as UTF-8."
        )
    return path


@contextmanager
def _child_for_probes(launch: Launch) -> Iterator[Child]:
    """It is thrown away afterwards, so probing leaves no trace in what is judged."""
    child = Child(launch, _PROBING_SEED)
    try:
        yield child
    except KeyboardInterrupt:
        child.stop()
        raise
    finally:
        child.stop(patience=1)


def _describe(child: Child, request: Load, name: str | None) -> Loaded:
    child.stop(patience=1)
    child.launch = child.launch._replace(load=replace(request, function=name, describe=True))
    return child.loaded()


def _assumptions(found: Guess, outline: Outline, is_named: bool) -> Iterator[str]:
    function = found.reading.function
    if not found.is_native:
        yield f"The engine is meant to be called as {found.reading}."
    callers = [
        name
        for name in outline.candidates
        if sounds_like_a_move(name) and outline.wraps(name, function) and not outline.prompts(name)
    ]
    if callers and not is_named:
        yield f"Only {function} is checked, not {', '.join(callers)}, which ttt did not call."
