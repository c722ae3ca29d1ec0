"""The walk: follows every opponent line, a ply at a time, and records the engine's answers.

Lines that meet on a board are merged and carried on as one count, so the engine is asked once
for each position while every line is still counted. A position is a packed board.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from ttt._checks.packed_rules import Rules
from ttt._model.claims import NEVER_LOSES, Claim
from ttt._model.game import Game
from ttt._model.results import BadLine, Kind, Lines
from ttt._model.strategy import Answer, Strategy, pack, unpack

Ask = Callable[[Iterable[str]], Iterable[Answer]]  # boards -> their answers, in order
Admits = Callable[[str, int], bool]  # may the opponent take this cell, in this shard?
Level = dict[int, Any]  # position -> how many lines reach it (a Fraction, when weighted)

_SHARDED_PLIES = 4  # shards differ only in the opponent's first two moves
_WATCH_EVERY = 16_384  # positions


class Walk:
    """One side's walk. What it has found so far stays readable if `run` is cut short."""

    def __init__(
        self,
        game: Game,
        side: str,
        starts: Sequence[str] | None = None,
        claims: Sequence[Claim] = (),
    ) -> None:
        """Every start must be unfinished, with the same player to move."""
        self.game, self.side = game, side
        self.starts = ["." * game.cells] if starts is None else starts
        self.strategy = Strategy(game, side)
        self.ends: list[Counter[str]] = []  # for each ply, the lines that end there, by outcome
        self.applied = Counter[str]()  # for each claim, the moves of which it asked something
        self.finished = False
        # By kind and claim, the first to be found, and so a shortest one.
        self._bad_lines: dict[tuple[Kind, str], BadLine] = {}
        self._claims = [claim for claim in claims if claim.judge]
        self._judged: set[int] = set()
        self._engines_rules = Rules(game, side)
        self._opponents_rules = Rules(game, {"X": "O", "O": "X"}[side])
        x_begins = all(board.count("X") == board.count("O") for board in self.starts)
        self._movers = "XO" if x_begins else "OX"

    @property
    def lines(self) -> Lines:
        total = sum(self.ends, Counter())
        return Lines(total["win"], total["draw"], total["loss"], total["fault"])

    @property
    def bad_line(self) -> BadLine | None:
        """A shortest loss, crash or illegal move."""
        return self.bad_line_for(NEVER_LOSES)

    def bad_line_for(self, claim: Claim) -> BadLine | None:
        return next(filter(claim.is_broken_by, self._bad_lines.values()), None)

    def run(
        self,
        ask: Ask,
        *,
        admits: Admits | None = None,
        watch: Callable[[], None] = lambda: None,
        on_answer: Callable[[int], None] = lambda position: None,
        weighted: bool = False,
    ) -> "Walk":
        """`watch` and `on_answer` may raise, to stop it. `weighted` scales lines by chance."""
        level: Level = {pack(board): 1 for board in self.starts}
        while level:
            ply = len(self.ends)
            self.ends.append(Counter())
            if self._is_engines_turn(ply):
                self._record_answers(level, ask, on_answer)
                next_level = self._engine_moves(level, weighted)
                self._judge_moves(level, watch)
                level = next_level
            else:
                level = self._opponent_moves(level, admits if ply < _SHARDED_PLIES else None, watch)
        self.finished = True
        return self

    def _is_engines_turn(self, ply: int) -> bool:
        return self._movers[ply % 2] == self.side

    def _record_answers(self, level: Level, ask: Ask, on_answer: Callable[[int], None]) -> None:
        record, cells = self.strategy.packed, self.game.cells
        unasked = [position for position in level if position not in record]
        answers = ask(unpack(position, cells) for position in unasked)
        for position, answer in zip(unasked, answers, strict=True):
            record[position] = answer
            on_answer(position)

    def _engine_moves(self, level: Level, weighted: bool) -> Level:
        """The engine takes each cell of its answer."""
        rules, ends, record = self._engines_rules, self.ends[-1], self.strategy.packed
        next_level: Level = {}
        for position, count in level.items():
            answer, free = record[position], rules.free(position)
            legal = [cell for cell in answer.cells if rules.bits[cell] & free]
            if answer.fault or not legal or len(legal) < len(answer.cells):
                ends["fault"] += count
                self._found(answer.fault.kind if answer.fault else "illegal", position, ())
            winning = rules.winning_cells(position & rules.everywhere)
            for cell in legal:
                move = rules.bits[cell]
                share = count * _chance(answer, cell) if weighted else count
                if move & winning:
                    ends["win"] += share
                elif move == free:  # the last cell
                    ends["draw"] += share
                else:
                    after = position | move
                    next_level[after] = next_level.get(after, 0) + share
        return next_level

    def _judge_moves(self, level: Level, watch: Callable[[], None]) -> None:
        """Holds each legal move of this ply to each claim that is not broken yet."""
        if len(self.starts) == 1:  # then no position comes again at a later ply
            self._judged.clear()
        for position, _ in _watched(level, watch) if self._claims else ():
            if position not in self._judged:
                self._judged.add(position)
                self._judge_answer(position)

    def _judge_answer(self, position: int) -> None:
        board, answer = unpack(position, self.game.cells), self.strategy.packed[position]
        legal = [cell for cell in answer.cells if board[cell] == "."]
        for claim in self._claims:
            if claim.judge and ("claim", claim.name) not in self._bad_lines:
                self.applied[claim.name] += sum(claim.judge(board, c) is not None for c in legal)
                for cell in claim.breaking_cells(board, legal, not answer.unenumerated)[:1]:
                    line = self.line_through("claim", position, (cell,))
                    self._bad_lines["claim", claim.name] = line._replace(claim=claim.name)

    def _opponent_moves(
        self, level: Level, admits: Admits | None, watch: Callable[[], None]
    ) -> Level:
        """The opponent takes each free cell."""
        rules, ends = self._opponents_rules, self.ends[-1]
        next_level: Level = {}
        for position, count in _watched(level, watch):
            moves = free = rules.free(position)
            if admits:
                board = unpack(position, self.game.cells)
                moves &= sum(bit for cell, bit in enumerate(rules.bits) if admits(board, cell))
            winning = moves & rules.winning_cells(position & rules.everywhere)
            if winning:
                ends["loss"] += count * winning.bit_count()
                lowest_cell = rules.bits.index(rules.each_bit(winning)[0])
                self._found("loss", position, (lowest_cell,))
                moves &= ~winning
            if moves and free.bit_count() == 1:  # the last cell
                ends["draw"] += count
                continue
            for move in rules.each_bit(moves):
                after = position | move
                next_level[after] = next_level.get(after, 0) + count
        return next_level

    def _found(self, kind: Kind, position: int, last_moves: tuple[int, ...]) -> None:
        if (kind, "") not in self._bad_lines:
            self._bad_lines[kind, ""] = self.line_through(kind, position, last_moves)

    def line_through(self, kind: Kind, position: int, last_moves: tuple[int, ...]) -> BadLine:
        """For a position of this ply. The way there is sought again, so no parents are kept."""
        moves_made = len(self.ends) - 1
        for start in self.starts:
            if pack(start).bit_count() + moves_made == position.bit_count():
                route = self._route(pack(start), 0, position, set())
                if route is not None:
                    return BadLine(kind, start, route + last_moves)
        raise AssertionError("the walk reached a position by no route")

    def _route(self, here: int, ply: int, goal: int, tried: set[int]) -> tuple[int, ...] | None:
        """Moves from `here` to `goal` in which the engine keeps to its record."""
        if here == goal:
            return ()
        has_a_wrong_mark = here & ~goal
        if has_a_wrong_mark or here in tried:
            return None
        tried.add(here)
        if self._is_engines_turn(ply):
            answer = self.strategy.packed.get(here, Answer(()))  # none, in another shard's lines
            rules, cells = self._engines_rules, answer.cells
        else:
            rules, cells = self._opponents_rules, tuple(range(self.game.cells))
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
