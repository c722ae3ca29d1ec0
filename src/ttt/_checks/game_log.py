"""The games that were played from a fresh start, and how each one ended."""

from collections import Counter
from threading import Lock

from ttt import engine
from ttt._boards import boards_along
from ttt._model.choices import Moves, Path
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.results import BadLine, Lines
from ttt._model.strategy import Answer, Fault, Strategy
from ttt._model.subject import Turn

Line = tuple[str, Moves]  # the board at the start, and the moves


def fault_in(answer: Answer, board: str) -> Fault | None:
    if answer.fault:
        return answer.fault
    taken = [cell for cell in answer.cells if board[cell] != "."]
    if taken:
        return Fault("illegal", f"It answered {taken[0]}, which is taken.")
    return None if answer.cells else Fault("illegal", "It made no move.")


class GameLog:
    """Several threads may add to it at once."""

    def __init__(self, game: Game, side: str) -> None:
        self.game, self.side = game, side
        self.games: dict[Line, Path] = {}  # those that ended by the rules
        self.faults: dict[Line, Fault] = {}  # those that a crash or an illegal move ended
        self.obstacles: dict[type[Obstacle], Obstacle] = {}  # the first of each kind
        self._bad_lines: dict[Line, BadLine] = {}
        self._lock = Lock()

    def add_obstacle(self, obstacle: Obstacle) -> None:
        self.obstacles.setdefault(type(obstacle), obstacle)

    def add(self, path: Path, turn: Turn) -> list[Path]:
        """Takes a path whose last choice is this turn. Returns the games that go on from it."""
        answer = turn.answer
        if turn.obstacle:
            self.add_obstacle(turn.obstacle)
            return []
        if engine.is_over(path.board, self.game):
            self._add_game(path)
            return []
        if answer.unenumerated:
            self.add_obstacle(answer.unenumerated)
        if fault := fault_in(answer, path.board):
            with self._lock:
                self.faults.setdefault((path.start, path.moves), fault)
                self._bad_lines.setdefault((path.start, path.moves), path.as_bad_line(fault.kind))
        replies = [path.after(cell) for cell in answer.cells if path.board[cell] == "."]
        finished = [reply for reply in replies if engine.is_over(reply.board, self.game)]
        for reply in finished:
            self._add_game(reply)
        return [reply for reply in replies if reply not in finished]

    def _add_game(self, path: Path) -> None:
        with self._lock:
            self.games.setdefault((path.start, path.moves), path)
            if engine.winner(path.board, self.game) not in (None, self.side):
                self._bad_lines.setdefault((path.start, path.moves), path.as_bad_line("loss"))

    def all_lines(self) -> set[Line]:
        return {*self.games, *self.faults}

    def bad_lines(self) -> list[BadLine]:
        """The shortest first. Among equals the lowest cells, so that --jobs changes nothing."""
        with self._lock:
            return sorted(self._bad_lines.values(), key=lambda bad: (len(bad.moves), bad.moves))

    def lines(self) -> Lines:
        winners = Counter(engine.winner(path.board, self.game) for path in self.games.values())
        wins, draws = winners[self.side], winners[None]
        return Lines(wins, draws, len(self.games) - wins - draws, len(self.faults))

    def record(self) -> Strategy:
        """Every reply that was seen on each board, however the game had got there.

        This strategy reaches the same boards as the engine, so it loses exactly when that does.
        """
        replies: dict[str, set[int]] = {}
        for start, moves in self.all_lines():
            for board, cell in zip(boards_along(start, moves), moves, strict=False):
                if engine.to_move(board) == self.side:
                    replies.setdefault(board, set()).add(cell)
        faults = {boards_along(*line)[-1]: fault for line, fault in self.faults.items()}
        boards = sorted({*replies, *faults}, key=lambda board: (-board.count("."), board))
        answers = (Answer(tuple(sorted(replies.get(b, ()))), faults.get(b)) for b in boards)
        return Strategy(self.game, self.side, zip(boards, answers, strict=True))
