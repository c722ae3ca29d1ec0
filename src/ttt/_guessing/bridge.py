"""All of guessing's talk with a host."""

from collections.abc import Iterator, Sequence

from ttt._running.child import Child
from ttt._running.process import Silent
from ttt._running.protocol import Call, Loaded, Reply, decode_reply
from ttt._running.runners import answer_from, shown

__all__ = ["answer_from", "described", "replies", "shown"]


def described(child: Child) -> Loaded:
    return child.loaded()


def replies(child: Child, calls: Sequence[Call], wait: float) -> Iterator[Reply]:
    """A host that falls silent or ends gives a reply with an error."""
    for line in child.calls(calls, wait):
        if isinstance(line, bytes):
            yield decode_reply(line)
        else:
            yield Reply(error=str(line) or "no answer", timed_out=isinstance(line, Silent))
