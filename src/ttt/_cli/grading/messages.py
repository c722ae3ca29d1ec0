"""What ttt and its workers send each other. Both ends are ttt's own code, so they use pickle."""

import pickle
from pathlib import Path
from typing import IO, NamedTuple

from ttt._formats.rubric import Rubric
from ttt._model.arguments import EngineArguments
from ttt._model.game import Game
from ttt._model.results import Counterexample
from ttt._model.settings import Settings
from ttt._report.scores import Graded


class Task(NamedTuple):
    number: int  # of its row, from 1
    name: str
    is_folder: bool  # then the result goes by that name, whatever program is found in it
    arguments: EngineArguments
    game: Game | None
    settings: Settings
    put_aside_in: Path | None  # where its files go, if they are wanted
    rubric: Rubric = ()
    inputs: str = ""  # a digest of all that its result depends on, if that may be reused


class Failed(NamedTuple):
    """A bad line was confirmed. The task goes on."""

    side: str
    found: Counterexample


News = Failed | Graded


def send(pipe: IO[bytes], message: Task | News) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
