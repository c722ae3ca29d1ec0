"""Turns what the user named into an engine that can be started as often as the checks need."""

import os
import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ttt._errors import BadInput
from ttt._game import Game
from ttt._loading.child import Child, Launch
from ttt._loading.pool import Pool
from ttt._loading.runners import CommandRunner, NativeRunner, Runner
from ttt._loading.spec import Calling, Spec
from ttt._loading.subject import subject_of
from ttt._results import Note, Subject

BUILT_IN = {
    "minimax": ("ttt.engine", "move"),
    "any-best": ("ttt._players.simple", "any_best"),
    "first-free": ("ttt._players.simple", "first_free"),
    "random": ("ttt._players.simple", "any_free"),
    "newell-simon": ("ttt._players.newell_simon", "move"),
    "search": ("ttt._players.search", "move"),
}
MAX_SOURCE_MB = 20
_PYTHON_HOST = (sys.executable, "-P", "-m", "ttt._loading.python_host")
_JAVASCRIPT = (".js", ".mjs", ".cjs")
SOURCE_FILE = re.compile(r"(.+\.(?:pyw?|[cm]?js))(?::([\w$.]+))?", re.IGNORECASE | re.DOTALL)
_MODULE = re.compile(r"([^\W\d][\w.]*):([\w.]+)")


class Engine(NamedTuple):
    subject: Subject
    game: Game
    launch: Launch
    runner: Callable[[Child, Game], Runner]
    max_reruns: int
    sides: str = "XO"  # those that it can play
    ours: bool = False  # a built-in or a stored file: it has no state to hide
    guessed: bool = False  # called by a reading, so ttt cannot know how it resets between games
    notes: tuple[Note, ...] = ()

    def pool(self, seed: int, jobs: int = 1) -> Pool:
        """Fresh processes, with `seed` as Python's hash seed. Use it in a `with`."""
        runners = [self.runner(Child(self.launch, seed), self.game) for _ in range(jobs)]
        return Pool(runners, self.max_reruns)


def load(spec: Spec, game: Game | None = None, seed: int = 0) -> Engine:
    """With no game given, a stored file plays its own, and any other engine 3x3:3."""
    spec.check()
    target = "minimax" if spec.engine is None else spec.engine
    if isinstance(target, str) and spec.cmd is None and target not in BUILT_IN:
        if match := SOURCE_FILE.fullmatch(target):
            return _from_source(spec, game or Game(), seed, match[1], match[2], is_file=True)
        if not os.path.lexists(target) and (match := _MODULE.fullmatch(target)):
            return _from_source(spec, game or Game(), seed, match[1], match[2], is_file=False)
    if spec.calling != Calling():
        raise BadInput("Flags that say how to call an engine are for Python and JavaScript files.")
    if spec.cmd is not None:
        return _from_command(spec, spec.cmd, game or Game())
    if callable(target):
        return _from_callable(spec, target, game or Game())
    if not isinstance(target, str):
        raise BadInput(f"An engine is a function or a string, not {type(target).__name__}.")
    return (
        _built_in(spec, target, game or Game())
        if target in BUILT_IN
        else _stored(spec, target, game)
    )


def _request(spec: Spec, game: Game, **more: Any) -> dict[str, Any]:
    return {"game": game, "options": dict(spec.options), "max_reruns": spec.max_reruns, **more}


def _digest(path: Path) -> str:
    from ttt._files import digest

    return digest(path)


def _built_in(spec: Spec, name: str, game: Game) -> Engine:
    if name == "newell-simon" and game != Game():
        raise BadInput(f"newell-simon plays 3x3:3 only. For {game}, use search.")
    module, function = BUILT_IN[name]
    request = _request(spec, game, kind="built-in", module=module, function=function)
    launch = Launch(name, _PYTHON_HOST, spec.timeout, load=request)
    return Engine(
        subject_of(spec, name, name), game, launch, NativeRunner, spec.max_reruns, ours=True
    )


def _existing(text: str) -> Path:
    path = Path(text).expanduser()
    if not os.path.isfile(path):
        what = "is a folder" if os.path.isdir(path) else "does not exist"
        raise BadInput(
            f"{text} {what}. Give a .py, .js, strategy or learned file, package.module:NAME, "
            f"--cmd, or one of: {', '.join(BUILT_IN)}."
        )
    return path.absolute()


