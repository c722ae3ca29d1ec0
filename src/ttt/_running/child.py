"""An engine's process over its whole life: started when needed, replaced when it dies."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from ttt._model.errors import BadInput, GaveUp
from ttt._running import protocol
from ttt._running.process import MAX_OUTPUT, Ended, Process, Silent
from ttt._running.workspace.trouble import FILE_ADVICE, file_trouble_in
from ttt._running.workspace.workspace import Changes, Stamp, Workspace
from ttt._running.workspace.workspaces import Workspaces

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
        self.workspace: Workspace | None = None  # that of its process
        self._files: Changes | None = None  # for a new process, in place of the user's own
        self._when_loaded: Stamp | None = None  # that of its workspace
        self._wrote_earlier = False
        self._hash_seed = hash_seed % 2**32
        self._earlier_output = ""
        self._aborted = False
        self._loaded: protocol.Loaded | None = None
        self._edited_source: str | None = None
        # Its process, and any that a launcher started for it.
        self._family: list[psutil.Process] = []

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
            self.workspace = launch.workspaces.take(self._files)
            command, cwd, in_workspace = self.workspace.start(command)
            env.update(in_workspace)
        max_line = _LONGEST_REPLY if launch.load else MAX_OUTPUT
        return Process(command, own_pipes=bool(launch.load), max_line=max_line, cwd=cwd, env=env)

    def stop(self, patience: float = 0) -> None:
        self._wrote_earlier = self.has_written()
        self._when_loaded = None
        process, self.process = self.process, None
        self._loaded = None
        self._family = []
        if process:
            process.close(patience)
            self._earlier_output = (self._earlier_output + process.output)[-MAX_OUTPUT:]
        workspace, self.workspace = self.workspace, None
        if workspace and self.launch.workspaces:
            self.launch.workspaces.give_back(workspace)

    def note_loaded(self) -> None:
        """What its process has written so far is no part of a move."""
        self._when_loaded = self.workspace.stamp() if self.workspace else None

    def note_ended(self) -> None:
        """Its process has ended by itself, so any file that it left is meant for the next."""
        if self.workspace and self.workspace.changes() != {}:
            self._wrote_earlier = True

    def has_written(self) -> bool:
        """Whether a move has changed a file, in this process or an earlier one."""
        if self._wrote_earlier or self.workspace is None or self._when_loaded is None:
            return self._wrote_earlier
        return self.workspace.stamp() != self._when_loaded

    def start_afresh(self) -> None:
        """The next call finds a new process, and the user's files as they are."""
        self.stop()
        self._files = None

    def put_back(self, files: Changes) -> bool:
        """The next call finds these files, even if it takes a new process. False if it cannot."""
        self._files = files
        return self.workspace is None or self.workspace.restore(files)

    def abort(self) -> None:
        """Make a thread that waits on this child give up, for good. Safe from any thread."""
        self._aborted = True
        if process := self.process:
            process.kill()

    def processor_seconds(self) -> float:
        """What its process has used so far. Unlike the time, it is the same on a busy machine."""
        seconds = 0.0
        with suppress(psutil.Error):
            if self.process and not self._family:  # the search is slow, so it is made only once
                leader = psutil.Process(self.process.tree.leader.pid)
                self._family = [leader, *leader.children(recursive=True)]
            for member in self._family:
                times = member.cpu_times()
                seconds += times.user + times.system + times.children_user
        return seconds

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
            self.note_loaded()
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

    def calls(self, calls: Sequence[protocol.Call], timeout: float) -> Iterator[Heard]:
        return self.exchange(len(calls), lambda n: protocol.Calls(list(calls[n:])), timeout)

    def _request(self, request: protocol.Request) -> Heard:
        (heard,) = self.exchange(1, lambda _: request, self.launch.timeout + _LOAD_GRACE)
        return heard

    def changes(self) -> protocol.Changes:
        heard = self._request(protocol.ListChanges())
        if not isinstance(heard, bytes):
            raise GaveUp(f"{self.launch.name} stopped answering. Run it again.")
        return protocol.decode_changes(heard)

    def reload(self, source: str) -> bool:
        """Put this text in the place of the main file, until the process ends. True if it loads."""
        self._edited_source = source
        heard = self._request(protocol.Reload(source))
        return isinstance(heard, bytes) and not protocol.decode_loaded(heard).error

    def wipe_memory(self) -> None:
        """Make the engine forget its earlier calls, and keep any edit that is on trial."""
        if self._edited_source is None:
            self.stop()
        else:
            self.reload(self._edited_source)
