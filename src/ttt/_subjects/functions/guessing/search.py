"""Tries calls, best clues first, until one is perfect or the calls allowed are used up."""

from collections.abc import Sequence

from ttt._model.errors import Hung
from ttt._subjects.functions.calls import Call
from ttt._subjects.functions.guessing import known_forms
from ttt._subjects.functions.guessing.candidates import MAX_COST, candidate_calls
from ttt._subjects.functions.guessing.outline import sounds_like_a_move
from ttt._subjects.functions.guessing.prober import PATIENT, QUICK, Prober
from ttt._subjects.functions.guessing.trial import Trial

# Together these keep a refusal to a few seconds of processor time.
_CALLS_EACH, _CALLS_EACH_IF_LIKELY = 1500, 6000
_CALLS_IN_ALL, _CALLS_IN_ALL_IF_LIKELY = 6000, 10_000
_CALLS_FOR_A_BETTER = 3000  # once a call is confirmed
_TIME_OUTS_EACH, _TIME_OUTS_IN_ALL, _WAITS_EACH = 6, 24, 12
_EXITS_EACH = 20  # each costs a new process


def search(prober: Prober, functions: Sequence[str]) -> list[Trial]:
    likely = [name for name in functions if sounds_like_a_move(name) or len(functions) == 1]
    natives = filter(None, (known_forms.native_call(prober, name) for name in functions))
    settled = [native.function for native in natives if known_forms.plays_natively(prober, native)]
    functions = [
        name
        for name in functions
        if name not in settled and not any(prober.outline.wraps(outer, name) for outer in settled)
    ]
    _try_in_order_of_cost(prober, functions, likely)
    if not any(trial.is_confirmed for trial in prober.all_trials()):
        answered = {trial.call.function for trial in prober.all_trials()}
        _wait_for(prober, set(likely or functions) - answered)
    if confirmed := [trial for trial in prober.all_trials() if trial.is_confirmed]:
        best = max(confirmed, key=lambda trial: (trial.is_perfect, trial.score))
        for name in functions:
            _try_in_the_same_terms(prober, name, best.call)
    return prober.all_trials()


def _try_in_order_of_cost(prober: Prober, functions: Sequence[str], likely: Sequence[str]) -> None:
    calls = {n: candidate_calls(prober.clues(n), prober.given, prober.options) for n in functions}
    stop_at, confirmed = _CALLS_IN_ALL_IF_LIKELY, set[str]()
    for cost in range(MAX_COST + 1):
        for name in functions:
            if any(prober.outline.wraps(outer, name) for outer in confirmed):
                continue
            for call in next(calls[name]):
                if prober.calls.total() >= stop_at or not _may_go_on(prober, name, name in likely):
                    break
                if any(trial.is_confirmed for trial in prober.trials(call, QUICK, cost)):
                    confirmed.add(name)
                    stop_at = min(stop_at, prober.calls.total() + _CALLS_FOR_A_BETTER)
        if any(trial.is_perfect for trial in prober.all_trials()):
            return


def _keeps_hanging(prober: Prober, name: str) -> bool:
    time_outs = sum(call.function == name for call in prober.too_slow)
    allowed = _TIME_OUTS_EACH if len(prober.too_slow) < _TIME_OUTS_IN_ALL else 1
    return time_outs >= allowed or prober.waits[name] >= _WAITS_EACH


def _may_go_on(prober: Prober, name: str, is_likely: bool) -> bool:
    if _keeps_hanging(prober, name) or prober.exits[name] >= _EXITS_EACH:
        return False
    if is_likely and not prober.is_plainly_weak(name):
        return prober.calls[name] < _CALLS_EACH_IF_LIKELY
    return prober.calls[name] < _CALLS_EACH and prober.calls.total() < _CALLS_IN_ALL


def _wait_for(prober: Prober, functions: set[str]) -> None:
    """A function that never answered may only be slow to start."""
    for call in [each for each in prober.too_slow if each.function in functions][:2]:
        prober.trials(call, prober.timeout)
        if prober.too_slow.count(call) > 1:
            raise Hung(
                f"{call.function} gave no answer on a nearly full board within "
                f"{prober.timeout:g} s."
            )


def _try_in_the_same_terms(prober: Prober, name: str, found: Call) -> None:
    """Another function may be the real engine. It would take the same kind of board."""
    if name == found.function or prober.outline.wraps(found.function, name):
        return
    terms = prober.given._replace(board=found.board, empty=found.empty, marks=found.marks)
    limit = PATIENT if sounds_like_a_move(name) and not prober.outline.prompts(name) else QUICK
    for cost, calls in enumerate(candidate_calls(prober.clues(name), terms, prober.options)):
        trials = []
        for call in calls:
            if limit == QUICK and _keeps_hanging(prober, name):
                return
            trials += prober.trials(call, limit, cost)
            if call in prober.too_slow and not trials:
                limit = QUICK  # it has had its one long wait
        if any(trial.is_confirmed for trial in trials):
            return
