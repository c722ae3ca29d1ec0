"""Draws made while the engine loads."""

import json
from typing import Any

from ttt._running.python_host.values import encode


class LoadDraws:
    """Unseeded draws at import differ in each process, unless they only fed a game loop."""

    def __init__(self) -> None:
        self.source: str | None = None
        self.changed: set[str] = set()  # by a loop that drew before it was cut
        self._namespace: dict[str, Any] = {}
        self._pending: tuple[str, dict[str, str]] | None = None

    def _snapshot(self) -> dict[str, str]:
        return {
            name: json.dumps(encode(value))
            for name, value in self._namespace.copy().items()
            if name != "__builtins__"
        }

    def before_statement(self, namespace: dict[str, Any]) -> None:
        self.after_statement(True)
        self._namespace = namespace

    def drew(self, source: str) -> None:
        self._pending = self._pending or (source, self._snapshot())

    def after_statement(self, finished: bool) -> None:
        if self._pending and finished:
            self.source = self._pending[0]
        elif self._pending:
            before = self._pending[1]
            self.changed |= {k for k, now in self._snapshot().items() if before.get(k) != now}
        self._pending = None
