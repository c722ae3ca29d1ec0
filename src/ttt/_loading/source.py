"""Loads a function from a Python or JavaScript file, or from a Python module."""

from collections.abc import Mapping
from typing import Any

from ttt._guessing.caller import ReadingRunner
from ttt._guessing.source_file import understand
from ttt._loading.labels import label_of
from ttt._loading.paths import existing_file
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._running.child import Child, Launch
from ttt._running.engine import Engine
from ttt._running.hosts import PYTHON_HOST, load_request
from ttt._running.javascript.launching import node_host
from ttt._running.runners import NativeRunner, Runner

MAX_SOURCE_MB = 20
_JAVASCRIPT = (".js", ".mjs", ".cjs")


def from_source(
    arguments: EngineArguments, game: Game, seed: int, file: str, name: str | None, is_file: bool
) -> Engine:
    where: Mapping[str, Any] = {"kind": "module", "module": file}
    folder, javascript = None, is_file and file.lower().endswith(_JAVASCRIPT)
    if is_file:
        path = existing_file(file)
        if path.stat().st_size > MAX_SOURCE_MB * 2**20:
            raise BadInput(f"{file} is past the limit of {MAX_SOURCE_MB} MB. Is it the right file?")
        where, folder = {"kind": "file", "path": str(path)}, path.parent
    request = load_request(arguments, game, **where, function=name, native=False, describe=True)
    launch = Launch(
        file, node_host() if javascript else PYTHON_HOST, arguments.timeout, folder, request
    )
    child = Child(launch, seed)
    try:
        found = understand(child, arguments, game, file, name, javascript)
    except KeyboardInterrupt:
        child.stop()
        raise
    finally:
        child.stop(patience=1)
    reading, direct = found.reading, found.native and not javascript
    request |= {"function": reading.function, "native": direct, "describe": False}
    label = label_of(
        arguments,
        f"{file}:{reading.function}",
        [found.digest, str(reading)],
        reading="" if found.native else str(reading),
        assumptions=found.assumptions,
        source_digest=found.digest,
    )

    def through_reading(child: Child, game: Game) -> Runner:
        return ReadingRunner(child, game, reading, arguments.options)

    runner = NativeRunner if direct else through_reading
    launch = launch._replace(load=request)
    return Engine(
        label,
        game,
        launch,
        runner,
        arguments.max_reruns,
        guessed=not found.native,
        notes=found.notes,
    )
