"""Runs an engine once on a board, whatever its kind, under a script that fixes its rolls."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from ttt._model.errors import GaveUp
from ttt._model.game import Game
from ttt._model.strategy import Answer, Fault
from ttt._model.text import one_line
from ttt._running.child import Child
from ttt._running.process import Ended, Silent
from ttt._running.protocol import Ask, Changes, Outcome, Request, decode_reply
from ttt._running.replies import Run, run_from
from ttt._running.workspace.trouble import file_trouble_in

__all__ = ["HostedRunner", "NativeRunner", "Run", "Runner", "answer_from", "shown"]

_MOST_REPLIES_KEPT = 1 << 16


class Runner(ABC):
    def __init__(self, child: Child, game: Game) -> None:
        self.child = child
        self.game = game

    @abstractmethod
    def run(self, side: str, boards: Sequence[str], scripts: Sequence[str]) -> list[Run]: ...

    def changes(self) -> Changes:
        """What its calls have changed so far. Where ttt cannot look, that may be anything."""
        return Changes(others=["the process"])

    def is_stateless(self) -> bool:
        """Whether it makes no difference which process is asked."""
        return False

    def _after_exit(self, ended: Ended, board: str, script: str, log: str) -> Run:
        if ended.killed:
            raise GaveUp(f"{ended} That was on {board}, twice. It may need more memory.", board)
        said = f"{ended}\n{log[-2000:]}".strip()
        return Run(Answer((), Fault("crash", said, script), interference=file_trouble_in(said)))


class HostedRunner(Runner):
    """For an engine inside the Python or the JavaScript host."""

    @abstractmethod
    def _request(
        self, side: str, boards: Sequence[str], scripts: Sequence[str], limit: float
    ) -> Request: ...

    @abstractmethod
    def _answer(self, outcome: Outcome, board: str, side: str) -> Answer:
        """The move in what a call left."""

    def run(
        self, side: str, boards: Sequence[str], scripts: Sequence[str], limit: float = 0
    ) -> list[Run]:
        """A call that passes a `limit` of processor time comes back as a crash."""
        timeout = self.child.launch.timeout
        replies = self.child.exchange(
            len(boards), lambda n: self._request(side, boards[n:], scripts[n:], limit), timeout
        )
        runs = []
        for board, script, heard in zip(boards, scripts, replies, strict=True):
            if isinstance(heard, bytes):
                runs.append(self._read(heard, board, side))
            elif isinstance(heard, Silent):
                raise GaveUp(
                    f"The engine gave no answer on {board} within {timeout:g} s. "
                    "If it is only slow, raise --timeout.",
                    board,
                )
            else:
                runs.append(self._after_exit(heard, board, script, self.child.output))
        return runs

    def _read(self, line: bytes, board: str, side: str) -> Run:
        return run_from(decode_reply(line), lambda outcome: self._answer(outcome, board, side))

    def changes(self) -> Changes:
        return self.child.changes() if self.child.process else Changes()

    def is_stateless(self) -> bool:
        changes = self.changes()
        return not changes.followed and not changes.tables


class NativeRunner(HostedRunner):
    def __init__(self, child: Child, game: Game) -> None:
        super().__init__(child, game)
        self._kept: dict[bytes, Run] = {}  # millions of boards share a handful of replies

    def _request(
        self, side: str, boards: Sequence[str], scripts: Sequence[str], limit: float
    ) -> Request:
        return Ask(side, list(boards), list(scripts), limit)

    def _read(self, line: bytes, board: str, side: str) -> Run:
        run = self._kept.get(line)
        if run is None:
            run = super()._read(line, board, side)
            if not run.widths and len(self._kept) < _MOST_REPLIES_KEPT:
                self._kept[line] = run
        return run

    def _answer(self, outcome: Outcome, board: str, side: str) -> Answer:
        value = outcome.value
        if not (isinstance(value, dict) and "set" in value):
            return answer_from([value], shown(value), self.game)
        answer = answer_from(value["set"], shown(value), self.game)
        if value.get("even") and not answer.fault:
            return answer._replace(chances=(Fraction(1, len(answer.cells)),) * len(answer.cells))
        return answer


def answer_from(cells: Sequence[Any], said: str, game: Game) -> Answer:
    on_board = [cell for cell in cells if type(cell) is int and 0 <= cell < game.cells]
    fault = None
    if not cells or len(on_board) < len(cells):
        fault = Fault("illegal", f"It answered {said}, which is not a cell of the board.")
    return Answer(tuple(sorted(set(on_board))), fault)


def shown(value: Any) -> str:
    """A value from a host, much as its author would write it."""
    match value:
        case int():
            return repr(value)
        case {"repr": text}:
            return one_line(text)
        case {"set": []}:
            return "an empty set"
        case {"set": items}:
            return one_line("{" + ", ".join(map(shown, items)) + "}")
        case {"dict": pairs}:
            entries = (f"{shown(key)}: {shown(item)}" for key, item in pairs)
            return one_line("{" + ", ".join(entries) + "}")
        case list():
            return one_line("[" + ", ".join(map(shown, value)) + "]")
    return one_line(repr(value))
