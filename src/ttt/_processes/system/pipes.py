"""What the pipes to a child process offer, on any system."""

from enum import Enum, auto
from typing import NamedTuple, Protocol

CHUNK_BYTES = 1 << 16


class Stream(Enum):
    REPLIES = auto()
    PRINTED = auto()


Chunk = tuple[Stream, bytes]  # it is empty at the end of the stream


class ChildEnds(NamedTuple):
    """How to start the child so that it finds its ends of the pipes."""

    stdin: int
    stdout: int
    stderr: int
    outputs: tuple[int, ...]  # to close once it has started, or its streams would never end
    arguments: tuple[str, ...] = ()  # a host's own two pipes, to add to its command
    pass_fds: tuple[int, ...] = ()


class Pipes(Protocol):
    """One pipe to the child and two back. Only `read` waits for it, and only as long as told."""

    child_ends: ChildEnds

    def write(self, data: bytes) -> None: ...

    def end_input(self) -> None: ...

    def read(self, seconds: float) -> list[Chunk]:
        """What has come, after waiting at most `seconds` for anything to come."""

    def left_unread(self) -> bool:
        """Whether a child that is now dead left some of its input."""

    def close(self) -> None: ...
