"""Works out how to call a file. Start here: `guess` takes the steps in order."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from ttt._guessing import layouts, names, refusals
from ttt._guessing.choosing import Chooser
from ttt._guessing.constructors import Construction
from ttt._guessing.differences import Comparison
from ttt._guessing.guesses import guesses
from ttt._guessing.names import last_part
from ttt._guessing.numbering import table_in_another_order
from ttt._guessing.prober import Prober
from ttt._guessing.reading import Given, Reading
from ttt._guessing.search import search
from ttt._guessing.shared_tables import filled_otherwise
from ttt._guessing.syntax.nodes import Node
from ttt._guessing.syntax.values import DEFAULT, NOT_SET_YET, UNKNOWN
from ttt._guessing.variants import variant_maker
from ttt._model.errors import BadInput
from ttt._model.obstacles.of_guessing import SuppliedOtherwise


class Guess(NamedTuple):
    reading: Reading
    is_native: bool = False
    differences: Sequence[SuppliedOtherwise] = ()  # from the file's own calls
    lookalikes: Sequence[Reading] = ()  # other boards, on which it seemed to play the same


def guess(prober: Prober, file: str, named: str | None, built: Mapping[str, Construction]) -> Guess:
    functions = [named] if named else prober.outline.candidates
    if len(functions) == 1:
        _check_options(prober, functions[0])
    found = _by_flags(prober, functions)
    if found is None:
        found = _by_layout(prober, file, functions) or _by_probes(prober, file, functions)
        is_meant = named or (found.is_native and found.reading.function == "move")
        if not is_meant and (refusal := _passed_over(prober, file, found.reading)):
            raise refusal
    _check_options(prober, found.reading.function)
    if not found.is_native:
        _check_numbering(prober, file, found.reading)
    elif layouts.answers_in_text(prober, found.reading):
        found = found._replace(is_native=False)
    class_name, _, _method = found.reading.function.rpartition(".")
    if class_name in built:
        found = found._replace(differences=[*found.differences, *built[class_name].differences])
    for difference in found.differences:
        if not difference.is_one_of_its_own:
            raise refusals.not_its_own_call(file, found.reading, difference)
    return found


def _check_options(prober: Prober, name: str) -> None:
    function = prober.outline.functions[name]
    parameters = [parameter.name for parameter in function.parameters]
    unknown = prober.options.keys() - set(parameters)
    if unknown and not function.open and not prober.outline.is_javascript:
        raise BadInput(
            f"{name} has no parameter {min(unknown)!r} for --option. "
            f"Its parameters are: {', '.join(parameters) or 'none'}."
        )


def _check_numbering(prober: Prober, file: str, reading: Reading) -> None:
    """One that sees every win and block renumbers ttt's board itself."""
    table = table_in_another_order(prober.clues(reading.function).data)
    if table and not any(trial.is_perfect for trial in prober.trials(reading)):
        raise refusals.numbered_otherwise(file, reading, table)


def _by_flags(prober: Prober, functions: Sequence[str]) -> Guess | None:
    given = prober.given
    if len(functions) != 1 or given.answer is None or None in given:
        return None
    reading, *_ = next(guesses(prober.clues(functions[0]), given, prober.options))
    return Guess(reading._replace(answer=given.answer))


def _native_reading(prober: Prober, functions: Sequence[str]) -> Reading | None:
    if prober.given != Given() or not (len(functions) == 1 or "move" in functions):
        return None
    return layouts.native_reading(prober, "move" if "move" in functions else functions[0])


def _by_layout(prober: Prober, file: str, functions: Sequence[str]) -> Guess | None:
    if native := _native_reading(prober, functions):
        _check_options(prober, native.function)
        if layouts.is_surely_native(prober, native):
            if layouts.may_count_from_one(prober, native):
                raise refusals.ambiguous(file, [native._replace(answer="cell1"), native])
            if on_a_list := layouts.as_a_list(prober, native):
                raise refusals.ambiguous(file, [on_a_list, native])
            return _as_it_stands(prober, native)
        trials = search(prober, [native.function])
        is_read_otherwise = bool(Chooser(prober, trials).engines)
        if not is_read_otherwise and layouts.is_native_for_want_of_better(prober, native, trials):
            return _as_it_stands(prober, native)
    if prober.given != Given() or "minimax" not in functions:
        return None
    course = layouts.course_reading(prober)
    if course is None or _passed_over(prober, "", course):
        return None
    return Guess(course)


