"""The whole of `ttt learn`: train, measure, teach, save, and verify what was saved."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ttt._formats import learned
from ttt._formats.files import claim_file, read_text, write_file
from ttt._learning.examiner import Examiner, exact_odds
from ttt._learning.teacher import Lessons, teach
from ttt._learning.training import Training, check_size
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Odds, Result
from ttt._model.settings import Settings
from ttt._players.learner.player import Learner
from ttt._run import verify
from ttt._subjects.functions.loading.built_in import BUILT_IN
from ttt._subjects.functions.loading.load import SOURCE_FILE


class Course(NamedTuple):
    """All odds are against a random opponent. Mappings are by side, except the curve."""

    games: int
    seed: int
    curve: Mapping[int, Odds]  # as O, by the number of training games
    random_play: Mapping[str, Odds]
    trained: Mapping[str, Odds]
    final: Mapping[str, Odds]
    first_losses: Mapping[str, tuple[int, ...]]  # what the teaching began with
    lessons: Mapping[str, Lessons]  # empty without teaching
    result: Result  # the verifier's, on the saved file


def checkpoints(games: int) -> list[int]:
    """0, 10, 30, 100, 300 and so on, then `games`."""
    steps = (first * 10**power for power in range(1, len(str(games))) for first in (1, 3))
    return sorted({0, games, *(step for step in steps if step < games)})


def run_course(
    out: Path,
    game: Game,
    games: int,
    seed: int,
    max_rounds: int | None,
    progress: Callable[[str], None] = lambda _: None,
) -> Course:
    """With `max_rounds` of None there is no teaching."""
    check_size(game, games)
    engine = _as_engine(out)
    claim_file(out, learned.is_learned_file)
    training, curve = Training(game, seed), {}
    learner = Learner(game, training.patterns)
    random_x = exact_odds(learner, "X")  # with no patterns it is random play
    for checkpoint in checkpoints(games):
        progress(f"training, {training.played:,} of {games:,} games")
        training.play_until(checkpoint)
        learner = Learner(game, training.patterns)
        curve[checkpoint] = exact_odds(learner, "O")
    random_play = {"X": random_x, "O": curve[0]}
    final = trained = {"X": exact_odds(learner, "X"), "O": curve[games]}
    first_losses, lessons = {}, {}
    if max_rounds is not None:
        first_losses = {
            side: line for side in "XO" if (line := Examiner(learner, side).losing_line())
        }
        lessons = {side: teach(learner, side, max_rounds, progress) for side in "XO"}
        final = {side: exact_odds(learner, side) for side in "XO"}
    with _restored_if_interrupted(out):
        learned.write_learned(out, learner.as_learned(games, seed))
        result = verify(EngineArguments(engine), game, Settings(), progress)
    return Course(games, seed, curve, random_play, trained, final, first_losses, lessons, result)


@contextmanager
def _restored_if_interrupted(path: Path) -> Iterator[None]:
    """The new file is verified where it is saved, so the earlier one is held until that ends."""
    earlier = read_text(path, learned.MAX_MB) if path.exists() else None
    try:
        yield
    except KeyboardInterrupt:
        if earlier is not None:
            write_file(path, earlier, learned.is_learned_file)
        raise


def _as_engine(path: Path) -> str:
    """The ENGINE string that names this file, and not a built-in, a flag, a home or source code."""
    name = str(path)
    if SOURCE_FILE.fullmatch(name):
        raise BadInput(f"{name} would be read as source code. Give --out a name such as a.json.")
    return str(path.absolute()) if name in BUILT_IN or name.startswith(("-", "~")) else name
