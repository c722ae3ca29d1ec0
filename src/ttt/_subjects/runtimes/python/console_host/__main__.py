"""Runs a Python program in this process, with ttt at its keyboard and its rolls forced."""

import json
import os
import sys
from typing import Any, NoReturn

from ttt._subjects.runtimes.console_messages import MOST_OUTPUT, Report, Request
from ttt._subjects.runtimes.python.chance import installing, numpy_generators, origins, taint
from ttt._subjects.runtimes.python.chance.watcher import watcher
from ttt._subjects.runtimes.python.console_host import surroundings
from ttt._subjects.runtimes.python.console_host.fresh_start import FreshStart
from ttt._subjects.runtimes.python.line import Line
from ttt._subjects.workspace.inside import entering

_MOST_BRANCHES = int(os.environ["TTT_MOST_BRANCHES"])


class _Stopped(BaseException):
    """Unwinds a game that ttt has given up."""


class _Host:
    def __init__(self) -> None:
        self._line = Line()
        self._printed = bytearray()
        self._fresh_start: FreshStart | None = None
        self._is_stopping = False

    def run(self) -> NoReturn:
        request = self._next_request()
        entry = entering.place_of(request.text)
        entering.enter()
        surroundings.install(lambda: self.stop(Report("ended")))
        installing.install()
        watcher.whole_program = True
        sys.addaudithook(self._audit)
        if not self._line.can_fork and not os.environ["TTT_REAL"]:
            self._fresh_start = FreshStart()
        while True:
            report = self._play(entry, request.script)
            if not self._fresh_start or not self._fresh_start.is_possible:
                self.stop(report)
            report = self._completed(report)
            self._fresh_start.restore()
            self._send(report._replace(can_restart=True))
            request = self._next_request()

    def _play(self, entry: str, script: str) -> Report:
        self._is_stopping = False
        self._printed.clear()
        surroundings.open_console(self.read_line, self.print)
        watcher.begin(script, _MOST_BRANCHES)
        try:
            surroundings.run_as_main(entry)
        except (SystemExit, _Stopped):
            pass
        except BaseException as error:
            is_ours = isinstance(error, ImportError | MemoryError | OSError)
            if taint.may_have_caused(error):
                is_ours = True
                watcher.note_source(watcher.last_taint)
            doubt = f"It met {type(error).__name__}, which it may not on its own machine."
            return Report("crashed", "", origins.own_traceback(error), doubt if is_ours else "")
        return Report("ended")

    def print(self, data: bytes) -> None:
        self._printed += data
        if len(self._printed) > MOST_OUTPUT:
            self._send(Report("flooded"))
            self._line.leave()

    def read_line(self) -> bytes:
        if self._is_stopping:  # it has caught the exception, and asks again
            self.stop(Report("ended"))
        can_restart = bool(self._fresh_start and self._fresh_start.is_possible)
        self._send(self._completed(Report("waiting", can_restart=can_restart)))
        request = self._next_request()
        if request.verb == "stop":
            self._is_stopping = True
            raise _Stopped
        watcher.begin(request.script, _MOST_BRANCHES)
        return request.text.encode() + b"\n"

    def stop(self, report: Report) -> NoReturn:
        self._send(self._completed(report))
        self._line.leave()

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "os.exec":  # it starts itself again, for another game
            self.stop(Report("ended"))

    def _completed(self, report: Report) -> Report:
        """With what was printed and rolled since the last one."""
        surroundings.flush()
        numpy_generators.check()
        rolls = watcher.rolls
        assert rolls
        report = report._replace(
            printed=self._printed.decode(errors="replace"),
            widths=tuple(rolls.widths),
            script=rolls.replay_script(),
            capped=rolls.capped,
            unseen_source=watcher.source,
        )
        self._printed.clear()
        return report

    def _send(self, report: Report) -> None:
        self._line.send(json.dumps(report._asdict()).encode())

    def _next_request(self) -> Request:
        return Request.from_line(self._line.receive() or self._line.leave())


_Host().run()
