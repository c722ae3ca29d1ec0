"""NumPy rolls in C, so it is caught afterwards, by the changed states of its generators."""

import gc
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from ttt._subjects.runtimes.python.chance.patching import replace
from ttt._subjects.runtimes.python.chance.taint import plain, source_of_taint
from ttt._subjects.runtimes.python.chance.watcher import watcher

_NUMPY = "one of NumPy's random generators"


class _Generators:
    def __init__(self) -> None:
        self._module: ModuleType | None = None
        self._states: dict[Any, list[Any]] = {}  # by generator
        self._seeded: set[Any] = set()  # in this run, so what they give is the same in every run
        self._checks = 0

    def find_spec(self, name: str, path: Any, _target: Any = None) -> ModuleSpec | None:
        """Hears of each import, so as to start watching when NumPy's `random` is loaded."""
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec:
            replace(spec.loader, "exec_module", self._imported)
        return spec

    def _imported(self, execute: Any, module: ModuleType) -> None:
        execute(module)
        self._module = module
        self._search()
        replace(module, "seed", self._seed)
        replace(module, "set_state", self._set_state)

    def _set_state(self, real: Any, state: Any) -> None:
        """It would wipe out the trace of a roll, as a seed does."""
        self._seed(lambda _: real(state))

    def _seed(self, real: Any, seed: Any = None) -> None:
        assert self._module
        shared = self._module.get_bit_generator()
        if shared not in self._seeded and self._has_rolled(shared):
            watcher.note_source(_NUMPY)
        real(plain(seed))
        self._states[shared] = _state_of(shared)
        if seed is None or source_of_taint(seed):
            self._seeded.discard(shared)
        else:
            self._seeded.add(shared)

    def _has_rolled(self, generator: Any) -> bool:
        return self._states.get(generator) != _state_of(generator)

    def _search(self) -> None:
        assert self._module
        kind = self._module.BitGenerator
        found = [each for each in gc.get_objects() if issubclass(type(each), kind)]
        self._states = {generator: _state_of(generator) for generator in found}

    def check(self) -> None:
        """Call it after loading, and after each run."""
        if self._module is None:
            return
        if any(self._has_rolled(each) for each in self._states.keys() - self._seeded):
            watcher.note_source(_NUMPY)
        self._seeded.clear()
        self._checks += 1
        if self._checks.bit_count() == 1:  # searching is slow, so it is done less and less often
            self._search()
        else:
            self._states = {generator: _state_of(generator) for generator in self._states}


def _state_of(generator: Any) -> list[Any]:
    state = generator.state
    parts = [*state["state"].values(), state.get("has_uint32"), state.get("buffer_pos")]
    return [part.tobytes() if hasattr(part, "tobytes") else part for part in parts]


_generators = _Generators()
check = _generators.check


def install() -> None:
    sys.meta_path.insert(0, _generators)
