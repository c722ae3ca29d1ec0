"""Chooses the one reading that the probes confirm, or refuses to choose.

Nothing here asks whether the engine wins under a reading: only whether it sees the obvious.
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product, zip_longest
from typing import Any, NamedTuple

from ttt._guessing import refusals
from ttt._guessing.clues import Clues, Function
from ttt._guessing.guesses import MAX_COST, guesses
from ttt._guessing.prober import QUICK, Prober, Trial
from ttt._guessing.reading import Reading
from ttt._model.errors import BadInput

# Probes allowed: for each function, and for all of them once a reading is confirmed.
_CALLS, _CALLS_IF_LIKELY, _CALLS_FOR_A_BETTER = 1500, 6000, 3000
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
        ladders = [self.guesses(function, self.given) for function in functions]
        trials: list[Trial] = []
        calls, stop_at = self.prober.calls, math.inf
        for _, (function, ladder) in product(
            range(MAX_COST + 1), zip(functions, ladders, strict=True)
        ):
            likely = function.sounds_like_a_move or not functions[1:]
            for reading in next(ladder):
                weak = self.prober.is_plainly_weak(function.name)
                allowed = _CALLS_IF_LIKELY if likely and not weak else _CALLS
                if calls[function.name] < allowed and calls.total() < stop_at:
                    trials += (more := self.prober.try_reading(reading))
                    if any(trial.confirmed for trial in more):
                        stop_at = min(stop_at, calls.total() + _CALLS_FOR_A_BETTER)
            if any(trial.perfect for trial in trials):
                break
        if not any(trial.confirmed for trial in trials):
            trials += self._try(self.prober.too_slow[:2], self.timeout)
        confirmed = [trial for trial in trials if trial.confirmed]
        best = max(confirmed, key=lambda trial: (trial.perfect, trial.score), default=None)
        return trials + self._rivals(functions, best.reading) if best else trials

    def guesses(self, function: Function, given: Mapping[str, Any]) -> Iterator[list[Reading]]:
        return guesses(self.clues, function, given, self.options, self.javascript)

    def _try(self, readings: Iterable[Reading], limit: float) -> list[Trial]:
        return [trial for reading in readings for trial in self.prober.try_reading(reading, limit)]

    def _rivals(self, functions: Sequence[Function], found: Reading) -> list[Trial]:
        terms = {**self.given, "board": found.board, "empty": found.empty, "marks": found.marks}
        rivals: list[Trial] = []
        for function in functions:
            if function.name == found.function or self.clues.wraps(found.function, function.name):
                continue
            likely = function.sounds_like_a_move and not self.clues.prompts(function)
            for cost, readings in enumerate(self.guesses(function, terms)):
                more = self._try(readings, _WRAPPER_SECONDS if likely and not cost else QUICK)
                rivals += more
                if any(trial.confirmed for trial in more):
                    break
        return rivals

    def choose(self, trials: Sequence[Trial], named: str | None) -> Reading:
        confirmed = [trial for trial in trials if trial.confirmed]
        names = list(dict.fromkeys(trial.reading.function for trial in confirmed))
        outermost = [n for n in names if not any(self.clues.wraps(other, n) for other in names)]
        if not outermost:
            raise BadInput(
                refusals.unconfirmed(self.file, self.clues, trials, self.prober.errors, named)
            )
        finalists = [
            r
            for name in outermost
            for r in _best([t for t in confirmed if t.reading.function == name])
        ]
        distinct = self._playing_differently(finalists)
        distinct += _other_settings(distinct[0], trials)
        distinct[:0] = [] if named else self._overlooked(distinct[0], trials, names)
        if distinct[1:]:
            raise BadInput(refusals.ambiguous(self.file, distinct))
        return distinct[0]

    def _overlooked(
        self, chosen: Reading, trials: Sequence[Trial], confirmed: Sequence[str]
    ) -> list[Reading]:
        """Functions that fail the probes but may be the real engine, a weak or a broken one."""
        clues, found = self.clues, []
        is_dead_code = not clues.is_used(clues.functions[chosen.function])
        for function in clues.candidates():
            if function.name in confirmed or clues.prompts(function):
                continue
            own = sorted(
                (t for t in trials if t.reading.function == function.name),
                key=lambda t: (-t.legal, -t.score),
            )
            legal, wraps = (
                bool(own) and own[0].legal == 1,
                clues.wraps(function.name, chosen.function),
            )
            stands_in = (
                is_dead_code
                and clues.is_used(function)
                and not clues.wraps(chosen.function, function.name)
            )
            if legal and (wraps or (stands_in and function.sounds_like_a_move)):
                found.append(own[0].reading)
            elif wraps and function.sounds_like_a_move and clues.makes_one_move(function):
                terms = {
                    "board": chosen.board,
                    "empty": chosen.empty,
                    "marks": chosen.marks,
                    "plays": chosen.plays,
                }
                found += [
                    each._replace(answer=chosen.answer)
                    for each in next(self.guesses(function, terms))[:1]
                ]
        return found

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


def _other_settings(chosen: Reading, trials: Sequence[Trial]) -> list[Reading]:
    """The same call with another constant, such as "easy", is no wrong guess for being weak."""

    def differs_by_constants(args: Sequence[str]) -> bool:
        pairs = [
            pair for pair in zip_longest(args, chosen.args, fillvalue="0") if len(set(pair)) > 1
        ]
        return bool(pairs) and all(re.match(r'["\d]', each) for pair in pairs for each in pair)

    return [
        trial.reading
        for trial in trials
        if trial.legal == 1
        and not trial.confirmed
        and trial.reading._replace(args=chosen.args) == chosen
        and differs_by_constants(trial.reading.args)
    ]


def _best(trials: Sequence[Trial]) -> list[Reading]:
    """The readings of one function that the probes cannot tell apart."""
    top = max(trial.score for trial in trials) if any(t.sees_both for t in trials) else 0
    trials = [trial for trial in trials if trial.score >= top]
    sure = [trial for trial in trials if trial.knows_its_mark]
    # An engine that can be told its side, or can work it out, is judged on both as it stands.
    either = [trial for trial in sure if trial.reading.plays == "both"]
    return list(dict.fromkeys(trial.reading for trial in either or sure or trials))
