"""What an engine does on a board, beside what each move there is really worth."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ttt import engine
from ttt._checks.game_log import fault_in
from ttt._model.claims import NEVER_LOSES, Claim
from ttt._model.game import Game
from ttt._model.results import Result
from ttt._model.strategy import Answer
from ttt._players.simple import worth_of_moves

MAX_CELLS = 12  # the worth of every move is found by plain minimax
_LARGEST_SAMPLE = 150
_FREE_CELLS_FOR_SPEED = 5


class Choice(NamedTuple):
    board: str
    played: frozenset[int]  # the free cells that the engine may take
    faulty: bool  # it may crash here, or play an illegal move
    worths: dict[int, int]  # of each free cell: 1 wins, 0 draws, -1 loses
    fault_detail: str = ""
    claim: str = ""  # the one that it is judged by, unless that is about how games end
    keeping: frozenset[int] = frozenset()  # the moves that keep that claim

    @property
    def side(self) -> str:
        return engine.to_move(self.board)

    @property
    def holds(self) -> frozenset[int]:
        """The moves that do not lose. There are none if the game is lost already."""
        if self.claim:
            return self.keeping
        return frozenset(cell for cell, worth in self.worths.items() if worth >= 0)

    @property
    def best(self) -> frozenset[int]:
        """Those of the highest worth. Keeping a claim counts for more."""
        top = max(self.worths.values())
        by_worth = frozenset(cell for cell, worth in self.worths.items() if worth == top)
        if not self.claim:
            return by_worth
        return (self.keeping & by_worth) or self.keeping

    @property
    def throws_the_game(self) -> bool:
        return bool(self.holds) and not self.played <= self.holds

    @property
    def is_blunder(self) -> bool:
        return self.faulty or self.throws_the_game

    @property
    def is_perfect(self) -> bool:
        return not self.faulty and self.played <= self.best


def choice_of(
    board: str, answer: Answer, worths: dict[int, int], claim: Claim = NEVER_LOSES
) -> Choice:
    played = frozenset(cell for cell in answer.cells if cell in worths)
    fault = fault_in(answer, board)
    choice = Choice(board, played, bool(fault) or not played, worths, fault.detail if fault else "")
    if claim.judge is None:
        return choice
    keeping = frozenset(cell for cell in worths if not claim.is_broken_at(board, cell))
    return choice._replace(claim=claim.name, keeping=keeping)


def choices_of(
    answers: Iterable[tuple[str, Answer]], game: Game, claim: Claim = NEVER_LOSES
) -> list[Choice]:
    """An answer that ttt itself may have spoiled says nothing of the engine, and is left out."""
    return [
        choice_of(board, answer, worth_of_moves(board, game), claim)
        for board, answer in answers
        if not answer.excuse
    ]


def recorded_choices(result: Result, claim: Claim = NEVER_LOSES) -> list[Choice]:
    """Those that the engine made in its own games. Nothing more is asked of it."""
    records = (side.strategy for side in result.sides.values() if side.strategy is not None)
    return choices_of(
        (entry for record in records for entry in record.entries()), result.game, claim
    )


def quick_sample(choices: Sequence[Choice], most_free: int = 0) -> list[Choice]:
    """Some of those whose boards are full enough for any search to be quick."""
    most_free = max(most_free, _FREE_CELLS_FOR_SPEED)
    quick = [choice for choice in choices if len(choice.worths) <= most_free]
    return quick[:: len(quick) // _LARGEST_SAMPLE + 1]


def fullest(choices: Iterable[Choice]) -> Choice:
    """The board with the fewest free cells is the easiest to read, and to debug."""
    return min(choices, key=lambda choice: (len(choice.worths), choice.board))
