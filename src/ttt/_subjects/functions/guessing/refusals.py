"""What to tell someone whose engine ttt will not guess at."""

from collections.abc import Sequence

from ttt._model.errors import BadInput
from ttt._model.text import one_line
from ttt._subjects.functions.calls import Call
from ttt._subjects.functions.guessing.outline import sounds_like_a_move
from ttt._subjects.functions.guessing.prober import Prober
from ttt._subjects.functions.guessing.trial import Trial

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


def _with_commands(words: str, file: str, calls: Sequence[Call]) -> BadInput:
    commands = [call.command(file) for call in calls[:_MAX_OFFERED]]
    return BadInput("\n  ".join([words, *commands]))


def ambiguous(file: str, calls: Sequence[Call]) -> BadInput:
    words = (
        f"{file} can be read in {len(calls)} ways that play differently, so ttt will not pick "
        "one. Run the one that you mean:"
    )
    return _with_commands(words, file, calls)


def only_a_helper(file: str, prober: Prober, helper: Call, caller: str) -> BadInput:
    words = (
        f"{file}:{caller} seems to make the real move, but ttt could not call it"
        f"{_cause(prober, caller)}. Name it so, with the flags that it needs, such as --set for "
        f"a level. To check only its helper {helper.function}, run:"
    )
    return _with_commands(words, file, [helper])


def unconfirmed(
    file: str, prober: Prober, functions: Sequence[str], trials: Sequence[Trial]
) -> BadInput:
    likely = [name for name in functions if sounds_like_a_move(name) or len(functions) == 1]
    offered: dict[tuple[str, str, str], Call] = {}  # the rest differ in what the engine ignores
    legal = [trial for trial in trials if trial.legal == 1]
    # A helper that lists the free cells also "moves legally", and must not be offered.
    listers = {t.call.function for t in legal if t.call.form.startswith("cells") and not t.score}
    likely = [name for name in likely if name not in listers]
    for trial in sorted(legal, key=lambda trial: (trial.cost, -trial.score)):
        call = trial.call
        may_be_a_list = call.answer.startswith("cells") or ":" in call.answer
        if call.function in likely if likely else not may_be_a_list:
            offered.setdefault((call.function, call.plays, call.answer), call)
    if not offered:
        return _nothing_moves(file, prober, likely)
    words = (
        f"{file} makes legal moves, but misses obvious wins or blocks however it is called, "
        "so ttt cannot confirm how to call it. Run the one that is right:"
    )
    return _with_commands(words, file, list(offered.values()))


def _nothing_moves(file: str, prober: Prober, likely: Sequence[str]) -> BadInput:
    replies = {name: reply for name, reply in prober.first_replies.items() if name in likely}
    waiting = [name for name, reply in replies.items() if reply.waited]
    if waiting and len(waiting) == sum(map(sounds_like_a_move, prober.outline.functions)):
        return BadInput(
            f"No move function was found in {file}: {waiting[0]} waits for a person, and "
            "there is no computer player here. Give the file that has one."
        )
    name = next((name for name in likely if not prober.outline.prompts(name)), "your_search")
    cause = _cause(prober, name, f"{name}: ")
    skeleton = _JAVASCRIPT if prober.outline.is_javascript else _PYTHON
    return BadInput(
        f"No move function was found in {file}: nothing that ttt tried answers a plain board with "
        f"a legal move{cause}. "
        f"Say how to call it, with {file}:NAME and the flags in ttt verify --help. "
        "If it is built on its own state class, or a class that needs arguments, "
        "add this native form and fill it in:\n\n"
        f"{skeleton.format(name=name)}"
    )


def _cause(prober: Prober, function: str, prefix: str = "") -> str:
    """The error of its first probe, in brackets, without the indented lines of a traceback."""
    trace = prober.first_replies[function].error if function in prober.first_replies else ""
    lines = [line for line in trace.splitlines() if line and not line[0].isspace()]
    return f" ({prefix}{one_line(lines[-1])})" if lines else ""
