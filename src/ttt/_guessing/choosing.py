"""Chooses the one reading that the file and the probes bear out, or refuses to choose.

Nothing here asks whether the engine wins under a reading: only whether it sees the obvious.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ttt._guessing.differences import Comparison
from ttt._guessing.names import last_part
from ttt._guessing.outline import sounds_like_a_move
from ttt._guessing.prober import PATIENT, Prober
from ttt._guessing.reading import SPARSE, Reading, token
from ttt._guessing.syntax.values import NOT_SET_YET
from ttt._guessing.trial import Trial

_KEEPING = ("assign", "return", "list")  # these take an array as it is, and `fill` does not


class Chooser:
    def __init__(self, prober: Prober, trials: Sequence[Trial]) -> None:
        self._prober, self._outline = prober, prober.outline
        self._comparisons = {
            trial.reading: Comparison(prober.clues(trial.reading.function), trial.reading)
            for trial in trials
        }
        self.trials = {
            name: self._closest_to_the_file([t for t in trials if t.reading.function == name])
            for name in dict.fromkeys(trial.reading.function for trial in trials)
        }
        best = {name: self._best_readings(trials) for name, trials in self.trials.items()}
        self.engines = {
            name: [each for each in readings if not self._trips_more_than_one_of(readings, each)]
            for name, readings in best.items()
            if readings
        }

    def _contradicts_the_file(self, reading: Reading) -> bool:
        found = self._comparisons[reading].differences(self._prober.given, self._prober.options)
        return not all(difference.is_one_of_its_own for difference in found)

    def _closest_to_the_file(self, trials: list[Trial]) -> list[Trial]:
        """What the file itself does comes first, even where the function plays better otherwise."""
        empty_cells = self._prober.clues(trials[0].reading.function).empty_cells
        trials = [t for t in trials if t.reading.empty in empty_cells] or trials
        trials = [t for t in trials if not self._contradicts_the_file(t.reading)] or trials
        fixed = [t for t in trials if self._comparisons[t.reading].own_marks() == {t.reading.plays}]
        either = [t for t in trials if t.reading.plays == "both"]
        # One that works out its mark from the board cannot be given the first move with O.
        if any(t.knows_its_mark for t in either) and not any(t.knows_its_mark for t in fixed):
            return trials
        return fixed or trials

    def _best_readings(self, trials: list[Trial]) -> list[Reading]:
        """Those of one function that the probes cannot tell apart. Empty if it is no engine."""
        # An engine may half work with marks that are not its own, and then lose for that reason.
        confirmed = [
            trial
            for trial in trials
            if trial.is_confirmed and (trial.knows_its_mark or self._has_its_marks(trial.reading))
        ]
        if not confirmed:
            return self._settled_by_the_file(trials)
        if any(trial.wins_and_blocks for trial in confirmed):
            top = max(trial.score for trial in confirmed)
            confirmed = [trial for trial in confirmed if trial.score == top]
        sure = [trial for trial in confirmed if trial.knows_its_mark]
        # An engine that can be told its side, or can work it out, is judged on both as it stands.
        either = [trial for trial in sure if trial.reading.plays == "both"]
        best = either or sure or confirmed
        # A rare shape, such as a dict for a list, counts only if it does better than a usual one.
        least_cost = min(trial.cost for trial in best)
        shapes = {trial.reading.board for trial in best if trial.cost == least_cost}
        return list(dict.fromkeys(trial.reading for trial in best if trial.reading.board in shapes))

    def _has_its_marks(self, reading: Reading) -> bool:
        """Whether the user or the file gave these marks. Any file has a 1 in it somewhere."""
        clues = self._prober.clues(reading.function)
        if any(each.needs_an_enum for each in clues.function.parameters):
            return False  # ttt passed a plain value in its place
        pairs = [self._prober.given.marks, clues.named_marks(), *clues.written_pairs()]
        return (
            any(set(pair or ()) == set(reading.marks) for pair in pairs)
            or not self._outline.letters.isdisjoint(reading.marks)
            or reading.places_its_own_mark
            or len(self._comparisons[reading].own_marks()) == 1  # two may only mean "unknown"
        )

    def _settled_by_the_file(self, trials: list[Trial]) -> list[Reading]:
        """A weak function is judged too, where the file leaves only one way to read it."""
        trials = [t for t in trials if t.is_mostly_legal and self._is_backed_in_full(t.reading)]
        best = min(((-trial.legal, trial.cost) for trial in trials), default=None)
        readings = [trial.reading for trial in trials if (-trial.legal, trial.cost) == best]
        are_alike = all(self._prober.play_alike(readings[0], each) for each in readings)
        return readings if are_alike else []

    def _is_backed_in_full(self, reading: Reading) -> bool:
        comparison, values = self._comparisons[reading], self._outline.values
        are_written = all(values.named("constant", mark.lstrip("-")) for mark in reading.marks)
        if not are_written or not self._has_its_marks(reading):
            return False
        if not comparison.sites:
            return self._is_plainly_the_engine(reading)
        if self._contradicts_the_file(reading):
            return False
        if reading.plays == "both":
            return "me" in reading.args and comparison.own_marks() == set(reading.marks)
        return reading.places_its_own_mark or comparison.own_marks() == {reading.plays}

    def _is_plainly_the_engine(self, reading: Reading) -> bool:
        """With no call to go by: it has no rival, and needs no value that ttt would make up."""
        name = reading.function
        own_code = set(map(last_part, [name, *self._outline.helpers(name)]))
        defined = {node.text for node in self._outline.values.nodes if node.kind == "function"}
        if not sounds_like_a_move(name) or any(map(sounds_like_a_move, defined - own_code)):
            return False
        if not set(reading.args) <= {"board", "me", "other", "default", "inf", "-inf"}:
            return False
        if "me" in reading.args:
            return reading.plays == "both"
        own, _other = self._prober.clues(name).named_marks() or (None, None)
        return reading.plays == own

    def finalists(self) -> list[Reading]:
        """The best readings of each engine that is no mere part of another."""
        found = [
            reading
            for name, readings in self.engines.items()
            if not any(self._is_part_of(name, other) for other in self.engines)
            for reading in readings
        ]
        return sorted(found, key=self._is_called, reverse=True)

    def _is_called(self, reading: Reading) -> bool:
        return bool(self._comparisons[reading].sites)

    def _times_built(self, method: str) -> int | None:
        """How often the file builds a method's class. None for what is no class's method."""
        owner, values = method.rpartition(".")[0], self._outline.values
        return len(values.named("call", owner)) if values.named("class", owner) else None

    def _is_part_of(self, name: str, other: str) -> bool:
        is_inherited = self._outline.functions[name].source == self._outline.functions[other].source
        if is_inherited and self._times_built(name) == 0 and self._times_built(other) != 0:
            return True
        if name not in self._outline.helpers(other) or self._outline.wraps(other, name):
            return self._outline.wraps(other, name)
        # Each calls the other, so the engine is the one that the rest of the file calls.
        own_calls = self._prober.clues(name).own_calls
        return own_calls.program_uses(other) and not own_calls.program_uses(name)

    def _trips_more_than_one_of(self, rivals: Sequence[Reading], reading: Reading) -> bool:
        """A function that trips over one kind of board and not another wants the other."""
        for rival in rivals:
            pairs = [] if rival == reading else self._prober.side_by_side(reading, rival)
            if sum(mine is None for mine, _ in pairs) > sum(its is None for _, its in pairs):
                return True
        return False

    def lookalikes_of(self, chosen: Reading) -> list[Reading]:
        """Readings that did as well, and differ only in how the board is written."""
        return [
            each
            for each in self.engines[chosen.function]
            if (each.args, each.answer) == (chosen.args, chosen.answer)
            if (each.board, each.empty, each.marks) != (chosen.board, chosen.empty, chosen.marks)
        ]

    def rivals_of(self, chosen: Reading) -> list[Reading]:
        """One reading for each other way that the file may be meant to play."""
        different: list[Reading] = []
        for reading in self.finalists():
            if not any(self._are_the_same(reading, each) for each in [chosen, *different]):
                different.append(reading)
        if self._takes_its_mark_from_a_board(chosen):
            different.append(chosen._replace(plays="both"))
        different += self._with_the_marks_turned_round(chosen)
        different += self._without_its_free_cells(chosen)
        weaker = [*self._weaker_functions(chosen), *self._weaker_settings(chosen)]
        return list(dict.fromkeys(weaker + different))

    def _takes_its_mark_from_a_board(self, chosen: Reading) -> bool:
        """It keeps the mark that the first probe gave it, and a real game may give it the other."""
        if chosen.plays == "both" or self._prober.given.plays:
            return False
        set_by_ttt = {setting.partition("=")[0] for setting in chosen.set}
        data = self._prober.clues(chosen.function).data
        blank = {name for name in data.keys() - set_by_ttt if token(data[name]) in NOT_SET_YET}
        replies = list(self._prober.probe_replies(chosen))
        return any(
            all(token(reply.read.get(name)) == chosen.plays for reply in replies) for name in blank
        )

    def _with_the_marks_turned_round(self, chosen: Reading) -> list[Reading]:
        """It blocks where it could win. It may want the rival's mark, or want O to begin."""
        given, trials = self._prober.given, self._prober.trials
        if self._is_called(chosen) or any(trial.knows_its_mark for trial in trials(chosen)):
            return []
        swap = {"me": "other", "other": "me"}
        turned = []
        if given.args is None:
            turned.append(chosen._replace(args=tuple(swap.get(role, role) for role in chosen.args)))
        if given.marks is None and given.plays is None:
            turned.append(chosen._replace(marks=chosen.marks[::-1], plays="both"))
        return [each for each in turned if any(trial.is_perfect for trial in trials(each))]

    def _without_its_free_cells(self, chosen: Reading) -> list[Reading]:
        """A dict may hold only the cells that were played, and `new Array(9)` has holes."""
        prober = self._prober
        if prober.given.board or prober.clues(chosen.function).empty_cells or chosen.keys:
            return []
        arrays = self._outline.values.named("call", "Array")
        is_kept_bare = any(each.parent and each.parent.kind in _KEEPING for each in arrays)
        is_an_array_of_nulls = chosen.board in ("flat", "rows") and chosen.empty == "null"
        if not (chosen.board.startswith("dict") or (is_an_array_of_nulls and is_kept_bare)):
            return []
        sparse = chosen._replace(board=SPARSE + chosen.board, empty="null")
        trials = prober.trials(sparse, PATIENT)
        if sparse in prober.too_slow:  # a time-out rules nothing out
            return [sparse]
        is_legal = any(trial.reading == sparse and trial.legal == 1 for trial in trials)
        return [sparse] if is_legal and not prober.play_alike(chosen, sparse) else []

    def _are_the_same(self, first: Reading, second: Reading) -> bool:
        """Two functions that the program both calls are two levels, however alike they seem."""
        sources = {self._outline.functions[each.function].source for each in (first, second)}
        if len(sources) == 2:
            are_levels = self._is_called(first) and self._is_called(second)
        else:  # the same goes for two classes that share a method
            methods = {first.function, second.function}
            are_levels = len(methods) == 2 and all(map(self._times_built, methods))
        return not are_levels and self._prober.play_alike(first, second)

    def _weaker_settings(self, chosen: Reading) -> Iterator[Reading]:
        """The same call with another constant, such as "easy", is no wrong guess for being weak."""
        for trial in self.trials[chosen.function]:
            pairs = zip_longest(trial.reading.args, chosen.args, fillvalue="0")
            changed = [each for pair in pairs if pair[0] != pair[1] for each in pair]
            by_constants = changed and all(re.match(r'["\d]', each) for each in changed)
            is_same_otherwise = trial.reading._replace(args=chosen.args) == chosen
            if by_constants and is_same_otherwise and trial.legal == 1 and not trial.is_confirmed:
                yield trial.reading

    def _weaker_functions(self, chosen: Reading) -> Iterator[Reading]:
        """Functions that fail the probes, but may be the real engine or another of its levels."""
        own_calls = self._prober.clues(chosen.function).own_calls
        for name, trials in self.trials.items():
            legal = [trial for trial in trials if trial.legal == 1]
            if not legal or name == chosen.function or self._outline.prompts(name):
                continue
            best = max(legal, key=lambda trial: trial.score)
            lists_cells = any(trial.reading.answer.startswith("cells") for trial in legal)
            moves = sounds_like_a_move(name) or best.reading.answer == chosen.answer
            is_a_level = moves and not lists_cells and own_calls.program_uses(name)
            if not best.is_confirmed and (is_a_level or self._outline.wraps(name, chosen.function)):
                yield best.reading
