"""Imports the engine's own files a statement at a time, so that a game loop stops only itself."""

import __future__

import ast
import builtins
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ttt._subjects.runtimes.python.chance import numpy_generators, origins, rewriting, taint
from ttt._subjects.runtimes.python.chance.snapshot import Snapshot
from ttt._subjects.runtimes.python.chance.watcher import watcher
from ttt._subjects.runtimes.python.function_host.source_text import source_of
from ttt._subjects.runtimes.python.function_host.standins import StandIn, usage
from ttt._subjects.runtimes.python.function_host.time_limit import Stopped
from ttt._subjects.workspace.inside.entering import place_of

_STOPPED = "_ttt_stopped_"
_WATCHED_MODULES = ("random", "time", "os", "sys")  # a neighbour of such a name is passed over


@dataclass
class OwnFile:
    module: ModuleType
    source: str
    skipped_lines: set[int] = field(default_factory=set)  # of statements that did not run in full


class _LetStoppedThrough(ast.NodeTransformer):
    """`while True: try: input() except: pass` would otherwise never end."""

    def visit_Try(self, node: ast.Try) -> ast.AST:
        if node.handlers:
            handler = ast.ExceptHandler(ast.Name(_STOPPED, ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, ast.copy_location(handler, node))
        return self.generic_visit(node)


@lru_cache(maxsize=16)  # while edits are tried, most files stay as they are
def _statements_in(source: str, path: str) -> list[tuple[ast.stmt, CodeType]]:
    tree = rewriting.rewritten(_LetStoppedThrough().visit(ast.parse(source, path)))
    flags, compiled = 0, []
    for statement in tree.body:
        code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        compiled.append((statement, code))
    return compiled


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, importer: "Importer") -> None:
        super().__init__(name, path)
        self._importer = importer

    def exec_module(self, module: ModuleType) -> None:
        self._importer.run(module, self.path)


class Importer:
    def __init__(self) -> None:
        self.files: list[OwnFile] = []
        self._edited: dict[str, str] = {}  # the text to run in place of a file
        # What was rolled at import differs in each process, unless it only fed a game loop.
        self.source_at_import = ""
        self._first_roll: tuple[str, Snapshot] | None = None
        watcher.on_source = self._note_chance

    @contextmanager
    def loading(self) -> Iterator[None]:
        watcher.loading = True
        self.source_at_import = watcher.last_taint = ""
        try:
            yield
            self._settle_chance(finished=True)
        finally:
            watcher.loading = False

    def may_bind(self, name: str) -> bool:
        """Whether code that was not run might have given this name a value."""
        nodes = (node for file in self.files for node in ast.walk(ast.parse(file.source)))
        return any(_binds(node, name) for node in nodes)

    def import_file(self, path: Path) -> ModuleType:
        self._enter(path.parent)
        origins.claim(str(path))
        sys.argv[:] = [str(path)]
        name = "_engine" if path.stem in sys.modules or "." in path.stem else path.stem
        loader = _Loader(name, str(path), self)
        spec = spec_from_file_location(name, path, loader=loader)
        assert spec
        module = sys.modules[name] = module_from_spec(spec)
        if (path.parent / "__init__.py").exists():  # for `from . import helper`
            sys.path.append(str(path.parent.parent))
            module.__package__, module.__spec__ = path.parent.name, None
        loader.exec_module(module)
        return module

    def import_again(self, main: ModuleType, edited_path: str, source: str) -> ModuleType:
        """With all its own files afresh, and this source in place of one of them."""
        self._edited = {os.path.realpath(place_of(edited_path)): source}
        for file in self.files:
            for name in (file.module.__name__, file.module.__name__.partition(".")[0]):
                sys.modules.pop(name, None)
        self.files.clear()
        module = sys.modules[main.__name__] = ModuleType(main.__name__)
        module.__file__, module.__package__ = main.__file__, main.__package__
        self.run(module, str(main.__file__))
        return module

    def import_named(self, name: str) -> ModuleType:
        self._enter(Path.cwd())
        top = PathFinder.find_spec(name.partition(".")[0])
        if top and top.name != "ttt":
            for root in top.submodule_search_locations or [top.origin or top.name]:
                origins.claim(root)
        return import_module(name)

    def _enter(self, folder: Path) -> None:
        """Let the engine find its neighbours first, even one named like a module that ttt uses."""
        sys.dont_write_bytecode = True
        sys.path.insert(0, str(folder))
        neighbours = {path.stem for path in folder.glob("*.py")} - {"__main__", *_WATCHED_MODULES}
        for name in list(sys.modules):
            if name.partition(".")[0] in neighbours:
                del sys.modules[name]
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        vars(builtins)[_STOPPED] = Stopped

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: Any = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and spec.origin.endswith(".py") and origins.is_own(spec.origin):
            spec.loader = _Loader(name, spec.origin, self)
            return spec
        return None

    def run(self, module: ModuleType, path: str) -> None:
        file = OwnFile(module, self._edited.get(os.path.realpath(path)) or source_of(path))
        self.files.append(file)
        for statement, code in _statements_in(file.source, path):
            finished = self._execute(code, vars(module))
            if not finished or usage.read:
                file.skipped_lines.add(statement.lineno)
            if usage.read and isinstance(statement, ast.Assign):  # its value was made up
                names = [each.id for each in statement.targets if isinstance(each, ast.Name)]
                vars(module).update(dict.fromkeys(names, StandIn(usage.read)))
            if watcher.loading:
                self._settle_chance(finished)

    def _execute(self, code: CodeType, variables: dict[str, Any]) -> bool:
        """False if it failed in a way that ttt may have caused."""
        if watcher.loading:
            usage.reset()
        try:
            exec(code, variables)
        except (Stopped, SystemExit):
            return False
        except (ImportError, SyntaxError):
            raise
        except Exception as error:
            earlier_trouble = any(file.skipped_lines for file in self.files)
            if usage.used or taint.may_have_caused(error) or earlier_trouble:
                return False
            raise
        return True

    def _note_chance(self, source: str) -> None:
        if watcher.loading and not self._first_roll and not self.source_at_import:
            self._first_roll = source, Snapshot([file.module for file in self.files])

    def _settle_chance(self, finished: bool) -> None:
        """A statement that was stopped, such as a game loop, is undone back to its first roll."""
        numpy_generators.check()
        if self._first_roll:
            source, before = self._first_roll
            self._first_roll = None
            if finished:
                self.source_at_import = f"what it did at import with {source}"
            else:
                before.restore()


def _binds(node: ast.AST, name: str) -> bool:
    match node:
        case ast.Name(bound, ast.Store()) | ast.FunctionDef(bound) | ast.ClassDef(bound):
            return bound == name
        case ast.alias(imported, alias):
            return (alias or imported.partition(".")[0]) in (name, "*")
    return False
