"""The requests that a window's host takes, each as a line of JSON. It first says if it can fork."""

import msgspec

from ttt._subjects.runtimes.pointer_messages import Command, Report, Setup

KEYS_VARIABLE = "TTT_KEYS"  # is set if the program may read the keyboard
RELAY_VARIABLE = "TTT_RELAY"  # names the display that tkinter is to use, if there is a relay


class Launch(msgspec.Struct):
    """The first request. Each later one is a `Command`, or null to ask for a PNG."""

    program: str
    setup: Setup
    start: Command


class WindowReport(Report, frozen=True):
    """The answer to a `Launch` or a `Command`."""

    error_may_be_ours: bool = False


def address_of(display: str) -> bytes:
    """Where an X display such as ":1" listens, on Linux."""
    return b"\0/tmp/.X11-unix/X" + display.partition(":")[2].encode()
