"""What one engine function may be steered by, besides its board and its enumerated draws."""

import ast
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from ttt._loading.python_host.flow import Flow, Scope, Site
from ttt._loading.python_host.importing import Loaded, is_main_guard, source_of
from ttt._loading.python_host.reach import Reach


@cache
def _tree(filename: str) -> ast.Module:
    try:
        tree = ast.parse(source_of(Path(filename)))
    except (OSError, SyntaxError, ValueError):  # typed at a prompt, for one
        return ast.Module([], [])
    return ast.Module([statement for statement in tree.body if not is_main_guard(statement)], [])


@cache
def _functions(filename: str) -> list[ast.FunctionDef | ast.Lambda]:
    nodes = ast.walk(_tree(filename))
    return [node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda)]


def _first_line(node: ast.FunctionDef | ast.Lambda) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


class Vigil:
    def __init__(self, entry: Any, exposed: Iterable[str], given: Iterable[str], ran: bool) -> None:
        """`given` names the globals that ttt sets. `ran`: its files' top levels were run here."""
        self._entry, self._ran = entry, ran
        self.reach = Reach(entry)
        self._exposed = {*exposed, getattr(entry, "__name__", "")}
        self.unsettled = sorted(Loaded.unsettled & self.reach.globals_read - set(given))
        self._judged = -1
        self._gap: str | None = None
        self._sizes: list[dict[tuple[int, str], Any]] = []

    def _flow(self, sites: Iterable[Site]) -> Flow:
        scopes: set[Scope] = set()
        for code in (function.__code__ for function in self.reach.functions):
            name, line = code.co_filename, code.co_firstlineno
            scopes.update((name, node) for node in _functions(name) if _first_line(node) == line)
            if self._ran:
                scopes.add((name, _tree(name)))
        for name, line in sites:
            around = (n for n in _functions(name) if n.lineno <= line <= (n.end_lineno or 0))
            scopes.update((name, node) for node in (*around, _tree(name)))
        return Flow(scopes, self._exposed)

    def steering(self, readings: Mapping[Site, str]) -> str | None:
        """The first source that was read and is not just logged."""
        if self._judged < len(readings):
            self._judged, flow = len(readings), self._flow(readings)
            for site, source in (flow.unseen_sources() | dict(readings)).items():
                if not flow.only_logs(site=site):
                    self._gap = f"{source} ({Path(site[0]).name}, line {site[1]})"
        return self._gap

    def counters(self) -> list[str]:
        """Called after each of several equal questions: what changed every time, and matters."""
        self._sizes = [*self._sizes[-2:], Reach(self._entry).sizes()]
        growing = {
            key[1] for key in self._sizes[0] if len({sizes.get(key) for sizes in self._sizes}) == 3
        }
        return sorted(name for name in growing if not self._flow(()).only_logs(name=name))
