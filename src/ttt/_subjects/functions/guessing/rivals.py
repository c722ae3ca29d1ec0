"""Other calls that the file may be meant for. A verdict stands only if they share it."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ttt._subjects.functions.calls import Call, token
from ttt._subjects.functions.guessing import known_forms
from ttt._subjects.functions.guessing.candidates import EMPTY_TEXTS
from ttt._subjects.functions.guessing.prober import Prober

MOST_RIVALS = 4


def rivals_of(prober: Prober, chosen: Call, finalists: Sequence[Call]) -> list[Call]:
    rivals = [
        *_weaker_callers(prober, chosen),
        *_weaker_levels(prober, chosen),
        *_with_either_mark(prober, chosen),
        *_with_the_marks_turned_round(prober, chosen),
        *_other_finalists(prober, chosen, finalists),
    ]
    return list(dict.fromkeys(rivals))[:MOST_RIVALS]


def with_other_blanks(prober: Prober, native: Call) -> list[Call]:
    """A function that takes the native string may be meant for a list of the file's own blank."""
    parameters = prober.outline.functions[native.function].parameters
    if (parameters and parameters[0].takes == "text") or not known_forms.can_probe(prober):
        return []
    written = {token(text) for text in EMPTY_TEXTS if text in prober.outline.strings}
    blanks = sorted((written | prober.clues(native.function).empty_cells) - {"."})
    calls = (native._replace(board="flat", empty=blank) for blank in blanks)
    return [call for call in calls if _passes(prober, call) and not prober.play_alike(native, call)]


def _passes(prober: Prober, call: Call) -> bool:
    return any(trial.call == call and trial.is_confirmed for trial in prober.trials(call))


def _weaker_callers(prober: Prober, chosen: Call) -> Iterator[Call]:
    """A function that fails the probes, but calls the chosen one, may be the real engine."""
    for name in prober.outline.functions:
        legal = [t for t in prober.all_trials() if t.call.function == name and t.legal == 1]
        if (
            legal
            and prober.outline.wraps(name, chosen.function)
            and not prober.outline.prompts(name)
        ):
            yield max(legal, key=lambda trial: trial.score).call


def _weaker_levels(prober: Prober, chosen: Call) -> Iterator[Call]:
    """The same call with another word, such as "easy", is no wrong guess for being weak."""
    for trial in prober.all_trials():
        pairs = zip_longest(trial.call.args, chosen.args, fillvalue="0")
        changed = [its for its, chosen_one in pairs if its != chosen_one]
        by_words = changed and all(each.startswith('"') for each in changed)
        is_same_otherwise = trial.call._replace(args=chosen.args) == chosen
        if by_words and is_same_otherwise and trial.legal == 1 and not trial.is_confirmed:
            yield trial.call


def _with_either_mark(prober: Prober, chosen: Call) -> list[Call]:
    """A function that is told its mark may be meant for both, though it is better with one."""
    if chosen.plays == "both" or prober.given.plays or "me" not in chosen.args:
        return []
    either = chosen._replace(plays="both")
    return [either] if _passes(prober, either) else []


def _with_the_marks_turned_round(prober: Prober, chosen: Call) -> list[Call]:
    """One that blocks where it could win may want the opponent's mark, or want O to begin."""
    is_native = known_forms.needs_no_adapter(prober, chosen)
    if is_native or any(trial.knows_its_mark for trial in prober.trials(chosen)):
        return []
    swap = {"me": "other", "other": "me"}
    turned = []
    if prober.given.args is None:
        turned.append(chosen._replace(args=tuple(swap.get(role, role) for role in chosen.args)))
    if prober.given.marks is None and prober.given.plays is None:
        turned.append(chosen._replace(marks=chosen.marks[::-1], plays="both"))
    return [each for each in turned if any(trial.is_perfect for trial in prober.trials(each))]


def _other_finalists(prober: Prober, chosen: Call, finalists: Sequence[Call]) -> list[Call]:
    """One for each way of playing. Two functions may be two levels, however alike they seem."""
    kept = [chosen]
    for call in finalists:
        of_its_function = (each for each in kept if each.function == call.function)
        if not any(prober.play_alike(call, each) for each in of_its_function):
            kept.append(call)
    return kept[1:]
