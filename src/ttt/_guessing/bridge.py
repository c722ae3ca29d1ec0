"""All of guessing's talk with a host."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from ttt._running.child import Child
from ttt._running.process import Silent
from ttt._running.protocol import Call, Loaded, Reply
from ttt._running.runners import answer_from, shown

__all__ = ["answer_from", "as_reply", "as_request", "described", "replies", "shown"]


def described(child: Child) -> Loaded:
    found = child.loaded()
    return msgspec.convert(found | {"sources": [found["source"]]}, Loaded)


def as_request(call: Call) -> dict[str, Any]:
    return msgspec.structs.asdict(call)


def as_reply(line: bytes) -> Reply:
    said = json.loads(line)
    waited = "doubt" in said and "error" in said and "stand-in" in said["doubt"]
    return Reply(
        value=said.get("value"),
        board=said.get("board"),
        read=said.get("read", {}),
        error=said.get("error", ""),
        timed_out="timed_out" in said and not waited,
        waited=waited,
    )


def replies(child: Child, calls: Sequence[Call], wait: float) -> Iterator[Reply]:
    """A host that falls silent or ends gives a reply with an error."""
    for line in child.calls([as_request(call) for call in calls], wait):
        if isinstance(line, bytes):
            yield as_reply(line)
        else:
            yield Reply(error=str(line) or "no answer", timed_out=isinstance(line, Silent))
