"""The games that were played from a fresh start, and how each one ended."""

from collections import Counter
from collections.abc import Iterable, Sequence
from threading import Lock

from ttt import engine
from ttt._boards import boards_along
from ttt._model.choices import Moves, Path
from ttt._model.claims import NEVER_LOSES, Claim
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


def _shortest_first(lines: Iterable[BadLine]) -> list[BadLine]:
    """Among equals the lowest cells, so that --jobs changes nothing."""
    return sorted(lines, key=lambda line: (len(line.moves), line.moves))


class GameLog:
    """Several threads may add to it at once."""

    def __init__(self, game: Game, side: str, claims: Sequence[Claim] = (NEVER_LOSES,)) -> None:
        self.game, self.side, self._claims = game, side, claims
        self.games: dict[Line, Path] = {}  # those that ended by the rules
        self.faults: dict[Line, Fault] = {}  # those that a crash or an illegal move ended
        self.obstacles: dict[type[Obstacle], Obstacle] = {}  # the first of each kind
        self.broken_off: dict[type[Obstacle], Path] = {}  # the first game that each kind ended
        self._bad_lines: dict[tuple[Line, str], BadLine] = {}  # those that break a claim
        self._new_bad_lines: list[BadLine] = []
        self._lock = Lock()

    def add_obstacle(self, obstacle: Obstacle) -> None:
        self.obstacles.setdefault(type(obstacle), obstacle)

    def add(self, path: Path, turn: Turn) -> list[Path]:
        """Takes a path whose last choice is this turn. Returns the games that go on from it."""
        answer = turn.answer
        if turn.obstacle:
            self.add_obstacle(turn.obstacle)
            self.broken_off.setdefault(type(turn.obstacle), path)
            return []
        if engine.is_over(path.board, self.game):
            self._add_game(path)
            return []
        if answer.unenumerated:
            self.add_obstacle(answer.unenumerated)
        if fault := fault_in(answer, path.board):
            self.faults.setdefault((path.start, path.moves), fault)
            self.add_bad_line(path.as_bad_line(fault.kind))
        replies = [path.after(cell) for cell in answer.cells if path.board[cell] == "."]
        for reply in replies:
            for claim in self._claims:
                if claim.is_broken_at(path.board, reply.moves[-1]):
                    self.add_bad_line(reply.as_bad_line("claim")._replace(claim=claim.name))
        finished = [reply for reply in replies if engine.is_over(reply.board, self.game)]
        for reply in finished:
            self._add_game(reply)
        return [reply for reply in replies if reply not in finished]

    def _add_game(self, path: Path) -> None:
        self.games.setdefault((path.start, path.moves), path)
        if engine.winner(path.board, self.game) not in (None, self.side):
            self.add_bad_line(path.as_bad_line("loss"))

    def add_bad_line(self, line: BadLine) -> None:
        key = (line.start, line.moves), line.claim
        with self._lock:
            if key not in self._bad_lines and any(c.is_broken_by(line) for c in self._claims):
                self._bad_lines[key] = line
                self._new_bad_lines.append(line)

    def all_lines(self) -> set[Line]:
        return {*self.games, *self.faults}

    def bad_lines(self) -> list[BadLine]:
        with self._lock:
            return _shortest_first(self._bad_lines.values())

    def take_new_bad_lines(self) -> list[BadLine]:
        with self._lock:
            new, self._new_bad_lines = self._new_bad_lines, []
        return _shortest_first(new)

    def line_to(self, board: str, cell: int) -> Path | None:
        """Up to that move, a finished game in which the engine made it."""
        for _, game in sorted(self.games.items()):
            for turn, choice in enumerate(game.choices, 1):
                if choice.board == board and cell in choice.cells:
                    made = game.start.count(".") - board.count(".")
                    return Path(game.start, board, game.moves[:made], game.choices[:turn]).after(
                        cell
                    )
        return None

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
