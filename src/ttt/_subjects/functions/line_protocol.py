"""Asks a program behind --cmd, a question at a time, so that no reply can pass for another's."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress

from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.strategy import Answer
from ttt._model.subject import Turn
from ttt._model.text import one_line
from ttt._processes.process import MAX_OUTPUT, Ended, Process, Silent
from ttt._subjects.functions.child import Child
from ttt._subjects.functions.replies import answer_from
from ttt._subjects.functions.runners import Excuses, Runner
from ttt._subjects.runtimes.protocol import SLOW_SECONDS

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_NUMBER = re.compile(rb"[0-9]{1,9}")


class CommandRunner(Runner):
    def __init__(self, child: Child, game: Game, excuses: Excuses) -> None:
        super().__init__(child, game, excuses)
        self._has_answered = False

    def run(self, side: str, boards: Sequence[str], scripts: Sequence[str]) -> list[Turn]:
        return [self._ask(side, board) for board in boards]

    def _ask(self, side: str, board: str, retry: bool = True) -> Turn:
        is_fresh = self.child.process is None
        process = self.child.start()
        if not is_fresh:
            self._refuse_surplus(process.surplus())
        began = time.monotonic()
        process.send(f"{self.game} {board} {side}")
        try:
            line, *more = self._receive(process)
        except Silent:
            self.child.stop()
            raise GaveUp(
                f"The program gave no answer on {board} within {self.child.launch.timeout:g} s. "
                "Have it flush its output after each line, look for an endless loop, "
                "or raise --timeout.",
                board,
            ) from None
        except Ended as ended:
            unread = process.left_unread()
            self.child.stop()
            if retry and (ended.killed or (unread and not is_fresh)):
                return self._ask(side, board, retry=False)
            if unread and not ended.killed:
                raise BadInput(
                    f"{self.child.launch.name} ended without reading its question. {ended} "
                    f"Check the command.\n{process.output[-1000:]}".strip()
                ) from None
            return self._after_exit(ended, board, "", process.output)
        answer = self.parse(line, self.game)
        if answer.fault:
            self.child.stop()  # the rest of the nonsense must not pass for the next reply
            self._refuse_a_game_for_people()
        else:
            self._refuse_surplus(b" ".join(more).strip())
        self._has_answered = True
        return Turn(answer._replace(slow=time.monotonic() - began > SLOW_SECONDS))

    def _receive(self, process: Process) -> list[bytes]:
        """Whatever it did counts only if it was given each file that it looked for."""
        assert self.child.workspace
        try:
            return process.receive(self.child.launch.timeout)
        finally:
            self.child.workspace.require_nothing_missed()

    def _refuse_a_game_for_people(self) -> None:
        """Such a program prints a board or a prompt unasked, which is no illegal move."""
        if self._has_answered:
            return
        process = self.child.start()
        try:
            process.end_input()
            with suppress(Silent, Ended):
                unasked = b" ".join(process.receive(self.child.launch.timeout))
                raise BadInput(
                    f"{self.child.launch.name} does not speak the line protocol: it wrote "
                    f"{_quoted(unasked)} before it was asked anything. If it is a game for "
                    "people, add --program, and ttt will play it."
                )
        finally:
            self.child.stop()

    def _refuse_surplus(self, extra: bytes) -> None:
        if extra:
            self.child.stop()
            raise GaveUp(
                f"The program wrote more than one line for a question: {_quoted(extra)}. "
                "Send everything but the answer to stderr."
            )

    @staticmethod
    def parse(line: bytes, game: Game) -> Answer:
        if len(line) > MAX_OUTPUT:
            return answer_from([], f"a line of over {MAX_OUTPUT:,} bytes", game)
        words = line.removeprefix(_BYTE_ORDER_MARK).split()
        numbers = [int(word) if _NUMBER.fullmatch(word) else None for word in words]
        return answer_from(numbers, _quoted(line), game)


def _quoted(line: bytes) -> str:
    return one_line(repr(line[:300].decode(errors="replace").strip()))
