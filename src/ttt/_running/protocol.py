"""The messages between ttt and a host, each one line of JSON. docs/protocol.md tells the order.

A host reports what it saw, and never what that means: `replies.py` turns facts into obstacles.
A field that has its default value is left out.
"""

from typing import Any, Literal

import msgspec

from ttt._model.game import Game

Value = Any  # one of the engine's values, in the form that docs/protocol.md gives
SLOW_SECONDS = 0.005


class Message(msgspec.Struct, frozen=True, omit_defaults=True):
    """Anything that goes through a host's pipes."""


class Load(Message, frozen=True):
    """The first request. The host replies with `Loaded`."""

    kind: Literal["file", "module", "callable", "built-in", "stored"]
    game: Game
    options: dict[str, Any]
    max_reruns: int  # a run is `capped` once the widths of its rolls multiply to more than this
    path: str = ""
    module: str = ""
    function: str | None = None
    native: bool = False  # the function has the native form, so `Ask` can be used
    describe: bool = False
    constructors: dict[str, tuple[list[Any], dict[str, Any]]] = {}  # arguments, by class
    pickle: bytes = b""  # a callable
    sys_path: list[str] = []  # where that callable's imports are


class Parameter(Message, frozen=True):
    name: str
    optional: bool = False
    text: bool = False  # it is declared to be a string
    enum: bool = False  # it is declared to be an Enum, whose members equal no plain value

    @property
    def needs_an_enum(self) -> bool:
        return self.enum and not self.optional


class Function(Message, frozen=True):
    name: str
    source: str = ""
    parameters: list[Parameter] = []
    open: bool = False  # it takes any number of arguments


class Loaded(Message, frozen=True):
    error: str = ""  # why the engine cannot be loaded, and the next step
    # With `describe`:
    functions: list[Function] = []
    data: dict[str, Value] = {}  # the globals and attributes that hold data
    variables: list[str] = []  # the names that some code gives new values to
    sources: list[str] = []  # the text of each of the engine's own files
    # For a stored file:
    game: Game | None = None
    sides: str = "XO"


class Ask(Message, frozen=True, tag="ask", tag_field="do"):
    """Call a native function on each board, under the script beside it. One `Reply` for each."""

    side: str
    boards: list[str]
    scripts: list[str]
    limit: float = 0  # as in `Call`


class Call(Message, frozen=True):
    """One call of a function of any form. With a `limit` or `restore` it is only a probe."""

    function: str
    board: Value
    args: list[Value]
    script: str
    set: dict[str, Value] = {}  # the variables to set first
    read: list[str] = []  # the variables to report afterwards
    options: dict[str, Any] = {}
    limit: float = 0  # seconds of processor time after which the host stops the call; 0 for never
    restore: bool = False  # first put the file's data back as it was after loading


class Calls(Message, frozen=True, tag="call", tag_field="do"):
    """One `Reply` for each."""

    calls: list[Call]


class ListChanges(Message, frozen=True, tag="changes", tag_field="do"):
    """The host replies with `Changes`."""


class Reload(Message, frozen=True, tag="reload", tag_field="do"):
    """Run this text in place of the main file, for probes only. The host replies with `Loaded`."""

    source: str


Request = Ask | Calls | ListChanges | Reload


class Outcome(Message, frozen=True):
    """What a call left, in each place where its move may be."""

    value: Value = None
    board: Value = None  # after a `Call`
    read: dict[str, Value] = {}
    error: str = ""  # the engine's traceback


class Variation(Message, frozen=True):
    """The outcome when a value that the host follows is made different."""

    outcome: Outcome
    source: str = ""  # where that value is from, as in `Reply`
    remembered: str = ""
    unset: str = ""


class Reply(Outcome, frozen=True):
    """One run: its outcome, and what the host saw on the way."""

    slow: bool = False  # it took over SLOW_SECONDS. This may save work, but decides nothing
    # Its rolls:
    rolls: str = ""  # a script that repeats them
    widths: tuple[int, ...] = ()  # while exploring, how many branches each had
    chance: tuple[str, str] = ("1", "1")  # of this run, as a fraction of two long whole numbers
    seconds: float = 0  # of processor time; given only with `widths`
    capped: bool = False
    looped: bool = False  # it came back to a state that is explored already, so `widths` ends
    # What else may have steered it:
    source: str = ""  # something that cannot be enumerated, such as "the clock"
    remembered: str = ""  # a variable whose value an earlier call left
    variations: list[Variation] = []  # if one gives another move, its cause steered the engine
    # What ttt did to it:
    timed_out: bool = False  # its `limit` ran out
    waited: bool = False  # it was stopped because it waited for a person or a window
    lacked: str = ""  # what its error shows that the host did not give it, such as "memory"
    stand_in_used: str = ""  # it called on the stand-in for this
    stand_in_read: str = ""  # a value that this stand-in made up decided something
    unset: str = ""  # it uses this variable, which code that the host does not run would change


class Changes(Message, frozen=True):
    """What the calls so far have changed outside themselves, by name. Each list only grows."""

    # Watched in each later call, so that `remembered` and `variations` tell if it matters.
    # A name is listed once for each place, such as an entry of a dict, that goes by it.
    followed: list[str] = []
    # Tables that gain entries. They are taken for caches, which the parent then tests.
    tables: list[str] = []
    # All that may make a process's first call differ: a flag, or what the host cannot see into.
    others: list[str] = []
    # Code that the host does not run may reset these between games, or end the process after one.
    may_reset: bool = False


encode = msgspec.json.Encoder().encode
decode_load = msgspec.json.Decoder(Load).decode
decode_request = msgspec.json.Decoder(Request).decode
decode_loaded = msgspec.json.Decoder(Loaded).decode
decode_reply = msgspec.json.Decoder(Reply).decode
decode_changes = msgspec.json.Decoder(Changes).decode
