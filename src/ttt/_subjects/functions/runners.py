"""Runs an engine once on a board, whatever its kind, under a script that fixes its rolls."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from ttt._model.errors import GaveUp, Hung
from ttt._model.game import Game
from ttt._model.obstacles.of_functions import NotRunInFull, OtherSideOnly
from ttt._model.strategy import Answer, Fault
from ttt._model.subject import Turn
from ttt._processes.process import Ended, Silent
from ttt._subjects.functions.child import Child
from ttt._subjects.functions.replies import turn_from
from ttt._subjects.runtimes.protocol import Ask, decode_reply
from ttt._subjects.workspace.trouble import file_trouble_in

_MOST_REPLIES_KEPT = 1 << 16


class Excuses(NamedTuple):
    """What ttt did in loading and calling an engine, and that a fault may come from."""

    only_mark: str = ""  # the one that it always has, on either side
    skipped_lines: Sequence[int] = ()

    def about(self, turn: Turn, board: str, side: str) -> Turn:
        answer = turn.answer
        if answer.excuse or (not answer.fault and all(board[c] == "." for c in answer.cells)):
            return turn
        usual_side = "X" if self.only_mark.upper() == "X" else "O"
        if self.only_mark and side != usual_side and side not in board:
            answer = answer._replace(excuse=OtherSideOnly(usual_side))
        elif self.skipped_lines and answer.fault and answer.fault.kind == "crash":
            answer = answer._replace(excuse=NotRunInFull(self.skipped_lines[0]))
        return turn._replace(answer=answer)


class Runner(ABC):
    def __init__(self, child: Child, game: Game, excuses: Excuses) -> None:
        self.child = child
        self.game = game
        self._excuses = excuses

    @abstractmethod
    def run(self, side: str, boards: Sequence[str], scripts: Sequence[str]) -> list[Turn]: ...

    def _after_exit(self, ended: Ended, board: str, script: str, log: str) -> Turn:
        if ended.killed:
            raise GaveUp(f"{ended} That was on {board}, twice. It may need more memory.", board)
        said = f"{ended}\n{log[-2000:]}".strip()
        crash = Answer((), Fault("crash", said, script), excuse=file_trouble_in(said))
        return Turn(crash, script)


class HostedRunner(Runner):
    """For an engine inside the Python or the JavaScript host."""

    def __init__(self, child: Child, game: Game, excuses: Excuses) -> None:
        super().__init__(child, game, excuses)
        self._kept: dict[bytes, Turn] = {}  # millions of boards share a handful of replies
        self._last_side: str | None = None

    def run(
        self, side: str, boards: Sequence[str], scripts: Sequence[str], limit: float = 0
    ) -> list[Turn]:
        """A call that passes a `limit` of processor time comes back as a crash."""
        # With one mark on both sides, a board has two meanings, which a cache would mix up.
        if self._excuses.only_mark and self._last_side not in (None, side):
            self.child.wipe_memory()
        self._last_side = side
        timeout = self.child.launch.timeout
        replies = self.child.exchange(
            len(boards), lambda n: Ask(side, list(boards[n:]), list(scripts[n:]), limit), timeout
        )
        turns = []
        for board, script, heard in zip(boards, scripts, replies, strict=True):
            if isinstance(heard, Silent):
                raise no_answer(board, timeout)
            if isinstance(heard, Ended):
                turns.append(self._after_exit(heard, board, script, self.child.output))
            elif any(self._excuses):
                turns.append(self._excuses.about(self._read(heard), board, side))
            else:
                turns.append(self._read(heard))
        return turns

    def _read(self, line: bytes) -> Turn:
        turn = self._kept.get(line)
        if turn is None:
            turn = turn_from(decode_reply(line), self.game)
            if not turn.widths and len(self._kept) < _MOST_REPLIES_KEPT:
                self._kept[line] = turn
        return turn


def no_answer(board: str, seconds: float) -> Hung:
    return Hung(f"The engine gave no answer on {board} within {seconds:g} s.", board)
