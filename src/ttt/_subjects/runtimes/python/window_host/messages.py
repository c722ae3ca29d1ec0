"""The requests that a window's host takes, each as a line of JSON."""

import msgspec

from ttt._subjects.runtimes.pointer_messages import Command, Setup


class Launch(msgspec.Struct, tag=True):
    """The first request. It is answered with a `Report`."""

    program: str
    setup: Setup
    start: Command


class Perform(msgspec.Struct, tag=True):
    """It is answered with a `Report`."""

    command: Command


class TakePicture(msgspec.Struct, tag=True):
    """It is answered with a PNG."""
