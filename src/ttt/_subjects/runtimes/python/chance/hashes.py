"""The hash of a text differs in each process. It may serve as a key, but not as a die."""

from collections.abc import Callable
from typing import Any

from ttt._subjects.runtimes.python.chance.watcher import watcher

HASH_SEED = "the hash seed"
_MIXING = ("abs", "neg", "add", "radd", "sub", "rsub", "mul", "rmul", "xor", "rxor")
_TAKING_APART = ("mod", "divmod", "floordiv", "truediv", "and", "rand", "rshift", "repr", "format")
_COMPARING = ("lt", "le", "gt", "ge")


class SeededHash(int):
    """Hashes that are mixed give another. To take one apart, or to rank it, rules out a proof."""


def watched_hash(function: Callable[[Any], Any], value: Any) -> Any:
    result = function(value)
    return SeededHash(result) if function is hash and not _is_of_numbers(value) else result


def _is_of_numbers(value: Any) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(_is_of_numbers, value))
    return hasattr(value, "__float__")


def _mixing(method: Callable[..., Any]) -> Callable[..., Any]:
    def mix(*operands: Any) -> Any:
        result = method(*operands)
        if result is NotImplemented:  # Python now asks the other operand, such as a float
            watcher.note_source(HASH_SEED)
            return result
        return SeededHash(result)

    return mix


def _using(method: Callable[..., Any]) -> Callable[..., Any]:
    def use(*operands: Any) -> Any:
        watcher.note_source(HASH_SEED)
        return method(*operands)

    return use


def _define_operations() -> None:
    for names, watched in ((_MIXING, _mixing), (_TAKING_APART + _COMPARING, _using)):
        for name in names:
            setattr(SeededHash, f"__{name}__", watched(getattr(int, f"__{name}__")))


_define_operations()
