"""An engine's process over its whole life: started when needed, replaced when it dies."""

import json
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ttt._model.errors import BadInput, GaveUp
from ttt._running.process import MAX_OUTPUT, Ended, Process, Silent

_START_SECONDS = 60  # for the interpreter itself, before any of the engine runs
_LOAD_GRACE = 5  # on top of the time-out, for the engine's imports


class Launch(NamedTuple):
    name: str
    command: Sequence[str]
    timeout: float
    cwd: Path | None = None
    load: Mapping[str, Any] | None = None  # the first request to a host; None for --cmd


class Child:
    def __init__(self, launch: Launch, hash_seed: int) -> None:
        self.launch, self._hash_seed = launch, hash_seed % 2**32
        self.process: Process | None = None
        self._earlier_output, self._aborted = "", False
        self._description: dict[str, Any] | None = None

    @property
    def output(self) -> str:
        return (self._earlier_output + (self.process.output if self.process else ""))[-MAX_OUTPUT:]

    def start(self) -> Process:
        if self.process is None and not self._aborted:
            hosted = self.launch.load is not None
            self.process = Process(
                self.launch.command,
                own_pipes=hosted,
                max_line=1 << 26 if hosted else MAX_OUTPUT,
                cwd=self.launch.cwd,
                env={"PYTHONHASHSEED": str(self._hash_seed)},
            )
            if hosted:
                self.process.send(json.dumps(self.launch.load))
        if self._aborted or self.process is None:
            raise GaveUp("The run was stopped.")
        return self.process

    def stop(self, patience: float = 0) -> None:
        process, self.process, self._description = self.process, None, None
        if process:
            process.close(patience)
            self._earlier_output = (self._earlier_output + process.output)[-MAX_OUTPUT:]

    def abort(self) -> None:
        """Make a thread that waits on this child give up. Safe from any thread."""
        self._aborted = True
        if process := self.process:
            process.kill()

    def loaded(self) -> dict[str, Any]:
        """Wait for a host to load the engine, and return what it found there."""
        if self._description is not None:
            return self._description
        process, name = self.start(), self.launch.name
        try:
            lines = process.receive(_START_SECONDS)
            reply = json.loads((lines[1:] or process.receive(self.launch.timeout + _LOAD_GRACE))[0])
        except Silent:
            self.stop()
            raise GaveUp(f"{name} did not finish loading in time. Raise --timeout.") from None
        except Ended as ended:
            self.stop()
            error = GaveUp if ended.killed else BadInput
            message = f"Cannot load {name}. {ended} Run it alone to see why.\n{self.output[-1000:]}"
            raise error(message.strip()) from None
        if "error" in reply:
            self.stop(patience=1)
            named = Path(name).name in reply["error"].partition(" ")[0]
            raise BadInput(reply["error"] if named else f"Cannot load {name}: {reply['error']}")
        self._description = reply
        return self._description or {}

    def exchange(
        self, count: int, request: Callable[[int], Any], timeout: float
    ) -> Iterator[bytes | Silent | Ended]:
        """For each of `count` items, the host's reply or what happened instead.

        `request(first)` asks for all the items from that one on. A kill is retried once.
        """
        done, retried = 0, -1
        while done < count:
            self.loaded()
            process = self.start()
            process.send(json.dumps(request(done)))
            try:
                while done < count:
                    lines = process.receive(timeout)
                    done += len(lines)
                    yield from lines
                    if count - done > 500:
                        time.sleep(0.004)  # waking for every line would cost more than a fast move
            except (Silent, Ended) as trouble:
                self.stop()
                if isinstance(trouble, Ended) and trouble.killed and retried < done:
                    retried = done
                    continue
                done += 1
                yield trouble

    def calls(self, calls: Sequence[Any], timeout: float) -> Iterator[bytes | Silent | Ended]:
        return self.exchange(
            len(calls), lambda first: {"do": "call", "calls": calls[first:]}, timeout
        )

    def request(self, request: Mapping[str, Any]) -> Any:
        """One request with one reply."""
        (reply,) = self.exchange(1, lambda _: request, self.launch.timeout + _LOAD_GRACE)
        if not isinstance(reply, bytes):
            raise GaveUp(f"{self.launch.name} stopped answering. Run it again.")
        return json.loads(reply)
