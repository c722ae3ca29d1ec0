"""The walk: follows every opponent line, a ply at a time, and records the engine's answers.

Lines that meet on a board are merged and carried on as one count, so the engine is asked once
for each position while every line is still counted.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product
from typing import Any

from ttt._model.game import Game
from ttt._model.results import BadLine, Kind, Lines
from ttt._model.strategy import Answer, Strategy, pack, unpack

Ask = Callable[[Iterable[str]], Iterable[Answer]]
Level = dict[int, Any]  # position -> how many lines reach it (a Fraction, when weighted)
_WATCH_EVERY = 1 << 14


class Rules:
    """The rules on packed boards. Each cell has two bits: the low one for X, the high one for O.

    X . O      01 00 10
    """

    def __init__(self, game: Game, mark: str) -> None:
        self.lane = "XO".index(mark)
        self.bits = [1 << 2 * (game.cells - 1 - cell) + self.lane for cell in range(game.cells)]
        self.everywhere = sum(self.bits)
        self.lines = set()
        for x, y, (dx, dy) in product(
            range(game.width), range(game.height), ((1, 0), (0, 1), (1, 1), (-1, 1))
        ):
            points = [(x + dx * step, y + dy * step) for step in range(game.k)]
            if all(0 <= px < game.width and py < game.height for px, py in points):
                self.lines.add(sum(self.bits[py * game.width + px] for px, py in points))
        self.finishers = lru_cache(1 << 17)(self._finishers)
        self.singly = lru_cache(1 << 17)(self._singly)

    def free(self, position: int) -> int:
        return self.everywhere & ~((position | position >> 1) << self.lane)

    def _finishers(self, stones: int) -> int:
        """The cells that would complete a line of these stones."""
        found = 0
        for line in self.lines:
            missing = line & ~stones
            if missing & (missing - 1) == 0:
                found |= missing
        return found

    def _singly(self, cells: int) -> list[int]:
        return [bit for bit in self.bits if bit & cells]


class Walk:
    """One side's walk. What it has found so far stays readable if `run` is cut short."""

    def __init__(self, game: Game, side: str, starts: Sequence[str] | None = None) -> None:
        """Every start must be unfinished, with the same player to move."""
        self.game, self.side = game, side
        self.starts = ["." * game.cells] if starts is None else starts
        self.strategy = Strategy(game, side)
        self.ends: list[Counter[str]] = []  # for each ply, the lines that end there
        self.bad_line: BadLine | None = None  # a shortest one
        self.finished = False
        self._own, self._theirs = Rules(game, side), Rules(game, "O" if side == "X" else "X")
        x_begins = all(board.count("X") == board.count("O") for board in self.starts)
        self._engine_begins = x_begins == (side == "X")

    @property
    def lines(self) -> Lines:
        return Lines(*(sum(ends[outcome] for ends in self.ends) for outcome in Lines._fields))

    def run(
        self,
        ask: Ask,
        *,
        admits: Callable[[str, int], bool] | None = None,
        watch: Callable[[], None] = lambda: None,
        weighted: bool = False,
    ) -> "Walk":
        """`admits` filters the opponent's first two moves. `weighted` scales lines by chance."""
        level: Level = dict.fromkeys(map(pack, self.starts), 1)
        while level:
            self.ends.append(Counter())
            if self._engines_turn(len(self.ends) - 1):
                level = self._engine_moves(level, ask, weighted)
            else:
                level = self._opponent_moves(level, admits if len(self.ends) <= 4 else None, watch)
        self.finished = True
        return self

    def _engines_turn(self, ply: int) -> bool:
        return (ply % 2 == 0) == self._engine_begins

    def _engine_moves(self, level: Level, ask: Ask, weighted: bool) -> Level:
        rules, ends, record = self._own, self.ends[-1], self.strategy.packed
        cells = self.game.cells
        unasked = [position for position in level if position not in record]
        record.update(zip(unasked, ask(unpack(each, cells) for each in unasked), strict=True))
        following: Level = {}
        for position, count in level.items():
            answer, free = record[position], rules.free(position)
            finishers = rules.finishers(position & rules.everywhere)
            legal = [cell for cell in answer.cells if rules.bits[cell] & free]
            if answer.fault or not legal or len(legal) < len(answer.cells):
                ends["fault"] += count
                self._found(answer.fault.kind if answer.fault else "illegal", position, ())
            for cell in legal:
                bit, share = rules.bits[cell], count * _chance(answer, cell) if weighted else count
                if bit & finishers:
                    ends["win"] += share
                elif bit == free:
                    ends["draw"] += share
                else:
                    following[position | bit] = following.get(position | bit, 0) + share
        return following

    def _opponent_moves(
        self, level: Level, admits: Callable[[str, int], bool] | None, watch: Callable[[], None]
    ) -> Level:
        rules, ends = self._theirs, self.ends[-1]
        following: Level = {}
        reached = following.get
        for position, count in _watched(level, watch):
            moves = free = rules.free(position)
            if admits:
                board = unpack(position, self.game.cells)
                moves &= sum(bit for cell, bit in enumerate(rules.bits) if admits(board, cell))
            if winning := moves & rules.finishers(position & rules.everywhere):
                ends["loss"] += count * winning.bit_count()
                self._found("loss", position, (rules.bits.index(rules.singly(winning)[0]),))
                moves ^= winning
            if moves and free & (free - 1) == 0:  # the last cell
                ends["draw"] += count
                continue
            for bit in rules.singly(moves):
                child = position | bit
                following[child] = reached(child, 0) + count
        return following

    def _found(self, kind: Kind, position: int, last: tuple[int, ...]) -> None:
        if self.bad_line:
            return
        stones_at_start = position.bit_count() - (len(self.ends) - 1)
        for start in self.starts:
            if pack(start).bit_count() == stones_at_start:
                route = self._route(pack(start), 0, position, set())
                if route is not None:
                    self.bad_line = BadLine(kind, start, route + last)
                    return
        raise AssertionError("the walk reached a position by no route")

    def _route(self, here: int, ply: int, goal: int, tried: set[int]) -> tuple[int, ...] | None:
        """Find the way to `goal` again, so that the walk need keep no parents."""
        if here == goal:
            return ()
        if here & ~goal or here in tried:
            return None
        tried.add(here)
        rules = self._own if self._engines_turn(ply) else self._theirs
        cells: Sequence[int] = range(self.game.cells)
        if rules is self._own:  # another shard's position has no answer here
            cells = self.strategy.packed.get(here, Answer(())).cells
        for cell in cells:
            if rules.bits[cell] & rules.free(here):
                rest = self._route(here | rules.bits[cell], ply + 1, goal, tried)
                if rest is not None:
                    return (cell, *rest)
        return None


def _chance(answer: Answer, cell: int) -> Fraction | int:
    return answer.chances[answer.cells.index(cell)] if answer.chances else 1


def _watched(level: Level, watch: Callable[[], None]) -> Iterator[tuple[int, Any]]:
    items = iter(level.items())
    while batch := list(islice(items, _WATCH_EVERY)):
        watch()
        yield from batch


def from_record(strategy: Strategy) -> Ask:
    """Answers for a second walk. A board that the record lacks gets no move, which is a fault."""
    return lambda boards: (strategy.get(board, Answer(())) for board in boards)
