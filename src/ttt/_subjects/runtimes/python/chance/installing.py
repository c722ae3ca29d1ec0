"""Puts this process under the watcher. It cannot be undone."""

import tempfile  # noqa: F401 (it must take the real generator: a temporary name is no roll)

from ttt._subjects.runtimes.python.chance import (
    clocks,
    conversions,
    generator,
    numpy_generators,
    rewriting,
    sources,
)


def install() -> None:
    generator.install()
    clocks.install()
    sources.install()
    numpy_generators.install()
    conversions.install()
    rewriting.install()
