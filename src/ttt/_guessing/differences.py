"""Where a reading differs from the way that the file itself calls the function."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from ttt._guessing import names
from ttt._guessing.call_site import CallSite
from ttt._guessing.clues import Clues
from ttt._guessing.reading import Given, Reading
from ttt._guessing.syntax.values import DEFAULT, UNKNOWN
from ttt._model.obstacles.of_guessing import SuppliedOtherwise

_BOTH_FLAGS = {"true", "false"}


def compare(what: str, ours: set[str], its: set[str], advice: str) -> Iterator[SuppliedOtherwise]:
    if others := its - ours:
        in_words = " or ".join(sorted(ours))
        yield SuppliedOtherwise(what, in_words, tuple(sorted(others)), advice, bool(ours & its))


class Comparison:
    """The file's calls of one function, held against one reading of it."""

    def __init__(self, clues: Clues, reading: Reading) -> None:
        self._clues, self._reading = clues, reading
        self.sites = [CallSite(clues.outline, call, reading) for call in clues.own_calls.calls]
        self._placed = {mark for site in self.sites for mark in site.placed}

    def own_marks(self) -> set[str]:
        """The marks that the program has the function play. Empty if the file does not show."""
        reading = self._reading
        if self._placed or "me" not in reading.args[: len(self._clues.function.parameters)]:
            return self._placed
        passed = self._clues.own_calls.passed(reading.args.index("me"), reading.marks)
        return passed & set(reading.marks)

    def differences(self, given: Given, options: Mapping[str, Any]) -> list[SuppliedOtherwise]:
        """What the user has given with a flag is the user's choice, and no difference."""
        reading, found = self._reading, list[SuppliedOtherwise]()
        if given.plays is None and reading.plays != "both":
            what, advice = f"the mark that {reading.function} plays", "Choose one with --plays."
            found += compare(what, {reading.plays}, self._placed or self._marks_on_offer(), advice)
        if given.args is not None:
            return found
        parameters = self._clues.function.parameters
        for position, (parameter, role) in enumerate(zip_longest(parameters, reading.args)):
            is_chosen = role in ("me", "other") and given.plays is not None
            if parameter and parameter.name not in options and not is_chosen:
                found += self.of_argument(position, role or DEFAULT)
        if self._clues.function.open and self._clues.own_calls.may_pass_more(options):
            what = f"what else {reading.function} is given"
            found += compare(what, {"nothing"}, {UNKNOWN}, "Give it with --args or --option.")
        return found

    def _marks_on_offer(self) -> set[str]:
        """A function that is told its mark may be told either, unless the file fixes one."""
        clues, reading = self._clues, self._reading
        keeps_it = any(setting.endswith("=me") for setting in reading.set)
        is_fixed = self.sites or (clues.named_marks() and not keeps_it)
        pairs = zip(clues.function.parameters, reading.args, strict=False)
        is_told = any(role == "me" and each.name in names.MARK for each, role in pairs)
        return set(reading.marks) if is_told and not is_fixed else set()

    def of_argument(self, position: int, role: str) -> Iterator[SuppliedOtherwise]:
        if role in ("board", "game"):
            return
        reading, own_calls = self._reading, self._clues.own_calls
        name = self._clues.function.parameters[position].name
        what, advice = f"{name} in {reading.function}", "Choose the value with --args."
        if role == "me" and self.passes_the_rivals_mark(position):
            yield from compare(what, {"the engine's mark"}, {"the opponent's"}, advice)
            return
        ours, its = {role}, own_calls.passed(position)
        if role == DEFAULT:
            ours = {own_calls.default(position)}
        elif role in ("is-x", "is-o") and (UNKNOWN in its or its == _BOTH_FLAGS):
            return
        elif role in ("me", "other") or role in reading.marks:
            its = own_calls.passed(position, reading.marks)
            if role in ("me", "other"):
                ours = self._marks_for(role, its)
        yield from compare(what, ours, its, advice)

    def passes_the_rivals_mark(self, position: int) -> bool:
        name = self._clues.function.parameters[position].name
        return any(site.passes_the_rivals_mark(position, name) for site in self.sites)

    def _marks_for(self, role: str, its: set[str]) -> set[str]:
        reading = self._reading
        if reading.plays != "both":
            own = {reading.plays}
        elif self._placed and len(its) == 1:
            own = self._placed
        else:
            own = set(reading.marks)
        return own if role == "me" else set(map(reading.rival_of, own))
