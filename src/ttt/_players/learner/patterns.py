"""Finds the stored patterns most like a board, and the moves that they suggest."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property


class Patterns:
    """One side's patterns.

    A pattern applies to a board if it has all of the board's marks and more. The fewer more, the
    more alike they are. Each of the most alike votes for its further marks of this side, once
    for each time it occurred.
    """

    def __init__(self, side: str, counts: Mapping[str, int]) -> None:
        self._side, self.counts = side, dict(counts)

    def votes(self, board: str) -> Mapping[int, int]:
        """By cell. Empty if no pattern applies."""
        free = [cell for cell, mark in enumerate(board) if mark == "."]
        one_move_on = {
            cell: count
            for cell in free
            if (count := self.counts.get(board[:cell] + self._side + board[cell + 1 :]))
        }
        if one_move_on:  # the usual case, which needs no index
            return one_move_on
        votes = Counter[int]()
        for pattern in self._most_alike(board):
            for cell in free:
                if pattern[cell] == self._side:
                    votes[cell] += self.counts[pattern]
        return votes

    @cached_property
    def _emptiest_first(self) -> list[str]:
        return sorted(self.counts, key=lambda pattern: -pattern.count("."))

    @cached_property
    def _having(self) -> Mapping[tuple[int, str], int]:
        """For a cell and a mark, the patterns that have it: bit n is `_emptiest_first[n]`."""
        having = defaultdict[tuple[int, str], int](int)
        for cell, column in enumerate(zip(*reversed(self._emptiest_first), strict=True)):
            for mark in "XO":
                digits = "".join("1" if held == mark else "0" for held in column)
                having[cell, mark] = int(digits, 2)
        return having

    def _most_alike(self, board: str) -> Iterator[str]:
        applying = (1 << len(self.counts)) - 1
        for cell, mark in enumerate(board):
            if mark != ".":
                applying &= self._having[cell, mark]
        most_free = 0
        while applying:
            lowest = applying & -applying
            applying ^= lowest
            pattern = self._emptiest_first[lowest.bit_length() - 1]
            if pattern.count(".") < most_free:
                return
            if pattern != board:
                most_free = pattern.count(".")
                yield pattern
