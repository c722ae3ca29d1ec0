"""The agent's end of the connection to ttt."""

import os
import signal
import socket
import sys
import threading
from typing import Any, cast

from ttt._programs.windows.messages import Connection, Fork, Request
from ttt._running.workspace.inside import entering


class LineToTtt:
    def __init__(self, port: int) -> None:
        self._connect(port)

    def send(self, message: object) -> None:
        self._connection.send(message)

    def receive(self) -> Request:
        try:
            return cast(Request, self._connection.receive(cast(Any, Request)))
        except (EOFError, ConnectionError):
            os._exit(0)  # the program's own handlers must not get in the way

    def fork(self, request: Fork, is_safe: bool) -> None:
        is_alone = threading.active_count() == 1
        if not (sys.platform == "linux" and is_safe and is_alone and entering.can_move_on()):
            self.send(False)
            return
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that no copy lingers once it has ended
        if os.fork():
            self.send(True)
            return
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        self._connection.close()
        self._connect(request.port)
        try:
            if request.entrance:
                entering.move_on(request.entrance)
        except OSError:  # the program must not go on in its parent's files
            os._exit(1)

    def _connect(self, port: int) -> None:
        self._connection = Connection(socket.create_connection(("127.0.0.1", port)))
        self.send(os.getpid())
