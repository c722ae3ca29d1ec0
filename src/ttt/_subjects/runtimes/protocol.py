"""The messages between ttt and a function's host, the child process that loads and calls it.

Each is one line of JSON, on two pipes of their own, so that nothing the engine prints can pass for
a reply. A field that has its default value is left out. A host reports what it saw, and never what
that means: `functions/replies.py` turns facts into obstacles.

    ttt sends           the host replies
                        {}, as soon as it has started
    Load                Loaded; after an error it exits
    Ask                 a Reply for each board
    Reload              Loaded
    the end of input    it exits

Among the engine's values, numbers, strings, booleans, null and lists stand for themselves:

    {"set": [...], "even": true}    a set; `even` says that each member is equally likely
    {"dict": [[key, value], ...]}   a dict, a map or an object
    {"repr": "text"}                anything else
"""

from typing import Any, Literal

import msgspec

from ttt._model.game import Game

Value = Any  # one of the engine's values, in one of the forms above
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
    function: str | None = None  # the one to describe, or else the native one to call
    adapter: str = ""  # source code whose `move` is called instead
    describe: bool = False
    pickle: bytes = b""  # a callable
    sys_path: list[str] = []  # where that callable's imports are


class Parameter(Message, frozen=True):
    name: str
    optional: bool = False
    by_keyword: bool = False  # it can be given in no other way
    takes: Literal["", "text", "number", "flag", "enum"] = ""  # by its annotation or its default


class Function(Message, frozen=True):
    name: str
    source: str = ""
    parameters: list[Parameter] = []
    open: bool = False  # it takes any number of arguments
    is_async: bool = False
    needs_instance: bool = False  # it is a method of a class, which must be built first
    for_the_class: int = 0  # so many of the parameters come first, and go to its constructor


class Loaded(Message, frozen=True):
    error: str = ""  # why the engine cannot be loaded, and the next step
    # With `describe`:
    functions: list[Function] = []
    data: dict[str, Value] = {}  # the globals and attributes that hold data
    sources: list[str] = []  # the text of each of the engine's own files
    skipped_lines: list[int] = []  # of the statements in its main file that did not run in full
    # For a stored file:
    game: Game | None = None
    sides: str = "XO"


class Ask(Message, frozen=True, tag="ask", tag_field="do"):
    """Call `move` on each board, under the script beside it. There is one `Reply` for each."""

    side: str
    boards: list[str]
    scripts: list[str]
    limit: float = 0  # seconds of processor time after which the host stops a call; 0 for never
    probe: str = ""  # an adapter to call instead, just this once
    restore: bool = False  # first put the file's data back as it was after loading


class Reload(Message, frozen=True, tag="reload", tag_field="do"):
    """Load the engine again, with this text in place of a file. The host replies with `Loaded`."""

    source: str
    path: str = ""  # by default the main file, and in JavaScript always
    adapter: str = ""  # in place of the one that it was loaded with


Request = Ask | Reload


class Reply(Message, frozen=True):
    """One call: what came of it, and what the host saw on the way."""

    value: Value = None
    error: str = ""  # the engine's traceback
    slow: bool = False  # it took over SLOW_SECONDS. This may save work, but decides nothing
    # Its rolls:
    rolls: str = ""  # a script that repeats them
    widths: tuple[int, ...] = ()  # while exploring, how many branches each had
    chance: tuple[str, str] = ("1", "1")  # of this run, as a fraction of two long whole numbers
    seconds: float = 0  # of processor time; given only with `widths`
    capped: bool = False
    looped: bool = False  # it came back to a state that is explored already, so `widths` ends
    source: str = ""  # something that it used and that cannot be enumerated, such as "the clock"
    # What ttt did to it:
    timed_out: bool = False  # its `limit` ran out
    waited: bool = False  # it was stopped because it waited for a person or a window
    lacked: str = ""  # what its error shows that the host did not give it, such as "memory"
    stand_in_used: str = ""  # it called on the stand-in for this
    stand_in_read: str = ""  # a value that this stand-in made up decided something


encode = msgspec.json.Encoder().encode
decode_load = msgspec.json.Decoder(Load).decode
decode_request = msgspec.json.Decoder(Request).decode
decode_loaded = msgspec.json.Decoder(Loaded).decode
decode_reply = msgspec.json.Decoder(Reply).decode
