"""Puts a watching function in the place of one of Python's."""

from collections.abc import Callable
from typing import Any


def replace(holder: Any, name: str, replacement: Callable[..., Any]) -> None:
    """`replacement` is given the real function, and then the arguments."""
    real = getattr(holder, name, None)
    if real is None:  # this system has no such thing
        return

    def method(*args: Any, **kwargs: Any) -> Any:
        return replacement(real, *args, **kwargs)

    # A plain function would become a method when it is stored on a class, as `logging` does.
    setattr(holder, name, method if isinstance(holder, type) else staticmethod(method))


def announce(holder: Any, name: str, notice: Callable[..., object]) -> None:
    """Call `notice`, with the same arguments, before each call of the real function."""

    def announced(real: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        notice(*args, **kwargs)
        return real(*args, **kwargs)

    replace(holder, name, announced)
