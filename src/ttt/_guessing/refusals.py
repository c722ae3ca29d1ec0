"""What to tell someone whose engine ttt will not guess at."""

from collections.abc import Iterable, Sequence

from ttt._guessing.outline import sounds_like_a_move
from ttt._guessing.prober import Prober
from ttt._guessing.reading import Reading
from ttt._guessing.trial import Trial
from ttt._model.errors import BadInput
from ttt._model.obstacle_kinds import Obstacle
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


def _with_commands(words: str, file: str, readings: Sequence[Reading]) -> BadInput:
    commands = [reading.command(file) for reading in readings[:_MAX_OFFERED]]
    return BadInput("\n  ".join([words, *commands]))


def ambiguous(file: str, readings: Sequence[Reading]) -> BadInput:
    words = (
        f"{file} can be read in {len(readings)} ways that play differently, so ttt will not pick "
        "one. Run the one that you mean:"
    )
    return _with_commands(words, file, readings)


def caller_passed_over(file: str, reading: Reading, caller: str) -> BadInput:
    words = (
        f"In {file}, {caller} makes the move with the help of {reading.function}, and may play "
        f"differently. ttt could not call it. Name it as {file}:{caller}, and give what it needs "
        f"with --args and --set. Or check {reading.function} alone:"
    )
    return _with_commands(words, file, [reading])


def another_way_to_move(file: str, reading: Reading) -> BadInput:
    words = (
        f"{file} does not take every move from {reading.function}, so the program may play "
        f"differently. Play it whole with --program, or check {reading.function} alone:"
    )
    return _with_commands(words, file, [reading])


def plays_with_a_variant(file: str, reading: Reading, maker: str) -> BadInput:
    words = (
        f"{file} makes another player as it runs, with `{maker}`, which may play differently from "
        f"{reading.function}. Make that player at the top level, or check {reading.function} alone:"
    )
    return _with_commands(words, file, [reading])


def numbered_otherwise(file: str, reading: Reading, table: str) -> BadInput:
    skeleton = _JAVASCRIPT if file.lower().endswith("js") else _PYTHON
    return BadInput(
        f"By `{table}`, {file} does not number its cells row by row, as ttt does. Add this native "
        f"form, and renumber the cells in it:\n\n{skeleton.format(name=reading.function)}"
    )


def not_its_own_call(file: str, reading: Reading, difference: Obstacle) -> BadInput:
    words = f"ttt cannot call {file} as it calls itself. {difference} This would use ttt's value:"
    return _with_commands(words, file, [reading])


def unconfirmed(
    file: str, prober: Prober, functions: Sequence[str], trials: Iterable[Trial]
) -> BadInput:
    likely = [name for name in functions if sounds_like_a_move(name) or len(functions) == 1]
    offered: dict[tuple[str, str, str], Reading] = {}  # the rest differ in what the engine ignores
    for trial in sorted(trials, key=lambda trial: (trial.cost, -trial.score)):
        reading = trial.reading
        # A helper that lists the free cells also "moves legally", and must not be offered.
        may_be_a_list = reading.answer.startswith("cells") or ":" in reading.answer
        if trial.legal == 1 and (reading.function in likely if likely else not may_be_a_list):
            offered.setdefault((reading.function, reading.plays, reading.answer), reading)
    if not offered:
        return _nothing_moves(file, prober, likely)
    words = (
        f"{file} makes legal moves, but misses obvious wins or blocks however it is called, "
        "so ttt cannot confirm how to call it. Run the reading that is right:"
    )
    return _with_commands(words, file, list(offered.values()))


def _nothing_moves(file: str, prober: Prober, likely: Sequence[str]) -> BadInput:
    replies = {name: reply for name, reply in prober.first_replies.items() if name in likely}
    waiting = [name for name, reply in replies.items() if reply.waited]
    defined = [node.text for node in prober.outline.values.nodes if node.kind == "function"]
    if waiting and len(waiting) == sum(map(sounds_like_a_move, defined)):
        return BadInput(
            f"No move function was found in {file}: {waiting[0]} waits for a person, and "
            "there is no computer player here. Give the file that has one."
        )
    name = next((name for name in likely if not prober.outline.prompts(name)), "your_search")
    cause = _headline(replies[name].error) if name in replies else ""
    skeleton = _JAVASCRIPT if prober.outline.is_javascript else _PYTHON
    return BadInput(
        f"No move function was found in {file}: nothing that ttt tried answers a plain board with "
        f"a legal move{f' ({name}: {cause})' if cause else ''}. "
        f"Say how to call it, with {file}:NAME and the flags in ttt verify --help. "
        "If it is built on its own state class, add this native form and fill it in:\n\n"
        f"{skeleton.format(name=name)}"
    )


def _headline(trace: str) -> str:
    """Python ends a traceback with the error, and JavaScript begins with it."""
    lines = [line for line in trace.splitlines() if line and not line[0].isspace()]
    return one_line(lines[-1]) if lines else ""
