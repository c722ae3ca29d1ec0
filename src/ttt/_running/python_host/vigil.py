"""What one engine function may be steered by, besides its board and its enumerated draws."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from ttt._running.python_host.flow import UNSEEN_SOURCES, Flow, Site
from ttt._running.python_host.importing import Loaded
from ttt._running.python_host.reach import Reach, codes_within
from ttt._running.python_host.standins import holds_stand_in
from ttt._running.python_host.state import State
from ttt._running.python_host.trees import functions_in, scopes_of, top_level
from ttt._running.python_host.writes import unrun_writes, writes_in


class Vigil:
    def __init__(self, entry: Any, exposed: Iterable[str], given: Collection[str]) -> None:
        """The answer is read from the `exposed` globals, and ttt sets the `given` ones."""
        self._entry, self.reach = entry, Reach(entry)
        self._exposed = {*exposed, getattr(entry, "__name__", "")}
        self._scopes = scopes_of(self.reach.functions)
        self._writes = [write for _, scope in self._scopes for write in writes_in(scope)]
        self._judged, self._gap = -1, self._source_without_text()
        self._sizes: list[dict[tuple[int, str], Any]] = []
        written = {write.name for write in self._writes} | self.reach.stored
        self.state = State(self.reach, written - set(given))
        self.unsettled = sorted(self._unsettled() - set(given))

    def _source_without_text(self) -> str | None:
        """Code that was typed at a prompt cannot be followed, so naming a source is enough."""
        unreadable = (each.__code__ for each in self.reach.functions if not scopes_of([each]))
        names = {
            name for code in unreadable for each in codes_within(code) for name in each.co_names
        }
        return next((UNSEEN_SOURCES[name] for name in names & UNSEEN_SOURCES.keys()), None)

    def _unsettled(self) -> set[str]:
        """What the engine acts on, and its own program would have changed before calling it."""
        current = {name: value for (_, name), value in reversed(self.reach.data.items())}
        own = {write.name for write in self._writes if write.how == "mutates"}
        reached = [scope for _, scope in self._scopes]
        names = {
            write.name
            for filename, skipped in Loaded.skipped_lines.items()
            for write in unrun_writes(filename, skipped, reached)
            if write.name in (current if write.attribute else self.reach.globals_read)
            and not (write.how == "mutates" and write.name in own)
            and not holds_stand_in(current.get(write.name))
            and (write.name not in current or write.changes(current[write.name]))
        }
        return {
            name for name in names if not Flow(self._scopes, self._exposed).only_logs(name=name)
        }

    def _flow(self, sites: Iterable[Site]) -> Flow:
        scopes = self._scopes | scopes_of(self.reach.constructors)
        scopes |= {(name, top_level(name)) for name, _ in scopes if name in Loaded.skipped_lines}
        for name, line in sites:
            around = (n for n in functions_in(name) if n.lineno <= line <= (n.end_lineno or 0))
            scopes.update((name, node) for node in around)
            scopes.update([(name, top_level(name))] if name in Loaded.skipped_lines else [])
        return Flow(scopes, self._exposed)

    def steering(self, readings: Mapping[Site, str]) -> str | None:
        """A source that was read and is not just logged."""
        if self._judged < len(readings):
            self._judged, flow = len(readings), self._flow(readings)
            for site, source in (flow.unseen_sources() | dict(readings)).items():
                if not flow.only_logs(site=site):
                    self._gap = f"{source} ({Path(site[0]).name}, line {site[1]})"
        return self._gap

    def counters(self) -> list[str]:
        """What counts calls, and matters. Called after each of several equal questions."""
        self._sizes = [*self._sizes[-2:], Reach(self._entry).sizes()]
        names = {
            key[1] for key in self._sizes[0] if len({each.get(key) for each in self._sizes}) == 3
        }
        # One that counts only some calls, such as new games, shows in how it is written.
        kinds = {
            how: {w.name for w in self._writes if w.how == how} for how in ("accumulates", "sets")
        }
        names |= self.state.changed & kinds["accumulates"] - kinds["sets"]
        return sorted(name for name in names if not self._flow(()).only_logs(name=name))
