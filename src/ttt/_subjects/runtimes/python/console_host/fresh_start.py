"""Where Python cannot fork, a warm process gives each game fresh modules of the program's own.

Libraries stay loaded, so this is a shortcut, which games in real processes test.
"""

import builtins
import gc
import os
import random
import sys
import threading

from ttt._subjects.runtimes.python.chance import origins
from ttt._subjects.runtimes.python.chance.watcher import watcher


class FreshStart:
    """Make it before the first game."""

    def __init__(self) -> None:
        self._modules = dict(sys.modules)
        self._path = list(sys.path)
        self._builtins = dict(vars(builtins))
        self._environment = dict(os.environ)
        self._folder = os.getcwd()
        self._recursion_limit = sys.getrecursionlimit()
        gc.freeze()  # so that collecting after each game is quick

    @property
    def is_possible(self) -> bool:
        return threading.active_count() == 1

    def restore(self) -> None:
        for name, module in list(sys.modules.items()):
            if name not in self._modules and _is_the_programs(module):
                del sys.modules[name]
        sys.modules.update(self._modules)
        sys.path[:] = self._path
        for name in vars(builtins).keys() - self._builtins.keys():
            delattr(builtins, name)
        vars(builtins).update(self._builtins)
        if os.environ != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        os.chdir(self._folder)
        sys.setrecursionlimit(self._recursion_limit)
        watcher.has_read_the_clock = False
        random.seed()
        gc.collect()  # this closes the files that it has left open


def _is_the_programs(module: object) -> bool:
    file = vars(module).get("__file__") if hasattr(module, "__dict__") else None
    return isinstance(file, str) and origins.is_own(file)
