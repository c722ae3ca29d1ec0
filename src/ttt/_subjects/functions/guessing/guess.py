"""Works out how to call a file. Start here: `guess` takes the steps in order.

A guess may choose a dull call, but cannot make a verdict false: the verdict names the call.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from ttt._model.errors import BadInput
from ttt._subjects.functions.calls import Call, Given
from ttt._subjects.functions.guessing import known_forms, names, refusals
from ttt._subjects.functions.guessing.candidates import candidate_calls
from ttt._subjects.functions.guessing.choosing import Chooser
from ttt._subjects.functions.guessing.prober import Prober
from ttt._subjects.functions.guessing.rivals import rivals_of, with_other_blanks
from ttt._subjects.functions.guessing.search import search


class Guess(NamedTuple):
    call: Call
    is_native: bool = False  # so it needs no adapter
    is_settled: bool = False  # by the flags, the name `move` or a course's template
    rivals: Sequence[Call] = ()  # they passed the probes too, and play differently
    lookalikes: Sequence[Call] = ()  # other boards, on which it seemed to play the same
    unchecked_callers: Sequence[str] = ()  # they may make the real move, but no call of them worked


def guess(prober: Prober, file: str, named: str | None) -> Guess:
    functions = [named] if named else prober.outline.candidates
    if len(functions) == 1:
        _check_options(prober, functions[0])
    found = (
        _by_flags(prober, functions)
        or _as_a_native_move(prober, file, functions)
        or _as_a_template(prober, functions)
        or _by_probes(prober, file, functions)
    )
    _check_options(prober, found.call.function)
    if not found.is_settled and found.call == known_forms.native_call(prober, found.call.function):
        found = found._replace(rivals=[*found.rivals, *with_other_blanks(prober, found.call)])
    if named:
        return found
    checked = {rival.function for rival in found.rivals}
    callers = [name for name in prober.outline.callers(found.call.function) if name not in checked]
    if not found.is_settled:
        _refuse_a_mere_helper(prober, file, found.call, callers)
    return found._replace(unchecked_callers=callers)


def _refuse_a_mere_helper(prober: Prober, file: str, call: Call, callers: Sequence[str]) -> None:
    """A caller that takes a board is the engine, and so is one that would choose the depth."""
    for name in callers:
        parameters = prober.outline.functions[name].parameters
        if call.has_a_made_up_value or any(each.name in names.BOARD for each in parameters):
            raise refusals.only_a_helper(file, prober, call, name)


def _check_options(prober: Prober, name: str) -> None:
    function = prober.outline.functions[name]
    parameters = [parameter.name for parameter in function.parameters]
    unknown = prober.options.keys() - set(parameters)
    if unknown and not function.open and not prober.outline.is_javascript:
        raise BadInput(
            f"{name} has no parameter {min(unknown)!r} for --option. "
            f"Its parameters are: {', '.join(parameters) or 'none'}."
        )


def _by_flags(prober: Prober, functions: Sequence[str]) -> Guess | None:
    given = prober.given
    if len(functions) != 1 or given.answer is None or None in given:
        return None
    call, *_ = next(candidate_calls(prober.clues(functions[0]), given, prober.options))
    return Guess(call._replace(answer=given.answer), is_settled=True)


def _as_a_native_move(prober: Prober, file: str, functions: Sequence[str]) -> Guess | None:
    """`move`, or the only function that there is, is judged as it stands, however weak it is."""
    if not (len(functions) == 1 or "move" in functions):
        return None
    native = known_forms.native_call(prober, "move" if "move" in functions else functions[0])
    if native is None:
        return None
    _check_options(prober, native.function)
    if known_forms.is_surely_native(prober, native):
        if on_a_list := known_forms.as_a_list(prober, native):
            raise refusals.ambiguous(file, [on_a_list, native])
    elif not known_forms.plays_natively(prober, native):
        trials = search(prober, [native.function])
        is_read_otherwise = bool(Chooser(prober, trials).engines)
        if is_read_otherwise or not known_forms.is_native_for_want_of_better(
            prober, native, trials
        ):
            return None
    call = known_forms.in_its_own_letters(prober, native)
    return Guess(call, known_forms.needs_no_adapter(prober, call), native.function == "move")


def _as_a_template(prober: Prober, functions: Sequence[str]) -> Guess | None:
    if prober.given != Given() or "minimax" not in functions:
        return None
    course = known_forms.course_call(prober)
    return Guess(course, is_settled=True) if course else None


def _by_probes(prober: Prober, file: str, functions: Sequence[str]) -> Guess:
    chooser = Chooser(prober, search(prober, functions))
    finalists = [call for call in chooser.finalists() if prober.adapter_agrees(call)]
    if not finalists:
        raise refusals.unconfirmed(file, prober, functions, [*chain(*chooser.trials.values())])
    chosen = finalists[0]
    return Guess(
        chosen._replace(
            set=tuple(each for each in chosen.set if _may_be_set(prober, chosen, each))
        ),
        known_forms.needs_no_adapter(prober, chosen),
        rivals=rivals_of(prober, chosen, finalists),
        lookalikes=chooser.lookalikes_of(chosen),
    )


def _may_be_set(prober: Prober, call: Call, setting: str) -> bool:
    """A flag that says whether the game is on may stop the engine, but never changes its move."""
    name, _, role = setting.partition("=")
    if role in ("board", "me", "other") or setting in prober.given.set:
        return True
    opposite = f"{name}=false" if role == "true" else f"{name}=true"
    flipped = call._replace(set=(*call.set, opposite))
    return all(theirs in (None, mine) for mine, theirs in prober.side_by_side(call, flipped))
