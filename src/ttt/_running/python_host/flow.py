"""Decides from the source whether a value, such as the time, can do more than be logged.

It follows the value from name to name. Any use that it does not know counts as steering the
engine, so a mistake here costs a proof but never fakes one.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence

from ttt._running.python_host.trees import Scope, callee, locals_of, names_in

Site = tuple[str, int]  # file, line

_LOGS = re.compile(
    r"_*(p?print|log|debug|info|warn|error|exception|trace|write|sleep|config|configure|showinfo)(ing|ger|line|lines|row|_\w+)?"
)
_KEEPS = {"append", "add", "extend", "update", "setdefault"}
UNSEEN_SOURCES = {"now": "the clock", "utcnow": "the clock", "today": "the clock", "id": "id()"}
_PURE = re.compile(
    r"(time|monotonic|perf_counter|process_time|thread_time)(_ns)?|(utc)?now|today|(default_)?timer"
    r"|[acgm]*time|localtime|strftime|isoformat|(from)?timestamp|total_seconds|timedelta|getpid|id"
    r"|int|float|str|repr|round|abs|min|max|sum|len|format|divmod|join|get|next|dict|dumps|floor"
)


def _head(statement: ast.AST) -> list[ast.AST]:
    """A statement's own expressions, without the statements nested in it."""
    nested = (ast.stmt, ast.ExceptHandler, ast.match_case)
    parts = [part for part in ast.iter_child_nodes(statement) if not isinstance(part, nested)]
    return [node for part in parts for node in ast.walk(part)]


def _statements(scope: ast.AST) -> Iterator[ast.AST]:
    if isinstance(scope, ast.Lambda):
        yield scope
    elif isinstance(scope, ast.Module):  # its functions are scopes of their own
        for statement in scope.body:
            if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
                yield from _statements(statement)
    else:
        yield from (node for node in ast.walk(scope) if isinstance(node, ast.stmt))


def _is_logging(statement: ast.AST) -> bool:
    match statement:
        case ast.Expr(ast.Call() as call):
            return bool(_LOGS.fullmatch(callee(call)))
        case ast.If(body=body, orelse=orelse):
            return all(map(_is_logging, body + orelse))
    return isinstance(statement, ast.Pass)


class _Statement:
    def __init__(self, node: ast.AST, filename: str, scope: ast.AST, local: set[str]) -> None:
        self.node, self.scope, self._local = node, scope, local
        self.head = _head(node)
        self.calls = [each for each in self.head if isinstance(each, ast.Call)]
        self.sites = {(filename, each.lineno) for each in self.head if hasattr(each, "lineno")}
        self.reads = self._names(self.head)

    def _names(self, nodes: Iterable[ast.AST]) -> set[str]:
        names = set()
        for node in nodes:
            if isinstance(node, ast.Attribute):
                names.add(node.attr)
            elif isinstance(node, ast.Name):
                names.add(f"{id(self.scope)} {node.id}" if node.id in self._local else node.id)
        return names

    def passes_to(self, tainted: set[str]) -> set[str] | None:
        """The names that hold the value afterwards, or None if it may do something else."""
        if _is_logging(self.node):
            return set()
        match self.node:
            case ast.Assign(targets=targets):
                found, calls = self._stored(targets, tainted), self.calls
            case ast.AugAssign(target=target) | ast.AnnAssign(target=target):
                found, calls = self._stored([target], tainted), self.calls
            case ast.Expr(ast.Call(ast.Attribute(holder, method)) as call) if method in _KEEPS:
                found = self._stored([holder], tainted, inside=True)
                calls = [each for each in self.calls if each is not call]
            case ast.Return() if isinstance(self.scope, ast.FunctionDef):
                found, calls = {self.scope.name, f"return {self.scope.name}"}, self.calls
            case _:
                return None
        harmless = all(
            _PURE.fullmatch(callee(c)) or f"return {callee(c)}" in tainted for c in calls
        )
        return found if harmless else None

    def _fresh(self) -> set[str]:
        """Locals that hold a dict which was made here."""
        made = (
            n
            for n in ast.walk(self.scope)
            if isinstance(n, ast.Assign) and isinstance(n.value, ast.Dict)
        )
        return {name for node in made for name in names_in(node.targets[0])}

    def _stored(
        self, targets: Sequence[ast.expr], tainted: set[str], inside: bool = False
    ) -> set[str] | None:
        names: set[str] = set()
        for target in targets:
            within = inside
            while isinstance(target, ast.Subscript):
                if self._names(ast.walk(target.slice)) & tainted:
                    return None
                target, within = target.value, True
            if within and isinstance(target, ast.Name) and target.id in self._local - self._fresh():
                return None  # a local may be another name for the board
            names |= self._names(getattr(target, "elts", [target]))
        return names


def _unseen_source(call: ast.Call) -> str | None:
    if callee(call) in ("alarm", "setitimer") or (
        callee(call) in ("result", "join", "wait", "get")
        and "timeout" in [k.arg for k in call.keywords]
    ):
        return "a time limit"
    if callee(call) in ("seed", "Random") and "hash" in names_in(call):
        return "the hash seed"
    return UNSEEN_SOURCES.get(callee(call))


def _may_read_a_source(call: ast.Call) -> bool:
    return bool(re.search("time|monotonic|counter|getpid", callee(call)) or _unseen_source(call))


class Flow:
    def __init__(self, scopes: Iterable[Scope], exposed: Iterable[str]) -> None:
        """`exposed` names what the engine's answer is read from."""
        self._exposed = set(exposed)
        self._statements = [
            _Statement(node, filename, scope, local)
            for filename, scope in scopes
            for local in [locals_of(scope)]
            for node in _statements(scope)
        ]

    def unseen_sources(self) -> dict[Site, str]:
        """Calls that C code answers, which cannot be watched as they happen."""
        return {
            (min(statement.sites)[0], call.lineno): source
            for statement in self._statements
            for call in statement.calls
            if (source := _unseen_source(call))
        }

    def only_logs(self, site: Site | None = None, name: str | None = None) -> bool:
        """Follow the value that is read at `site`, or that is held in `name`."""
        on_line = [statement for statement in self._statements if site in statement.sites]
        # `t = time(); cell = search()` is one line, but only its first statement reads the clock.
        readers = [each for each in on_line if any(map(_may_read_a_source, each.calls))] or on_line
        if site and not readers:
            return False
        if name and not any(name in statement.reads for statement in self._statements):
            return False
        tainted, known = {name or ""}, 0
        while known < len(tainted):
            known = len(tainted)
            for statement in self._statements:
                if statement in readers or statement.reads & tainted:
                    if (names := statement.passes_to(tainted)) is None:
                        return False
                    tainted |= names
        read = {name for statement in self._statements for name in statement.reads}
        returned = {name.removeprefix("return ") for name in tainted if name.startswith("return ")}
        return not tainted & self._exposed and returned <= read
