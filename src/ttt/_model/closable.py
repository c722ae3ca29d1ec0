"""The base of whatever holds a process or a folder until it is closed."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class Closable(ABC):
    @abstractmethod
    def close(self) -> None:
        """It may be called twice."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def closed_on_error(self) -> Iterator[Self]:
        """For work that is done before the caller gets it, and so could close it."""
        try:
            yield self
        except BaseException:
            self.close()
            raise
