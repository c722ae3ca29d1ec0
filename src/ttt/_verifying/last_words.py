"""Judges `names-result`: whether what a program says at the end tells the outcomes apart.

It needs no language. What is said during games too is no result, and nor is a number that takes
many values, such as a cell or a time.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from ttt import engine
from ttt._boards import boards_along
from ttt._model.referee import Trial
from ttt._verifying.rule_tables import EMPTY

Words = tuple[str, ...]
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_MOST_VALUES_OF_A_RESULT = 3


def winner_of(trial: Trial) -> str | None:
    return engine.winner(boards_along(EMPTY, trial.moves)[-1])


class LastWords:
    def __init__(self, trials: Sequence[Trial]) -> None:
        """They are whole games, all with one setting."""
        self._trials = trials
        self._values: dict[tuple[str, int], set[str]] = defaultdict(set)
        earlier = {line for trial in trials for line in trial.earlier_words}
        at_the_end = {line for each in trials for line in (*each.last_words, *each.after_enter)}
        for line in earlier | at_the_end:
            for place, number in enumerate(_NUMBER.findall(line)):
                self._values[_NUMBER.sub("#", line), place].add(number)
        self._earlier = set(map(self._without_noise, earlier))

    def of(self, trial: Trial) -> Words:
        return self._telling(trial.last_words) + self._telling(trial.after_enter)

    def confusion(self) -> tuple[Trial, Trial] | None:
        """Two games with other outcomes and the same words. The first is likelier to be wrong."""
        first_with: dict[tuple[str, Words], dict[str | None, Trial]] = defaultdict(dict)
        for trial in self._trials:
            first_with[trial.marks, self.of(trial)].setdefault(winner_of(trial), trial)
        for alike in first_with.values():
            for pair in combinations(alike.values(), 2):
                odd, usual = sorted(
                    pair, key=lambda trial: (-self.ways_to_end(trial), len(trial.moves))
                )
                return odd, usual
        return None

    def ways_to_end(self, like: Trial) -> int:
        """How many different words it has for that outcome."""
        alike = [each for each in self._trials if winner_of(each) == winner_of(like)]
        return len({self.of(trial) for trial in alike})

    def usual(self) -> dict[str | None, str]:
        """By winner, the commonest words, without those that every ending has."""
        counts: dict[str | None, Counter[Words]] = defaultdict(Counter)
        for trial in self._trials:
            counts[winner_of(trial)][self._telling(trial.last_words) or self.of(trial)] += 1
        said = {winner: each.most_common(1)[0][0] for winner, each in counts.items()}
        everywhere = {line for words in said.values() for line in words if len(said) > 1}
        everywhere = everywhere.intersection(*said.values())
        return {
            winner: " ".join([line for line in words if line not in everywhere] or words)
            for winner, words in said.items()
        }

    def _telling(self, lines: Iterable[str]) -> Words:
        return tuple(line for line in map(self._without_noise, lines) if line not in self._earlier)

    def _without_noise(self, line: str) -> str:
        form, places = _NUMBER.sub("#", line), iter(range(len(line)))

        def kept(number: re.Match[str]) -> str:
            is_noise = len(self._values[form, next(places)]) > _MOST_VALUES_OF_A_RESULT
            return "#" if is_noise else number[0]

        return _NUMBER.sub(kept, line)
