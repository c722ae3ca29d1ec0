"""Chooses the one reading that the probes confirm, or refuses to choose.

Nothing here asks whether the engine wins under a reading: only whether it sees the obvious.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ttt._errors import BadInput
from ttt._loading.conventions import refusals
from ttt._loading.conventions.clues import Clues, Function
from ttt._loading.conventions.guesses import guesses
from ttt._loading.conventions.prober import QUICK, Prober, Trial
from ttt._loading.conventions.reading import Reading

_MAX_COST = 3
_WRAPPER_SECONDS = 2.0


class Inference(NamedTuple):
    file: str
    clues: Clues
    prober: Prober
    given: Mapping[str, Any]
    options: Mapping[str, Any]
    javascript: bool
    timeout: float

    def search(self, functions: Sequence[Function]) -> list[Trial]:
        """Best clues first, until a reading is perfect; then the other functions, in its terms."""
        costs = {function.name: self._costs(function, self.given) for function in functions}
        trials: list[Trial] = []
        for cost in range(_MAX_COST + 1):
            for function in functions:
                readings = [
                    reading for reading, each in costs[function.name].items() if each == cost
                ]
                trials += self._try(readings, QUICK)
                if any(trial.perfect for trial in trials):
                    return trials + self._rivals(functions, trials)
        if not any(trial.confirmed for trial in trials):
            trials += self._try(self.prober.too_slow[:2], self.timeout)
        return trials

    def _costs(self, function: Function, given: Mapping[str, Any]) -> dict[Reading, int]:
        found = guesses(self.clues, function, given, self.options, self.javascript)
        costs: dict[Reading, int] = {}
        for cost, reading in found:
            costs[reading] = min(cost, costs.get(reading, cost))
        return costs

    def _try(self, readings: Iterable[Reading], limit: float) -> list[Trial]:
        return [trial for reading in readings for trial in self.prober.try_reading(reading, limit)]

    def _rivals(self, functions: Sequence[Function], trials: Sequence[Trial]) -> list[Trial]:
        found = next(trial.reading for trial in trials if trial.perfect)
        terms = {**self.given, "board": found.board, "empty": found.empty, "marks": found.marks}
        rivals: list[Trial] = []
        for function in functions:
            if function.name == found.function or self.clues.wraps(found.function, function.name):
                continue
            costs = self._costs(function, terms)
            for cost in sorted(set(costs.values())):
                patient = (
                    function.sounds_like_a_move and not self.clues.prompts(function) and not cost
                )
                more = self._try(
                    (r for r in costs if costs[r] == cost), _WRAPPER_SECONDS if patient else QUICK
                )
                rivals += more
                if any(trial.confirmed for trial in more):
                    break
        return rivals

    def choose(self, trials: Sequence[Trial]) -> Reading:
        confirmed = [trial for trial in trials if trial.confirmed]
        names = list(dict.fromkeys(trial.reading.function for trial in confirmed))
        outermost = [n for n in names if not any(self.clues.wraps(other, n) for other in names)]
        if not outermost:
            raise BadInput(refusals.unconfirmed(self.file, self.clues, trials, self.prober.errors))
        finalists = [
            r
            for name in outermost
            for r in _best([t for t in confirmed if t.reading.function == name])
        ]
        distinct = self._playing_differently(finalists)
        # A caller that moves legally but misses the obvious may be the real engine, and a weak one.
        weak = [
            trial
            for trial in trials
            if trial.legal == 1
            and trial.reading.function not in names
            and self.clues.functions[trial.reading.function].sounds_like_a_move
            and self.clues.wraps(trial.reading.function, distinct[0].function)
        ]
        distinct += [max(weak, key=lambda trial: trial.score).reading] if weak else []
        if distinct[1:]:
            raise BadInput(refusals.ambiguous(self.file, distinct))
        return distinct[0]

    def _playing_differently(self, readings: Sequence[Reading]) -> list[Reading]:
        if not readings[1:]:
            return list(readings)
        manners = {reading: self.prober.manner(reading) for reading in readings}

        def fails_alone(reading: Reading, rival: Reading) -> bool:
            """A function that trips over one kind of board and not another wants the other."""
            pairs = list(zip(manners[reading], manners[rival], strict=False))
            agree = all(mine in (None, theirs) for mine, theirs in pairs)
            return rival.function == reading.function and agree and any(a != b for a, b in pairs)

        distinct: list[Reading] = []
        for reading in readings:
            repeats = any(
                all(a == b for a, b in zip(manners[reading], manners[kept], strict=False))
                for kept in distinct
            )
            if not repeats and not any(fails_alone(reading, rival) for rival in readings):
                distinct.append(reading)
        return distinct


def _best(trials: Sequence[Trial]) -> list[Reading]:
    """The readings of one function that the probes cannot tell apart."""
    top = max(trial.score for trial in trials) if any(t.sees_both for t in trials) else 0
    trials = [trial for trial in trials if trial.score >= top]
    sure = [trial for trial in trials if trial.knows_its_mark]
    # An engine that can be told its side, or can work it out, is judged on both as it stands.
    either = [trial for trial in sure if trial.reading.plays == "both"]
    return list(dict.fromkeys(trial.reading for trial in either or sure or trials))
