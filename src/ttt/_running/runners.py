"""Runs an engine once on a board, whatever its kind, and reads what it replied.

A run takes a *script* that fixes its random draws:

    e2,0      explore: take branch 2 of the first draw, branch 0 of the second, then the lowest
    s7        sample, from seed 7
    3,0.25    repeat exactly these draws
"""

import json
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_functions import HostInterfered, UnseenSource, UnsetVariable
from ttt._model.strategy import Answer, Fault
from ttt._model.text import one_line
from ttt._running.child import Child
from ttt._running.process import MAX_OUTPUT, Ended, Silent

SLOW_SECONDS = 0.005


class Run(NamedTuple):
    answer: Answer
    widths: tuple[int, ...] = ()  # how many branches each draw had
    chance: Fraction = Fraction(1)
    capped: bool = False


class Runner(ABC):
    def __init__(self, child: Child, game: Game) -> None:
        self.child, self.game = child, game

    @abstractmethod
    def run(self, side: str, boards: Sequence[str], scripts: Sequence[str]) -> list[Run]: ...

    def counters(self) -> list[str]:
        """What keeps changing from call to call and may steer the engine, where that is visible."""
        return []

    def recall(self, state: int) -> bool:
        """Start each run from a state that an earlier one left, if there are that many."""
        return False

    def _mishap(self, trouble: Silent | Ended, board: str, script: str, log: str) -> Run:
        if isinstance(trouble, Silent):
            raise GaveUp(
                f"The engine gave no answer on {board} within {self.child.launch.timeout:g} s. "
                "If it is only slow, raise --timeout.",
                board,
            )
        if trouble.killed:
            raise GaveUp(f"{trouble} That was on {board}, twice. It may need more memory.")
        return Run(Answer((), Fault("crash", f"{trouble}\n{log[-2000:]}".strip(), script)))


def shown(value: Any) -> str:
    """A value from a host, much as its author would write it."""
    match value:
        case {"repr": text}:
            return one_line(text)
        case {"set": items}:
            return one_line("{" + ", ".join(map(shown, items)) + "}") if items else "an empty set"
        case {"dict": pairs}:
            return one_line("{" + ", ".join(f"{shown(k)}: {shown(v)}" for k, v in pairs) + "}")
        case list():
            return one_line("[" + ", ".join(map(shown, value)) + "]")
    return one_line(repr(value))


def answer_from(cells: Sequence[Any], said: str, game: Game) -> Answer:
    on_board = {cell for cell in cells if type(cell) is int and 0 <= cell < game.cells}
    if cells and all(type(cell) is int and cell in on_board for cell in cells):
        return Answer(tuple(sorted(on_board)))
    fault = Fault("illegal", f"It answered {said}, which is not a cell of the board.")
    return Answer(tuple(sorted(on_board)), fault)


def read_run(reply: Mapping[str, Any], read: Callable[[], Answer]) -> Run:
    """Put what a host saw during a run together with the move that `read` finds in it."""
    answer = Answer((), Fault("crash", reply["error"])) if "error" in reply else read()
    rolls = reply.get("draws", "")
    unenumerated: Obstacle | None = UnseenSource(reply["gap"]) if reply.get("gap") else None
    interference: Obstacle | None = None
    if reply.get("unsettled"):
        interference = unenumerated = UnsetVariable(reply["unsettled"])
    elif reply.get("doubt"):
        interference = HostInterfered(reply["doubt"])
        unenumerated = interference if "no_proof" in reply else unenumerated
    elif answer.fault and reply.get("fault_doubt"):
        interference = HostInterfered(reply["fault_doubt"])
    answer = answer._replace(
        fault=answer.fault and answer.fault._replace(rolls=rolls),
        rolls=(rolls,) * len(answer.cells) if rolls else None,
        unenumerated=unenumerated,
        interference=interference,
        slow="slow" in reply,
    )
    chance = Fraction(*map(int, reply.get("chance", (1, 1))))
    return Run(answer, tuple(reply.get("widths", ())), chance, "capped" in reply)


