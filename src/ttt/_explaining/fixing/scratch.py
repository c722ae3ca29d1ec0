"""Runs the search for a fix in a copy of the engine's folder, since edited code may misbehave."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import msgspec

from ttt._explaining.choices import Choice
from ttt._explaining.fixing.findings import FixSearch
from ttt._explaining.fixing.search import Job, search_for_fix
from ttt._explaining.fixing.source import Source
from ttt._explaining.functions import is_python
from ttt._loading.load import SOURCE_FILE
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.results import Result
from ttt._programs.consoles.scratch import Scratch
from ttt._programs.folders import files_in
from ttt._running.engine import RECORD_HASH_SEED, Engine
from ttt._running.python_host.source_text import source_of
from ttt._running.runners import HostedRunner
from ttt._verifying.run import verify
from ttt._verifying.settings import Settings
from ttt._verifying.watch import Progress


def search_in_a_copy(
    arguments: EngineArguments,
    settings: Settings,
    function: Engine,
    path: Path,
    choices: Sequence[Choice],
    own_blunders: Sequence[str],
    max_seconds: float,
    progress: Progress,
) -> FixSearch:
    source = Source(source_of(str(path)), is_python=is_python(path))
    with tempfile.TemporaryDirectory(prefix="ttt-", ignore_cleanup_errors=True) as parent:
        scratch = Scratch(path.parent, files_in(path.parent, path), Path(parent))
        copy = scratch.place_of(path)

        def verify_edited(text: str) -> Result | None:
            scratch.restore()
            copy.unlink()  # it may be read-only
            copy.write_text(text, "utf-8", newline="")
            try:
                return verify(_naming(copy, arguments), function.game, settings)
            except BadInput:
                return None
            finally:
                scratch.restore()

        with _moved_to(copy, function).pool(RECORD_HASH_SEED) as pool:
            (runner,) = pool.runners
            assert isinstance(runner, HostedRunner)
            sides = "".join(sorted({choice.side for choice in choices}))
            job = Job(
                path.name,
                source,
                runner,
                function.game,
                sides,
                choices,
                own_blunders,
                verify_edited,
            )
            return search_for_fix(job, max_seconds, progress)


def _naming(copy: Path, arguments: EngineArguments) -> EngineArguments:
    """The user's own flags, and the function that they named, if any."""
    named = SOURCE_FILE.fullmatch(str(arguments.engine))
    return arguments._replace(engine=f"{copy}:{named[2]}" if named and named[2] else str(copy))


def _moved_to(copy: Path, function: Engine) -> Engine:
    launch = function.launch
    assert launch.load
    request = msgspec.structs.replace(launch.load, path=str(copy))
    return function._replace(launch=launch._replace(cwd=copy.parent, load=request))
