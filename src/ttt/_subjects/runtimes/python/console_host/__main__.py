"""Runs a Python program in this process, with ttt at its keyboard and its rolls forced."""

import json
import os
import sys
from typing import Any, NoReturn

from ttt._subjects.runtimes.console_messages import MOST_OUTPUT, Report, Request
from ttt._subjects.runtimes.python.chance import installing, numpy_generators, origins, taint
from ttt._subjects.runtimes.python.chance.watcher import watcher
from ttt._subjects.runtimes.python.console_host import surroundings
from ttt._subjects.runtimes.python.line import Line
from ttt._subjects.workspace.inside import entering

_MOST_BRANCHES = int(os.environ["TTT_MOST_BRANCHES"])


class _Host:
    def __init__(self) -> None:
        self._line = Line()
        self._printed = bytearray()
        self._first = self._next_request()

    def run(self) -> NoReturn:
        entry = entering.place_of(self._first.text)
        entering.enter()
        surroundings.install(self.read_line, self.print, lambda: self.stop(Report("ended")))
        installing.install()
        watcher.whole_program = True
        sys.addaudithook(self._audit)
        watcher.begin(self._first.script, _MOST_BRANCHES)
        try:
            surroundings.run_as_main(entry)
        except SystemExit:
            pass
        except BaseException as error:
            is_ours = isinstance(error, ImportError | MemoryError | OSError)
            if taint.may_have_caused(error):
                is_ours = True
                watcher.note_source(watcher.last_taint)
            doubt = f"It met {type(error).__name__}, which it may not on its own machine."
            self.stop(Report("crashed", "", origins.own_traceback(error), doubt if is_ours else ""))
        self.stop(Report("ended"))

    def print(self, data: bytes) -> None:
        self._printed += data
        if len(self._printed) > MOST_OUTPUT:
            self._line.send(json.dumps(Report("flooded")._asdict()).encode())
            self._line.leave()

    def read_line(self) -> bytes:
        self._report(Report("waiting"))
        request = self._next_request()
        watcher.begin(request.script, _MOST_BRANCHES)
        return request.text.encode() + b"\n"

    def stop(self, report: Report) -> NoReturn:
        self._report(report)
        self._line.leave()

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "os.exec":  # it starts itself again, for another game
            self.stop(Report("ended"))

    def _report(self, report: Report) -> None:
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
        self._line.send(json.dumps(report._asdict()).encode())

    def _next_request(self) -> Request:
        return Request.from_line(self._line.receive() or self._line.leave())


_Host().run()
