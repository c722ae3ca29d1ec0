"""The hash of a text differs in each process. It may serve as a key, but not as a die."""

from collections.abc import Callable
from typing import Any

from ttt._subjects.runtimes.python.chance.patching import announce, replace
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


def _mix(real: Callable[..., Any], *operands: Any) -> Any:
    result = real(*operands)
    if result is NotImplemented:  # Python now asks the other operand, such as a float
        watcher.note_source(HASH_SEED)
        return result
    return SeededHash(result)


for _name in _MIXING:
    replace(SeededHash, f"__{_name}__", _mix)
for _name in _TAKING_APART + _COMPARING:
    announce(SeededHash, f"__{_name}__", lambda *_: watcher.note_source(HASH_SEED))