def _stored(spec: Spec, file: str, game: Game | None) -> Engine:
    path = _existing(file)
    if spec.options:
        raise BadInput(f"{file} takes no options. Leave out --option.")
    request = _request(spec, game or Game(), kind="stored", path=str(path))
    launch = Launch(file, _PYTHON_HOST, spec.timeout, load=request)
    child = Child(launch, 0)
    try:
        found = child.loaded()
    finally:
        child.stop(patience=1)
    own = Game(*found["game"])
    if game and game != own:
        raise BadInput(f"{file} is for {own}, not {game}. Leave out --game.")
    subject = subject_of(spec, file, _digest(path))
    return Engine(subject, own, launch, NativeRunner, spec.max_reruns, found["sides"], ours=True)


def _from_command(spec: Spec, text: str, game: Game) -> Engine:
    import shlex
    import shutil

    try:
        command = shlex.split(text)
    except ValueError as error:
        raise BadInput(f"--cmd cannot be read: {error}. Check its quotes.") from None
    if not command or spec.options:
        raise BadInput("--cmd takes a command with its own arguments, and no --option.")
    files = [
        Path(word)
        for word in (shutil.which(command[0]) or "", *command[1:])
        if os.path.isfile(word)
    ]
    # An interpreter from PATH may differ between machines; the engine's own files may not.
    own = [
        path for path in files if path not in files[:1] or os.sep in command[0] or not command[1:]
    ]
    unseen = "ttt cannot see inside a program, so its random draws, if any, are not enumerated."
    subject = subject_of(spec, text, [text, [_digest(path) for path in own]], assumptions=(unseen,))
    return Engine(
        subject, game, Launch(text, command, spec.timeout), CommandRunner, spec.max_reruns
    )


def _from_callable(spec: Spec, function: Callable[..., Any], game: Game) -> Engine:
    from ttt._loading.shipping import shipped

    name = (
        getattr(function, "__name__", type(function).__name__).strip("<>").replace("lambda", "move")
    )
    request = _request(spec, game, kind="callable", native=True, **shipped(function))
    launch = Launch(name, _PYTHON_HOST, spec.timeout, load=request)
    return Engine(subject_of(spec, name, name), game, launch, NativeRunner, spec.max_reruns)


def _node_host() -> tuple[str, ...]:
    import shutil

    if not (node := shutil.which("node")):
        raise BadInput("JavaScript needs node, which is not on PATH. Install Node.js 20 or later.")
    # Node's own parser is internal, and ES modules can be rewritten only through `vm`.
    flags = ("--expose-internals", "--experimental-vm-modules", "--no-warnings")
    return node, *flags, str(Path(__file__).with_name("node_host") / "main.cjs")


def _from_source(
    spec: Spec, game: Game, seed: int, file: str, name: str | None, is_file: bool
) -> Engine:
    from ttt._loading.conventions.caller import ReadingRunner
    from ttt._loading.source_file import understand

    where: Mapping[str, Any] = {"kind": "module", "module": file}
    folder, javascript = None, is_file and file.lower().endswith(_JAVASCRIPT)
    if is_file:
        path = _existing(file)
        if path.stat().st_size > MAX_SOURCE_MB * 2**20:
            raise BadInput(f"{file} is past the limit of {MAX_SOURCE_MB} MB. Is it the right file?")
        where, folder = {"kind": "file", "path": str(path)}, path.parent
    request = _request(spec, game, **where, function=name, native=False, describe=True)
    launch = Launch(
        file, _node_host() if javascript else _PYTHON_HOST, spec.timeout, folder, request
    )
    child = Child(launch, seed)
    try:
        found = understand(child, spec, game, file, name, javascript)
    except KeyboardInterrupt:
        child.stop()
        raise
    finally:
        child.stop(patience=1)
    reading, direct = found.reading, found.native and not javascript
    request |= {"function": reading.function, "native": direct, "describe": False}
    subject = subject_of(
        spec,
        f"{file}:{reading.function}",
        [found.digest, str(reading)],
        reading="" if found.native else str(reading),
        assumptions=found.assumptions,
    )

    def through_reading(child: Child, game: Game) -> Runner:
        return ReadingRunner(child, game, reading, spec.options)

    runner = NativeRunner if direct else through_reading
    launch = launch._replace(load=request)
    return Engine(
        subject, game, launch, runner, spec.max_reruns, guessed=not found.native, notes=found.notes
    )
