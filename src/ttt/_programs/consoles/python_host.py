"""Runs a Python program in this process, with ttt at its keyboard and its rolls forced.

Whenever the program reads its input, ttt may have this process forked, so that a slow search is
not run again for every game that begins the same way. A fork makes a socket of its own, and hands
one end to ttt through the socket that TTT_FORKS names.
"""

import json
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from typing import Any, BinaryIO, NoReturn

from ttt._programs.consoles import function_game, python_surroundings
from ttt._programs.consoles.python_messages import Report, Request
from ttt._running.watching import installing, numpy_generators, origins
from ttt._running.watching.rolls import Rolls
from ttt._running.watching.watcher import Cause, watcher
from ttt._running.workspace.inside import entering

_MOST_OUTPUT = 1 << 20
_real_exit, _real_getpid = os._exit, os.getpid


class _Host:
    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self._requests, self._replies = requests, replies
        self._printed = bytearray()
        self._unseen_source = ""
        self._fork_socket = int(os.environ.pop("TTT_FORKS", -1))
        self._forks: list[int] = []
        self._is_a_fork = False
        self._most_branches = 0
        self._rolls = Rolls("", 0)

    def run(self) -> NoReturn:
        request = self._next_request()
        self._most_branches = request.most_branches
        entry = entering.place_of(request.text)
        entering.enter()
        python_surroundings.install(self.read_line, self.print, lambda: self.stop(Report("ended")))
        installing.install()
        watcher.whole_program = True
        watcher.on_steered = self._steered
        sys.addaudithook(self._audit)
        self._begin(request.script)
        try:
            python_surroundings.move_in(entry)
            begin = (
                function_game.play
                if request.kind == "function"
                else python_surroundings.run_as_main
            )
            begin(entry)
        except SystemExit:
            pass
        except BaseException as error:
            is_ours = isinstance(error, ImportError | MemoryError | OSError)
            doubt = f"It met {type(error).__name__}, which it may not on its own machine."
            self.stop(Report("crashed", "", origins.own_traceback(error), doubt if is_ours else ""))
        self.stop(Report("ended"))

    def print(self, data: bytes) -> None:
        self._printed += data
        if len(self._printed) > _MOST_OUTPUT:
            self._send(Report("flooded"))
            self._leave()

    def read_line(self) -> bytes:
        self._report(Report("waiting"))
        while (request := self._next_request()).kind == "fork":
            self._fork(request.text)
        self._begin(request.script)
        return request.text.encode() + b"\n"

    def stop(self, report: Report) -> NoReturn:
        self._report(report)
        self._leave()

    def _begin(self, script: str) -> None:
        self._rolls = Rolls(script, self._most_branches)
        self._unseen_source = ""
        watcher.begin(self._rolls)

    def _steered(self, cause: Cause) -> None:
        self._unseen_source = self._unseen_source or cause.source

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "os.exec":  # it starts itself again, for another game
            self.stop(Report("ended"))

    def _report(self, report: Report) -> None:
        python_surroundings.flush()
        numpy_generators.check()
        for decision in watcher.decisions:
            self._steered(decision.cause)
        is_alone = threading.active_count() == 1
        report = report._replace(
            printed=self._printed.decode(errors="replace"),
            widths=tuple(self._rolls.widths),
            script=self._rolls.replay_script(),
            capped=self._rolls.capped,
            unseen_source=self._unseen_source,
            can_fork=report.state == "waiting" and is_alone and entering.can_move_on(),
        )
        self._printed.clear()
        self._send(report)

    def _send(self, report: Report) -> None:
        try:
            self._replies.write(json.dumps(report._replace(pid=_real_getpid())).encode() + b"\n")
            self._replies.flush()
        except OSError:  # ttt has lost interest
            self._leave()

    def _next_request(self) -> Request:
        line = self._requests.readline()
        if not line:
            self._leave()
        return Request(*json.loads(line))

    def _fork(self, entrance: str) -> None:
        self._forks = [pid for pid in self._forks if os.waitpid(pid, os.WNOHANG) == (0, 0)]
        if pid := os.fork():
            self._forks.append(pid)
            return
        self._forks, self._is_a_fork = [], True
        self._requests.close()
        self._replies.close()
        ours, its = socket.socketpair()
        with ours, its, socket.socket(fileno=os.dup(self._fork_socket)) as to_ttt:
            socket.send_fds(to_ttt, [b"."], [its.fileno()])
            self._requests, self._replies = ours.makefile("rb"), ours.makefile("wb")
        try:
            entering.move_on(entrance)
        except OSError:  # the program must not go on in its parent's files
            self._leave()
        self._send(Report("waiting"))

    def _leave(self) -> NoReturn:
        """Its forks may outlive its own game. It waits for them, so as to leave no orphan."""
        for stream in (self._requests, self._replies):
            with suppress(OSError):
                stream.close()
        for pid in self._forks:
            os.waitpid(pid, 0)
        if not self._is_a_fork:  # unlike _exit, this lets a coverage tool save what it measured
            signal.raise_signal(signal.SIGTERM)
        _real_exit(0)


def _open(name: str, flags: int) -> int:
    return int(name) if name.isdigit() else os.open(name, flags)


def main(requests: str, replies: str) -> None:
    with (
        open(_open(requests, os.O_RDONLY), "rb") as reader,
        open(_open(replies, os.O_WRONLY), "wb") as writer,
    ):
        _Host(reader, writer).run()


if __name__ == "__main__":
    main(*sys.argv[1:])
