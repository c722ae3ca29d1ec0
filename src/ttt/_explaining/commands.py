"""The arguments of the command that shows a failure again."""

from ttt._formats.result.writing import draws_text
from ttt._model.game import Game
from ttt._model.results import Counterexample, Result


def replay_words(result: Result, side: str, found: Counterexample) -> list[str]:
    words = ["replay", *result.label.arguments]
    words += ["--side", side, "--moves", ",".join(map(str, found.moves))]
    if result.game != Game():
        words += ["--game", str(result.game)]
    if found.start.strip("."):
        words += ["--start", found.start]
    if rolls := draws_text(found.draws):
        words += ["--draws", rolls]
    if found.claim:
        words += ["--claim", found.claim]
    if found.seed:
        words += ["--seed", str(found.seed)]
    return words