def _as_it_stands(prober: Prober, native: Reading) -> Guess:
    """The probes have no say in its arguments, but the file's own calls do."""
    reading, clues = layouts.in_its_own_letters(prober, native), prober.clues(native.function)
    is_named_once = clues.outline.source.count(last_part(native.function)) == 1  # saves parsing
    if is_named_once or not clues.own_calls.calls:
        return Guess(reading, is_native=reading == native)
    comparison, args = Comparison(clues, reading), list(native.args)
    differences = list(filled_otherwise(clues))
    # A file that hands it a list did not write it in the native form, whatever its name.
    is_native = reading == native and not clues.own_calls.is_given_a_list()
    for position, parameter in enumerate(clues.function.parameters):
        role = args[position]
        if role == "me" and comparison.passes_the_rivals_mark(position):
            args[position], is_native = "other", False
        elif role not in ("board", "me", "game") and parameter.name not in prober.options:
            found = comparison.of_argument(position, role)
            differences += [each for each in found if role != DEFAULT or not each.is_one_of_its_own]
            is_native = is_native and role == DEFAULT
    return Guess(reading._replace(args=tuple(args)), is_native, differences)


def _by_probes(prober: Prober, file: str, functions: Sequence[str]) -> Guess:
    chooser = Chooser(prober, search(prober, functions))
    finalists = chooser.finalists()
    if not finalists:
        raise refusals.unconfirmed(file, prober, functions, chain(*chooser.trials.values()))
    native = _native_reading(prober, functions)
    chosen = native if native and native in finalists else finalists[0]
    if rivals := chooser.rivals_of(chosen):
        raise refusals.ambiguous(file, [*rivals, chosen])
    clues = prober.clues(chosen.function)
    differences = Comparison(clues, chosen).differences(prober.given, prober.options)
    settings = tuple(each for each in chosen.set if _may_be_set(prober, chosen, each))
    return Guess(
        chosen._replace(set=settings),
        is_native=chosen == native and set(chosen.args) <= {"board", "me", "game"},
        differences=[*differences, *filled_otherwise(clues), *_last_move_left_out(prober, chosen)],
        lookalikes=chooser.lookalikes_of(chosen),
    )


def _last_move_left_out(prober: Prober, reading: Reading) -> Iterator[SuppliedOtherwise]:
    """A caller in another file may pass the last move. ttt cannot, as it has only the board."""
    clues = prober.clues(reading.function)
    if clues.own_calls.calls or prober.given.args is not None:
        return
    parameters = clues.function.parameters
    args = [*reading.args, *[DEFAULT] * (len(parameters) - len(reading.args))]
    for position, parameter in enumerate(parameters):
        if args[position] == DEFAULT and parameter.name in names.LAST_MOVE:
            with_a_cell = reading._replace(args=(*args[:position], "0", *args[position + 1 :]))
            if not prober.play_alike(reading, with_a_cell):
                yield SuppliedOtherwise(
                    what=f"{parameter.name} in {reading.function}",
                    ours="its default",
                    others=(UNKNOWN,),
                    advice="Choose the value with --args.",
                    is_one_of_its_own=False,
                )


def _passed_over(prober: Prober, file: str, reading: Reading) -> BadInput | None:
    """A refusal, if code that ttt does not run has a hand in the program's move."""
    clues = prober.clues(reading.function)
    if clues.own_calls.fillings() == [{reading.empty, reading.plays}]:  # its opening is written in
        return refusals.another_way_to_move(file, reading)
    for site in Comparison(clues, reading).sites:
        if site.caller and site.is_in_a_bigger_engine():
            full_names = (n for n in prober.outline.functions if last_part(n) == site.caller.text)
            return refusals.caller_passed_over(file, reading, next(full_names, site.caller.text))
        if site.has_another_way_to_move():
            return refusals.another_way_to_move(file, reading)
    if maker := variant_maker(prober.outline, reading.function):
        return refusals.plays_with_a_variant(file, reading, maker)
    return None


def _may_be_set(prober: Prober, reading: Reading, setting: str) -> bool:
    """A name suggested this setting. If it is really a level, the host must be left to see that."""
    name, _, role = setting.partition("=")
    if role == "board" or setting in prober.given.set:
        return True
    if role in ("me", "other"):
        values = prober.outline.values.of(Node("attribute", last_part(name)))
        return values <= {*reading.marks, *NOT_SET_YET, UNKNOWN}
    # A flag that says whether the game is on may stop the engine, but never changes its move.
    opposite = f"{name}=false" if role == "true" else f"{name}=true"
    flipped = reading._replace(set=(*reading.set, opposite))
    return all(theirs in (None, mine) for mine, theirs in prober.side_by_side(reading, flipped))
