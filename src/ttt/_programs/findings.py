"""What the games against one way through the menus have shown so far."""

from collections import Counter
from threading import Lock
from typing import NamedTuple

from ttt import engine
from ttt._boards import boards_along
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.results import Kind, Lines
from ttt._model.strategy import Answer, Fault, Strategy
from ttt._programs.branches import why_unenumerated
from ttt._programs.live_game import EMPTY_BOARD, LiveGame, Opening, Turn

Moves = tuple[int, ...]


class Played(NamedTuple):
    """A game, with all that it takes to play it again."""

    opening: Opening  # its route has the scripts that were used
    moves: Moves
    scripts: tuple[str, ...]  # for each input, from starting the program on
    kind: Kind | None = None  # of its failure


def played(opening: Opening, game: LiveGame, last: Turn) -> Played:
    """The scripts give the rolls as plain numbers, so that a repeat needs no stand-in for them."""
    scripts = tuple(seen.rolls.script for seen in game.run.seen)
    if last.fault:
        return Played(opening, game.moves, scripts, last.fault.kind)
    return Played(opening, game.moves, scripts, "loss" if game.is_lost else None)


class Findings:
    """Several threads may add to it at once."""

    def __init__(self, side: str) -> None:
        self.side = side
        self.games: dict[Moves, Played] = {}  # those that ended by the rules
        self.faults: dict[Moves, tuple[Played, Fault]] = {}
        self.obstacles: dict[type[Obstacle], Obstacle] = {}  # the first of each kind
        self.inferred: Moves | None = None  # a game whose last move the program did not show
        self.crash_after_end: tuple[Moves, str] | None = None
        self._failures: list[Played] = []
        self._lock = Lock()

    def add_obstacle(self, obstacle: Obstacle) -> None:
        self.obstacles.setdefault(type(obstacle), obstacle)

    def add(self, opening: Opening, game: LiveGame, turn: Turn) -> None:
        """Call it after each turn."""
        has_replied = turn.reply is not None or turn.fault
        if has_replied and (unenumerated := why_unenumerated(turn.seen)):
            self.add_obstacle(unenumerated)
        if turn.obstacle:
            self.add_obstacle(turn.obstacle)
        elif game.is_over:
            with self._lock:
                self._add_game(played(opening, game, turn), turn)

    def _add_game(self, game: Played, turn: Turn) -> None:
        if game.kind and game.moves not in self.games and game.moves not in self.faults:
            self._failures.append(game)
        if turn.fault:
            self.faults.setdefault(game.moves, (game, turn.fault))
            return
        self.games.setdefault(game.moves, game)
        if turn.is_inferred:
            self.inferred = min(self.inferred or game.moves, game.moves)
        for seen in turn.seen:
            if seen.state == "crashed":
                crash = (game.moves, seen.error)
                self.crash_after_end = min(self.crash_after_end or crash, crash)

    def failures(self) -> list[Played]:
        """The shortest first."""
        with self._lock:
            return sorted(self._failures, key=lambda game: (len(game.moves), game.moves))

    def lines(self) -> Lines:
        winners = Counter(engine.winner(boards_along(EMPTY_BOARD, m)[-1]) for m in self.games)
        wins, draws = winners[self.side], winners[None]
        return Lines(wins, draws, len(self.games) - wins - draws, len(self.faults))

    def record(self) -> Strategy:
        """Every reply that was seen on each board, however the game had got there."""
        replies: dict[str, set[int]] = {}
        for moves in [*self.games, *self.faults]:
            for board, cell in zip(boards_along(EMPTY_BOARD, moves), moves, strict=False):
                if engine.to_move(board) == self.side:
                    replies.setdefault(board, set()).add(cell)
        faults = {boards_along(EMPTY_BOARD, m)[-1]: fault for m, (_, fault) in self.faults.items()}
        boards = sorted({*replies, *faults}, key=lambda board: (-board.count("."), board))
        answers = (Answer(tuple(sorted(replies.get(b, ()))), faults.get(b)) for b in boards)
        return Strategy(Game(), self.side, zip(boards, answers, strict=True))
