"""Random games: Hypothesis draws the opponent's moves against the live engine, and shrinks a loss.

Finding nothing proves nothing. Hypothesis never repeats a sequence of choices, so a game draws
only what can change it: a choice that made no difference would let the same game come again.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from hypothesis import strategies as st

from ttt._checks.hunting import Inconsistent, hunt
from ttt._model.claims import NEVER_LOSES, Claim
from ttt._model.game import Game
from ttt._model.results import BadLine
from ttt._model.strategy import Answer

SEEDS = range(32)  # for the rolls of a random engine

Play = Callable[[str, str], Answer]  # board, rolls -> one live answer
Opponent = Callable[[str], Sequence[int]]  # board -> the free cells that it would try
Admits = Callable[[str, int], bool]  # may the opponent take this cell, in this shard?
Choose = Callable[[Sequence[int]], int]


class Mismatch(NamedTuple):
    """A live answer that the record does not allow."""

    board: str
    recorded: Answer
    live: Answer


class Played(NamedTuple):
    start: str
    moves: tuple[int, ...]
    finding: BadLine | Mismatch | None = None


class Games(NamedTuple):
    played: tuple[Played, ...]  # no two alike; those that were played to shrink a loss too
    finding: BadLine | Mismatch | None  # from the shortest game that had one


def free_cells(board: str) -> list[int]:
    return [cell for cell, mark in enumerate(board) if mark == "."]


def completes_streak(board: Sequence[str], cell: int, game: Game) -> bool:
    """Whether the mark on `cell` is one of k in a row, counting outwards from it."""

    def same_marks(down: int, right: int) -> int:
        row, column = divmod(cell, game.width)
        count = 0
        while True:
            row, column = row + down, column + right
            on_board = row in range(game.height) and column in range(game.width)
            if not on_board or board[row * game.width + column] != board[cell]:
                return count
            count += 1

    return any(
        same_marks(down, right) + 1 + same_marks(-down, -right) >= game.k
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
    )


class _EngineRolls(Exception):
    """The engine takes random numbers, so the games must begin again and draw a seed for those."""


@dataclass(frozen=True)
class Match:
    game: Game
    side: str
    play: Play
    record: Mapping[str, Answer]
    starts: Sequence[str]
    opponent: Opponent = free_cells
    admits: Admits | None = None
    claims: Sequence[Claim] = (NEVER_LOSES,)
    engine_rolls: bool = False

    def one_game(self, choose: Choose) -> Played:
        start = board = self.starts[choose(range(len(self.starts)))]
        seed = choose(SEEDS) if self.engine_rolls else 0
        moves: tuple[int, ...] = ()
        rolls: tuple[str, ...] = ()
        while "." in board:
            mark = "X" if board.count("X") == board.count("O") else "O"
            if mark == self.side:
                rolls += (f"s{seed * self.game.cells + len(moves)}",)  # another for each turn
                answer = self._ask(board, rolls[-1])
                if board in self.record and not answer.is_within(self.record[board]):
                    return Played(start, moves, Mismatch(board, self.record[board], answer))
                if not _is_legal(answer, board):
                    kind = answer.fault.kind if answer.fault else "illegal"
                    return self._ended_by(BadLine(kind, start, moves, rolls))
                cells: Sequence[int] = answer.cells
            else:
                cells = self._opponents_cells(board)
            if not cells:  # every line from here is another shard's
                break
            cell = choose(cells)
            moves += (cell,)
            for claim in self.claims if mark == self.side else ():
                if claim.is_broken_at(board, cell):
                    return self._ended_by(BadLine("claim", start, moves, rolls, claim.name))
            board = board[:cell] + mark + board[cell + 1 :]
            if completes_streak(board, cell, self.game):
                if mark == self.side:
                    break
                return self._ended_by(BadLine("loss", start, moves, rolls))
        return Played(start, moves)

    def _ended_by(self, line: BadLine) -> Played:
        breaks_a_claim = any(claim.is_broken_by(line) for claim in self.claims)
        return Played(line.start, line.moves, line if breaks_a_claim else None)

    def _ask(self, board: str, rolls: str) -> Answer:
        answer = self.play(board, rolls)
        if answer.rolls and not self.engine_rolls:
            raise _EngineRolls
        return answer

    def _opponents_cells(self, board: str) -> Sequence[int]:
        admitted = [
            cell for cell in free_cells(board) if not self.admits or self.admits(board, cell)
        ]
        return [cell for cell in self.opponent(board) if cell in admitted] or admitted


def default_count(game: Game) -> int:
    """Enough for most of the lines of 3x3. A longer game costs more, and no number covers it."""
    if game.cells <= 9:
        return 400
    return 100 if game.cells <= 36 else 10


def _is_legal(answer: Answer, board: str) -> bool:
    return bool(answer.cells) and not answer.fault and set(answer.cells) <= set(free_cells(board))


def play_games(
    game: Game,
    side: str,
    play: Play,
    record: Mapping[str, Answer],
    starts: Sequence[str],
    seed: int,
    admits: Admits | None = None,
    *,
    count: int | None = None,
    opponent: Opponent = free_cells,
    claims: Sequence[Claim] = (NEVER_LOSES,),
) -> Games:
    """Play up to `count` games, one at a time. Fewer, if one fails or there are no more."""
    count = count or default_count(game)
    match = Match(game, side, play, record, starts, opponent, admits, claims)
    try:
        return _play_match(match, count, seed)
    except _EngineRolls:
        return _play_match(replace(match, engine_rolls=True), count, seed)


def _play_match(match: Match, count: int, seed: int) -> Games:
    played: list[Played] = []

    def fails(choose: Choose) -> bool:
        played.append(match.one_game(choose))
        return played[-1].finding is not None

    try:
        hunt(lambda data: fails(partial(_draw_one, data)), count, seed)
    except Inconsistent:  # the engine has randomness that ttt cannot see, so draw whole games
        hunt(lambda data: fails(data.draw(st.randoms(use_true_random=True)).choice), count, seed)
    distinct = {(game.start, game.moves): game for game in played}
    failed = [game for game in played if game.finding]
    if not failed:
        return Games(tuple(distinct.values()), None)
    shortest = min(failed, key=lambda game: (len(game.moves), game.moves))
    return Games(tuple(distinct.values()), shortest.finding)


def _draw_one(data: st.DataObject, options: Sequence[int]) -> int:
    if len(options) == 1:
        return options[0]
    return options[data.draw(st.integers(0, len(options) - 1))]
