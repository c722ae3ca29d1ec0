"""What has been seen of the current turn. A process has one watcher, to which all else reports."""

from collections.abc import Callable

from ttt._subjects.runtimes.python.chance.rolls import Rolls


class Watcher:
    def __init__(self) -> None:
        self.rolls: Rolls | None = None  # with none, generators run for real
        self.source = ""  # the first that it used and that cannot be enumerated, such as the clock
        self.last_taint = ""  # the source of the latest tainted value, from any turn
        self.loading = False  # a function's files are being imported, before any turn
        self.whole_program = False  # it starts afresh for each game, so its seeds hide nothing
        self.may_read_the_clock = False  # as a window does, for every animation
        self.has_read_the_clock = False
        self.on_source: Callable[[str], None] = lambda source: None

    def begin(self, script: str, most_branches: int) -> Rolls:
        self.rolls = Rolls(script, most_branches)
        self.source = ""
        return self.rolls

    def needs_no_taint(self) -> bool:
        """A function's turn that is repeated with no rolls shows how it does with a plain time."""
        return self.rolls is not None and not self.rolls.script and not self.whole_program

    def note_source(self, source: str) -> None:
        self.source = self.source or source
        self.on_source(source)


watcher = Watcher()
