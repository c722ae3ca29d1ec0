"""Rebuilds in the host what `shipping.py` cannot send as it is."""

import functools
import random
from typing import Any


def from_random(name: str) -> Any:
    return getattr(random, name)


def cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)
