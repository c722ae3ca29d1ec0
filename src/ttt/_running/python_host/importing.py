"""Imports the engine's own files a statement at a time, so that a game loop stops only itself."""

import __future__

import ast
import builtins
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from ttt._model.errors import BadInput
from ttt._running.python_host import origins
from ttt._running.python_host.standins import Cut, Use
from ttt._running.python_host.trees import source_of


class Loaded:
    """What happened while the engine's files were run."""

    skipped = False
    sources: list[str] = []  # noqa: RUF012
    skipped_lines: dict[str, set[int]] = {}  # noqa: RUF012 - for every file that was run
    before_statement: Callable[[dict[str, Any]], None] = staticmethod(lambda namespace: None)
    after_statement: Callable[[bool], None] = staticmethod(lambda finished: None)


class _LetCutThrough(ast.NodeTransformer):
    """`while True: try: input() except: pass` would otherwise never end."""

    def visit_Try(self, node: ast.Try) -> ast.AST:
        if node.handlers:
            handler = ast.ExceptHandler(ast.Name("_ttt_cut_", ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, ast.fix_missing_locations(ast.copy_location(handler, node)))
        return self.generic_visit(node)


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        Loaded.sources.append(source_of(Path(self.path)))
        tree = ast.parse(Loaded.sources[-1], self.path)
        lazy = any("annotations" in ast.unparse(s) for s in tree.body if _is_future(s))
        flags = __future__.annotations.compiler_flag if lazy else 0
        namespace, skipped = vars(module), Loaded.skipped_lines.setdefault(self.path, set())
        for statement in _LetCutThrough().visit(tree).body:
            code = compile(ast.Module([statement], []), self.path, "exec", flags, True)
            Use.reset()
            Loaded.before_statement(namespace)
            try:
                exec(code, namespace)
            except (Cut, SystemExit, Exception) as error:
                blameless = Loaded.skipped or Use.touched or not isinstance(error, Exception)
                if not blameless or isinstance(error, ImportError | SyntaxError):
                    raise
                Loaded.skipped = True
                skipped.add(statement.lineno)
                Loaded.after_statement(False)
                continue
            if Use.consulted:
                skipped.add(statement.lineno)
            Loaded.after_statement(True)


def _is_future(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"


class _OwnFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: Any = None
    ) -> ModuleSpec | None:
        spec = None if name in sys.builtin_module_names else PathFinder.find_spec(name, path)
        if spec and spec.origin and spec.origin.endswith(".py") and origins.is_own(spec.origin):
            spec.loader = _Loader(name, spec.origin)
            return spec
        return None


@contextmanager
def explaining_errors() -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except SyntaxError as error:
        where = f"{Path(error.filename or '').name}, line {error.lineno}"
        raise BadInput(f"a syntax error in {where}: {error.msg}. Correct it.") from None
    except ModuleNotFoundError as error:
        raise BadInput(f"{error}. Check the name, or install it in ttt's environment.") from None
    except (Cut, SystemExit, Exception) as error:
        last = origins.own_traceback(error).splitlines()
        where = next((line.strip() for line in reversed(last) if "File " in line), "")
        raise BadInput(f"it fails while loading: {last[-1]} ({where}). Correct that.") from None


def _enter(folder: Path) -> None:
    """Let the engine find its neighbours first, even one named like a module that ttt uses."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(folder))
    for name in [name for name in sys.modules if name != "__main__"]:
        top = name.partition(".")[0]
        if top not in ("random", "time", "os", "sys") and (folder / f"{top}.py").exists():
            del sys.modules[name]
    sys.meta_path.insert(1, _OwnFinder())
    vars(builtins)["_ttt_cut_"] = Cut


def import_file(path: Path) -> ModuleType:
    _enter(path.parent)
    origins.claim(str(path))
    sys.argv[:] = [str(path)]
    package = ""
    if (path.parent / "__init__.py").exists():  # for `from . import helper`
        package = path.parent.name
        sys.path.append(str(path.parent.parent))
    name = "_engine" if path.stem in sys.modules or "." in path.stem else path.stem
    spec = spec_from_file_location(name, path, loader=_Loader(name, str(path)))
    assert spec
    assert spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    module.__package__, module.__spec__ = package, None if package else spec
    spec.loader.exec_module(module)
    return module


def import_named(name: str) -> ModuleType:
    _enter(Path.cwd())
    top = PathFinder.find_spec(name.partition(".")[0])
    if top and top.name != "ttt":
        for root in top.submodule_search_locations or [top.origin or top.name]:
            origins.claim(root)
    return import_module(name)
