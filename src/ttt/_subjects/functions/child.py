"""An engine's process over its whole life: started when needed, replaced when it dies."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ttt._model.errors import BadInput, GaveUp
from ttt._processes.process import MAX_OUTPUT, Ended, Process, Silent
from ttt._subjects.runtimes import protocol
from ttt._subjects.workspace.trouble import FILE_ADVICE, file_trouble_in
from ttt._subjects.workspace.workspace import Workspace
from ttt._subjects.workspace.workspaces import Workspaces

_START_SECONDS = 60  # for the interpreter itself, before any of the engine runs
_LOAD_GRACE = 5  # on top of the time-out, for the engine's imports
_LONGEST_REPLY = 1 << 26
_MANY_REPLIES = 500

Heard = bytes | Silent | Ended  # a host's reply, or what happened instead


class Launch(NamedTuple):
    name: str
    command: Sequence[str]
    timeout: float
    workspaces: Workspaces | None = None  # ttt's own engines need none
    load: protocol.Load | None = None  # the first request to a host; None for --cmd


class Child:
    def __init__(self, launch: Launch, hash_seed: int) -> None:
        self.launch = launch
        self.process: Process | None = None
        self.workspace: Workspace | None = None  # a process that takes over finds the same files
        self._hash_seed = hash_seed % 2**32
        self._earlier_output = ""
        self._aborted = False
        self._loaded: protocol.Loaded | None = None
        self._edit: protocol.Reload | None = None

    @property
    def output(self) -> str:
        """The end of what the engine has printed."""
        latest = self.process.output if self.process else ""
        return (self._earlier_output + latest)[-MAX_OUTPUT:]

    def start(self) -> Process:
        """It does not wait for a host to load the engine."""
        launch = self.launch
        if self.process is None and not self._aborted:
            self.process = self._new_process()
            if launch.load:
                self.process.send(protocol.encode(launch.load))
        if self._aborted or self.process is None:
            raise GaveUp("The run was stopped.")
        return self.process

    def _new_process(self) -> Process:
        launch = self.launch
        command, cwd, env = launch.command, None, {"PYTHONHASHSEED": str(self._hash_seed)}
        if launch.workspaces:
            self.workspace = self.workspace or launch.workspaces.take()
            command, cwd, in_workspace = self.workspace.start(command)
            env.update(in_workspace)
        max_line = _LONGEST_REPLY if launch.load else MAX_OUTPUT
        return Process(command, own_pipes=bool(launch.load), max_line=max_line, cwd=cwd, env=env)

    def stop(self, patience: float = 0) -> None:
        process, self.process = self.process, None
        self._loaded = None
        if process:
            process.close(patience)
            self._earlier_output = (self._earlier_output + process.output)[-MAX_OUTPUT:]

    def close(self, patience: float = 0) -> None:
        """The next call finds a new process, and the user's files as they are."""
        self.stop(patience)
        workspace, self.workspace = self.workspace, None
        if workspace and self.launch.workspaces:
            self.launch.workspaces.give_back(workspace)

    def abort(self) -> None:
        """Make a thread that waits on this child give up, for good. Safe from any thread."""
        self._aborted = True
        if process := self.process:
            process.kill()

    def loaded(self) -> protocol.Loaded:
        """Wait for a host to load the engine, and return what it found there."""
        if self._loaded is None:
            loaded, name = self._wait_for_load(), self.launch.name
            if loaded.error:
                self.stop(patience=1)
                error = loaded.error
                if file_trouble_in(error):
                    error = error.replace("Correct that", FILE_ADVICE)
                is_named = Path(name).name in error.partition(" ")[0]
                raise BadInput(error if is_named else f"Cannot load {name}: {error}")
            self._loaded = loaded
        return self._loaded

    def _wait_for_load(self) -> protocol.Loaded:
        process, name = self.start(), self.launch.name
        seconds = self.launch.timeout + _LOAD_GRACE
        try:
            _started, *lines = process.receive(_START_SECONDS)
            (line,) = lines or process.receive(seconds)
        except Silent:
            self.stop()
            raise GaveUp(
                f"{name} did not finish loading within {seconds:g} s. Look for an endless loop, or "
                "a game that starts, at its top level, and move that into a function."
            ) from None
        except Ended as ended:
            self.stop()
            error = GaveUp if ended.killed else BadInput
            message = f"Cannot load {name}. {ended} Run it alone to see why.\n{self.output[-1000:]}"
            raise error(message.strip()) from None
        return protocol.decode_loaded(line)

    def exchange(
        self, count: int, request_from: Callable[[int], protocol.Request], timeout: float
    ) -> Iterator[Heard]:
        """What was heard for each of `count` items.

        `request_from(n)` asks for all the items from number n on. A new process takes over after
        a mishap, and an item on which one was killed from outside is tried once more.
        """
        done, retried = 0, -1
        while done < count:
            self.loaded()
            process = self.start()
            process.send(protocol.encode(request_from(done)))
            try:
                while done < count:
                    lines = process.receive(timeout)
                    done += len(lines)
                    yield from lines
                    if count - done > _MANY_REPLIES:
                        time.sleep(0.004)  # waking for every line would cost more than a fast move
            except GaveUp:
                self.stop()
                raise
            except (Silent, Ended) as mishap:
                self.stop()
                if isinstance(mishap, Ended) and mishap.killed and retried < done:
                    retried = done
                else:
                    done += 1
                    yield mishap

    def reload(self, edit: protocol.Reload) -> bool:
        """The edit lasts until the process ends. True if it loads."""
        self._edit = edit
        (heard,) = self.exchange(1, lambda _: edit, self.launch.timeout + _LOAD_GRACE)
        return isinstance(heard, bytes) and not protocol.decode_loaded(heard).error

    def wipe_memory(self) -> None:
        """Make the engine forget its earlier calls, and keep any edit that is on trial."""
        if self._edit is None:
            self.close()
        else:
            self.reload(self._edit)
