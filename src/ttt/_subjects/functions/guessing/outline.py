"""A file's functions: which calls which, and which of them might be the engine."""

import re
from functools import cached_property

from ttt._subjects.functions.guessing import names
from ttt._subjects.functions.guessing.names import last_part
from ttt._subjects.runtimes.protocol import Loaded

_COMMENT = re.compile(r'(?m)^\s*(#|//).*|"""[\s\S]*?"""')
_IDENTIFIER = re.compile(r"[\w$]+")
_CALLED = re.compile(r"(?<![\w$])([\w$]+)\(")
_STRING = re.compile(r"""(["'])(.*?)\1""")


def sounds_like_a_move(name: str) -> bool:
    return name in names.MOVE and name not in names.HELPER


class Outline:
    def __init__(self, loaded: Loaded, is_javascript: bool) -> None:
        self.loaded, self.is_javascript = loaded, is_javascript
        self.functions = {function.name: function for function in loaded.functions}
        self.source = _COMMENT.sub("", "\n".join(loaded.sources))
        self.strings = {text for _quote, text in _STRING.findall(self.source)}
        # Which of X, O, x and o it writes as marks.
        self.letters = set("".join(text for text in self.strings if set(text) <= set("XOxo")))
        self._helpers: dict[str, set[str]] = {}

    def is_reassigned(self, name: str) -> bool:
        assignments = re.findall(rf"(?<![\w$]){re.escape(last_part(name))}\s*=(?!=)", self.source)
        return len(assignments) > 1

    def helpers(self, name: str) -> set[str]:
        """The other functions that it names, those that they name, and so on."""
        if name not in self._helpers:
            found, waiting = {name}, [name]
            while waiting:
                named = set(_IDENTIFIER.findall(self.functions[waiting.pop()].source))
                more = {each for each in self.functions if last_part(each) in named} - found
                found |= more
                waiting += more
            self._helpers[name] = found - {name}
        return self._helpers[name]

    def wraps(self, outer: str, inner: str) -> bool:
        return inner in self.helpers(outer) and outer not in self.helpers(inner)

    def call_each_other(self, first: str, second: str) -> bool:
        return first in self.helpers(second) and second in self.helpers(first)

    def callers(self, name: str) -> list[str]:
        """The functions around this one that may make the computer's real move."""
        return [
            each
            for each in self.candidates
            if sounds_like_a_move(each) and self.wraps(each, name) and not self.prompts(each)
        ]

    def code_behind(self, name: str) -> str:
        return "\n".join(self.functions[each].source for each in [name, *self.helpers(name)])

    def named_behind(self, name: str) -> set[str]:
        return set(_IDENTIFIER.findall(self.code_behind(name)))

    def calls_any(self, name: str, kind: names.Names) -> bool:
        return any(called in kind for called in _CALLED.findall(self.code_behind(name)))

    def prompts(self, name: str) -> bool:
        return self.calls_any(name, names.ASKS_THE_PERSON)

    @cached_property
    def candidates(self) -> list[str]:
        """Functions that might choose a move and are safe to try, the likeliest first."""
        found = [name for name in self.functions if self._is_worth_trying(name)]
        return sorted(found, key=lambda n: (not sounds_like_a_move(n), -len(self.helpers(n))))

    def _is_worth_trying(self, name: str) -> bool:
        if name in names.HELPER:
            return False
        is_risky = self.prompts(name) or self.calls_any(name, names.TOUCHES_FILES)
        return name in names.MOVE or not is_risky
