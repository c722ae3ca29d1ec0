"""Loads an engine from Python or JavaScript source, in whatever form it was written."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NamedTuple

from ttt._guessing import native
from ttt._guessing.clues import Clues, Function
from ttt._guessing.infer import Inference
from ttt._guessing.prober import Prober
from ttt._guessing.reading import Reading, given_parts
from ttt._guessing.winner import wrong_winners
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._model.results import Note
from ttt._running.child import Child

_EVERY_PART = {"board", "empty", "marks", "plays", "args", "answer"}


class Understood(NamedTuple):
    reading: Reading
    native: bool
    digest: str
    assumptions: tuple[str, ...]
    notes: tuple[Note, ...]


def understand(
    child: Child,
    arguments: EngineArguments,
    game: Game,
    file: str,
    name: str | None,
    javascript: bool,
) -> Understood:
    """`child` is thrown away afterwards, so probing leaves no trace in what is judged."""
    given = given_parts(arguments.calling)
    description = child.loaded()
    clues = Clues(description, game)
    prober = Prober(child, clues, arguments.options, given.get("answer"))
    inference = Inference(
        file, clues, prober, given, arguments.options, javascript, arguments.timeout
    )
    reading, is_native = _choose(inference, name)
    _check_options(clues.functions[reading.function], arguments.options, javascript)
    assumptions = [] if is_native else [f"The engine is meant to be called as {reading}."]
    callers = [
        each.name
        for each in clues.candidates()
        if each.sounds_like_a_move
        and clues.wraps(each.name, reading.function)
        and not clues.prompts(each)
    ]
    if callers and not name:
        assumptions.append(
            f"Only {reading.function} is checked, not {', '.join(callers)}, "
            "which ttt could not call."
        )
    notes = tuple(wrong_winners(child, clues, reading))
    digest = sha256(description["source"].replace("\r", "").encode(errors="replace")).hexdigest()
    return Understood(reading, is_native, digest, tuple(assumptions), notes)


def _choose(inference: Inference, name: str | None) -> tuple[Reading, bool]:
    clues, given, prober = inference.clues, inference.given, inference.prober
    functions = [clues.functions[name]] if name else clues.candidates()
    if given.keys() >= _EVERY_PART and (name or len(functions) == 1):  # nothing is left to guess
        readings = next(inference.guesses(functions[0], given))
        return readings[0]._replace(answer=given["answer"]), False
    only = functions[0] if len(functions) == 1 else None
    plain = only or clues.functions.get("move")
    call = native.native_reading(plain, inference.options) if plain and not given else None
    if plain and inference.javascript and native.writes_into_its_board(clues.code_behind(plain)):
        call = None
    if plain and call and native.is_surely_native(plain, call, prober):
        return call, True
    if plain:
        _check_options(plain, inference.options, inference.javascript)
    trials = inference.search([plain] if plain and call else functions)
    if plain and call and not any(trial.confirmed for trial in trials):
        if native.is_native_by_default(plain, call, prober, trials):
            return call, True
        trials = inference.search(functions) if functions[1:] else trials
    if call and any(trial.reading == call and trial.perfect for trial in trials):
        return call, True
    return inference.choose(trials, name), False


def _check_options(function: Function, options: Mapping[str, Any], javascript: bool) -> None:
    names = [parameter.name for parameter in function.parameters]
    if (unknown := options.keys() - set(names)) and not function.open and not javascript:
        raise BadInput(
            f"{function.name} has no parameter {min(unknown)!r} for --option. "
            f"Its parameters are: {', '.join(names) or 'none'}."
        )
