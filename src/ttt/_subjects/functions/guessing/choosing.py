"""Chooses the calls that the probes bear out.

Nothing here asks whether the engine wins under a call: only whether it sees the obvious.
"""

from collections.abc import Sequence

from ttt._subjects.functions.calls import Call
from ttt._subjects.functions.guessing import known_forms
from ttt._subjects.functions.guessing.outline import sounds_like_a_move
from ttt._subjects.functions.guessing.prober import Prober
from ttt._subjects.functions.guessing.rivals import MOST_RIVALS
from ttt._subjects.functions.guessing.trial import Trial


class Chooser:
    def __init__(self, prober: Prober, trials: Sequence[Trial]) -> None:
        self._prober, self._outline = prober, prober.outline
        self.trials = {
            name: self._on_its_own_board([t for t in trials if t.call.function == name])
            for name in dict.fromkeys(trial.call.function for trial in trials)
        }
        best = {name: self._best_calls(name, trials) for name, trials in self.trials.items()}
        self.engines = {
            name: [each for each in calls if not self._trips_more_than_one_of(calls, each)]
            for name, calls in best.items()
            if calls
        }

    def _on_its_own_board(self, trials: list[Trial]) -> list[Trial]:
        """The file's own blank board comes first, even if it plays better on another."""
        empty_cells = self._prober.clues(trials[0].call.function).empty_cells
        return [trial for trial in trials if trial.call.empty in empty_cells] or trials

    def _best_calls(self, name: str, trials: list[Trial]) -> list[Call]:
        """Those of one function that the probes cannot tell apart. Empty if it is no engine."""
        native = known_forms.native_call(self._prober, name)
        if native and known_forms.plays_natively(self._prober, native):
            return [native]
        # An engine may half work with marks that are not its own, and then lose for that reason.
        confirmed = [
            trial
            for trial in trials
            if trial.is_confirmed and (trial.knows_its_mark or self._has_its_marks(trial.call))
        ]
        if not confirmed:
            return self._weak_but_plain(trials)
        if any(trial.wins_and_blocks for trial in confirmed):
            top = max(trial.score for trial in confirmed)
            confirmed = [trial for trial in confirmed if trial.score == top]
        sure = [trial for trial in confirmed if trial.knows_its_mark]
        # An engine that can be told its side, or can work it out, is judged on both as it stands.
        either = [trial for trial in sure if trial.call.plays == "both"]
        best = either or sure or confirmed
        # A rare shape, such as a dict for a list, counts only if it does better than a usual one.
        least_cost = min(trial.cost for trial in best)
        shapes = {trial.call.board for trial in best if trial.cost == least_cost}
        return list(dict.fromkeys(trial.call for trial in best if trial.call.board in shapes))

    def _has_its_marks(self, call: Call) -> bool:
        """Whether the user or the file gave these marks. Any file has a 1 in it somewhere."""
        clues = self._prober.clues(call.function)
        pairs = [self._prober.given.marks, clues.named_marks(), *clues.written_pairs()]
        return (
            any(set(pair or ()) == set(call.marks) for pair in pairs)
            or not self._outline.letters.isdisjoint(call.marks)
            or call.form == "board"
        )

    def _weak_but_plain(self, trials: list[Trial]) -> list[Call]:
        """A weak function is judged too, where there is only one way to call it."""
        trials = [t for t in trials if t.is_mostly_legal and self._is_plainly_the_engine(t.call)]
        best = min(((-trial.legal, trial.cost) for trial in trials), default=None)
        calls = [trial.call for trial in trials if (-trial.legal, trial.cost) == best]
        return calls if all(self._prober.play_alike(calls[0], each) for each in calls) else []

    def _is_plainly_the_engine(self, call: Call) -> bool:
        """It has no rival, and needs no value that ttt would make up."""
        name, outline = call.function, self._outline
        others = outline.functions.keys() - {name, *outline.helpers(name)}
        if not sounds_like_a_move(name) or any(
            sounds_like_a_move(other) and not outline.prompts(other) for other in others
        ):
            return False
        is_plain = set(call.args) <= {"board", "me", "other", "default", "inf", "-inf"}
        if not is_plain or not self._has_its_marks(call):
            return False
        if "me" in call.args:
            return call.plays == "both"
        own, _other = self._prober.clues(name).named_marks() or (None, None)
        return call.plays == own or call.form == "board"

    def _trips_more_than_one_of(self, rivals: Sequence[Call], call: Call) -> bool:
        """A function that trips over one kind of board and not another wants the other."""
        for rival in rivals:
            pairs = [] if rival == call else self._prober.side_by_side(call, rival)
            if sum(mine is None for mine, _ in pairs) > sum(its is None for _, its in pairs):
                return True
        return False

    def finalists(self) -> list[Call]:
        """The best calls of each engine that is no mere part of another."""
        return [
            call
            for name, calls in self.engines.items()
            if not any(self._is_part_of(name, other) for other in self.engines)
            for call in calls
        ]

    def _is_part_of(self, name: str, other: str) -> bool:
        """Of two halves of one search, such as `max_value` and `min_value`, the surer one leads."""
        if self._outline.call_each_other(name, other):
            return self._knows_its_mark(other) and not self._knows_its_mark(name)
        return self._outline.wraps(other, name)

    def _knows_its_mark(self, name: str) -> bool:
        return any(trial.knows_its_mark for trial in self.trials[name])

    def lookalikes_of(self, chosen: Call) -> list[Call]:
        """Calls that did as well, and differ only in how the board is written."""
        return [
            each
            for each in self.engines[chosen.function]
            if (each.args, each.answer) == (chosen.args, chosen.answer)
            if (each.board, each.empty, each.marks) != (chosen.board, chosen.empty, chosen.marks)
        ][:MOST_RIVALS]