class HostedRunner(Runner):
    """For an engine inside the Python or the JavaScript host."""

    @abstractmethod
    def _request(self, side: str, boards: Sequence[str], scripts: Sequence[str]) -> Any: ...

    @abstractmethod
    def _read(self, line: bytes, board: str, side: str) -> Run: ...

    def run(self, side: str, boards: Sequence[str], scripts: Sequence[str]) -> list[Run]:
        replies = self.child.exchange(
            len(boards),
            lambda first: self._request(side, boards[first:], scripts[first:]),
            self.child.launch.timeout,
        )
        return [
            self._read(reply, board, side)
            if isinstance(reply, bytes)
            else self._mishap(reply, board, script, self.child.output)
            for board, script, reply in zip(boards, scripts, replies, strict=True)
        ]

    def counters(self) -> list[str]:
        return list(self.child.request({"do": "counters"}))

    def recall(self, state: int) -> bool:
        return bool(self.child.request({"do": "recall", "state": state}))


class NativeRunner(HostedRunner):
    def __init__(self, child: Child, game: Game) -> None:
        super().__init__(child, game)
        self._seen: dict[bytes, Run] = {}  # millions of boards share a handful of replies

    def _request(self, side: str, boards: Sequence[str], scripts: Sequence[str]) -> Any:
        return {"do": "ask", "side": side, "boards": boards, "scripts": scripts}

    def _read(self, line: bytes, board: str, side: str) -> Run:
        if (run := self._seen.get(line)) is None:
            reply = json.loads(line)
            run = read_run(reply, lambda: self._answer(reply["value"]))
            if len(self._seen) < 1 << 16:
                self._seen[line] = run
        return run

    def _answer(self, value: Any) -> Answer:
        several = isinstance(value, dict) and "set" in value
        answer = answer_from(value["set"] if several else [value], shown(value), self.game)
        if several and value.get("even") and not answer.fault:
            return answer._replace(chances=(Fraction(1, len(answer.cells)),) * len(answer.cells))
        return answer


class CommandRunner(Runner):
    """The line protocol. One question at a time, so that no reply can be taken for another's."""

    def run(self, side: str, boards: Sequence[str], scripts: Sequence[str]) -> list[Run]:
        return [self._ask(side, board) for board in boards]

    def _ask(self, side: str, board: str, retry: bool = True) -> Run:
        fresh = self.child.process is None
        process = self.child.start()
        if not fresh:
            self._refuse_surplus(process.surplus())
        began = time.monotonic()
        process.send(f"{self.game} {board} {side}")
        try:
            line, *more = process.receive(self.child.launch.timeout)
        except (Silent, Ended) as trouble:
            unread = process.left_unread()
            self.child.stop()
            if isinstance(trouble, Silent):
                raise GaveUp(
                    f"The program gave no answer on {board} within {self.child.launch.timeout:g} s."
                    " Have it flush its output after each line, or raise --timeout."
                ) from None
            if retry and (trouble.killed or (unread and not fresh)):
                return self._ask(side, board, retry=False)
            if unread and not trouble.killed:
                raise BadInput(
                    f"{self.child.launch.name} ended without reading its question. {trouble} "
                    f"Check the command.\n{process.output[-1000:]}".strip()
                ) from None
            return self._mishap(trouble, board, "", process.output)
        answer = self.parse(line, self.game)
        if answer.fault:
            self.child.stop()  # the rest of the nonsense must not pass for the next reply
        else:
            self._refuse_surplus(b" ".join(more).strip())
        return Run(answer._replace(slow=time.monotonic() - began > SLOW_SECONDS))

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
        return answer_from(list(_numbers(line)), _quoted(line), game)


def _numbers(line: bytes) -> Iterator[int | None]:
    for word in line.removeprefix(b"\xef\xbb\xbf").split():
        yield int(word) if re.fullmatch(rb"[0-9]{1,9}", word) else None


def _quoted(line: bytes) -> str:
    return one_line(repr(line[:300].decode(errors="replace").strip()))
