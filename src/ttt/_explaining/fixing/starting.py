"""Starts the search for a fix. An edit is made only in the engine's workspace."""

from collections.abc import Sequence
from pathlib import Path

from ttt._explaining.choices import Choice
from ttt._explaining.fixing.findings import FixSearch
from ttt._explaining.fixing.search import Job, search_for_fix
from ttt._explaining.fixing.source import Source
from ttt._explaining.functions import is_python, text_of
from ttt._formats.notebook import is_notebook
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.results import Result
from ttt._model.settings import Settings
from ttt._model.subject import RECORD_SEED
from ttt._processes.watch import Progress
from ttt._run import verify
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.runners import HostedRunner


def start_search(
    arguments: EngineArguments,
    settings: Settings,
    subject: str,
    function: Engine,
    path: Path,
    choices: Sequence[Choice],
    own_blunders: Sequence[str],
    max_seconds: float,
    progress: Progress,
) -> FixSearch:
    """`subject` is the name of what was refuted. An edit counts only if that same one is proved."""
    source = Source(text_of(path), is_python=is_python(path))

    def verify_edited(text: str) -> Result | None:
        try:
            result = verify(arguments._replace(edits=((path, text),)), function.game, settings)
        except BadInput:
            return None
        return result if result.engine == subject else None

    with function.pool(RECORD_SEED) as pool:
        (runner,) = pool.runners
        assert isinstance(runner, HostedRunner)
        sides = "".join(sorted({choice.side for choice in choices}))
        name = path.with_suffix(".py").name if is_notebook(path) else path.name
        job = Job(name, source, runner, function.game, sides, choices, own_blunders, verify_edited)
        return search_for_fix(job, max_seconds, progress)
