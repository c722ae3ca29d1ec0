"""What to tell someone whose engine ttt will not guess at."""

import re
from collections.abc import Mapping, Sequence

from ttt._guessing.clues import Clues
from ttt._guessing.prober import Trial
from ttt._guessing.reading import Reading
from ttt._model.text import one_line

_MAX_OFFERED = 4
_PYTHON = '''\
    def move(board: str, player: str) -> int:
        """board is like "X...O....", row by row; player is "X" or "O"."""
        state = ...  # build your own state from board and player
        choice = {name}(state)
        return ...  # choice, as a cell number from 0'''
_JAVASCRIPT = """\
    // board is like "X...O....", row by row; player is "X" or "O".
    function move(board, player) {{
      const state = null; // build your own state from board and player
      const choice = {name}(state);
      return choice; // as a cell number from 0
    }}"""


def _commands(file: str, readings: Sequence[Reading]) -> str:
    return "".join(f"\n  ttt verify {reading.flags(file)}" for reading in readings[:_MAX_OFFERED])


def ambiguous(file: str, readings: Sequence[Reading]) -> str:
    return (
        f"{file} can be read in {len(readings)} ways that play differently, so ttt will not pick "
        f"one. Run the one that you mean:{_commands(file, readings)}"
    )


def unconfirmed(
    file: str, clues: Clues, trials: Sequence[Trial], errors: Mapping[str, str], named: str | None
) -> str:
    likely = [each.name for each in clues.candidates() if each.sounds_like_a_move]
    likely = [named] if named else likely
    # A helper that lists the free cells also "moves legally", and must not be offered.
    legal = [
        trial
        for trial in sorted(trials, key=lambda trial: -trial.score)
        if trial.legal == 1
        and (trial.reading.function in likely or not likely)
        and not re.match("cells|.*:", trial.reading.answer if not likely else "")
    ]
    if legal:
        # One for each way of moving: the rest differ only in details that the engine ignores.
        offered = {
            (t.reading.function, t.reading.plays, t.reading.answer): t.reading for t in legal[::-1]
        }
        first = sorted(offered.values(), key=[trial.reading for trial in legal].index)
        return (
            f"{file} makes legal moves, but misses obvious wins and blocks however it is called, "
            "so ttt cannot confirm how to call it. Run the reading that is right:"
            f"{_commands(file, first)}"
        )
    name = next(iter(likely), "your_search")
    cause = f" ({name}: {one_line(errors[name])})" if name in errors else ""
    skeleton = _JAVASCRIPT if file.lower().endswith("js") else _PYTHON
    return (
        f"No move function was found in {file}: {named or 'nothing in it'} "
        f"{'never ' if named else ''}answers a plain board with a legal move{cause}. "
        f"Say how to call it, with {file}:NAME and the flags in ttt verify --help. "
        "If it is built on its own state class, add this native form and fill it in:\n\n"
        f"{skeleton.format(name=name)}"
    )
