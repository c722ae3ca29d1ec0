"""The program's own tokens in one preprocessed file, where macros are already written out.

The rewriting needs no more grammar than brackets and neighbours. A wrong guess about either is a
compile error, and the file is then built as it was, with no proof.
"""

import re
from collections.abc import Iterator

_LINE_MARKER = re.compile(r'^# \d+ (".*")([ \d]*)\r?$', re.MULTILINE)
_TOKEN = re.compile(
    r"""^\#.*                                        # a pragma
    | (?:u8|[uUL])?R"(\w*)\((?s:.*?)\)\1"            # a raw string
    | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'
    | \.?\d[\w.']* | [\w$\\\x80-\xff]+
    | :: | -> | \+\+ | -- | && | [-+*/%&|^!=<>]= | \S""",
    re.MULTILINE | re.VERBOSE,
)
_BEFORE_A_VALUE = re.compile("return|else|do|case|throw|sizeof|using|not(_eq)?|(bit)?(and|or)|xor")
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")


class Tokens:
    def __init__(self, text: str) -> None:
        found = [token for part in _own_parts(text) for token in _TOKEN.finditer(text, *part)]
        found = [token for token in found if not token[0].startswith("#")]
        self.words = [token[0] for token in found]
        self.partner: dict[int, int] = {}  # of each bracket
        self.parent: list[int] = []  # the bracket that each token is in, or -1
        self._match_brackets()
        starts = [*(token.start() for token in found), len(text)]
        self._head = text[: starts[0]]
        self._texts = list(self.words)  # as rewritten
        self._gaps = [text[t.end() : end] for t, end in zip(found, starts[1:], strict=True)]

    def __getitem__(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def _match_brackets(self) -> None:
        still_open = [-1]
        for index, word in enumerate(self.words):
            if word in _CLOSING and len(still_open) > 1:
                self.partner[index] = still_open.pop()
            self.parent.append(still_open[-1])
            if word in _OPENING:
                still_open.append(index)
        self.partner |= {opening: closing for closing, opening in self.partner.items()}

    def closing(self, opening: int) -> int:
        return self.partner.get(opening, len(self.words) - 1)

    def is_a_name(self, index: int) -> bool:
        return self[index].isidentifier() and not _BEFORE_A_VALUE.fullmatch(self[index])

    def is_a_member(self, index: int) -> bool:
        return self[index - 1] in (".", "->")

    def start_of_name(self, index: int) -> int:
        """With what qualifies it, as in `std::chrono::`."""
        while self[index - 1] == "::":
            index -= 2 if self.is_a_name(index - 2) else 1
        return index

    def follows_a_type(self, index: int) -> bool:
        return self.is_a_name(self.start_of_name(index) - 1)

    def count_arguments(self, opening: int) -> int:
        inside = range(opening + 1, self.closing(opening))
        if [self[i] for i in inside] in ([], ["void"]):
            return 0
        return 1 + sum(self[i] == "," and self.parent[i] == opening for i in inside)

    def end_of_template(self, name: int) -> int:
        """The `>` that ends its arguments, or the name itself if it has none."""
        end, depth = name, int(self[name + 1] == "<")
        if depth:
            end += 1
        while depth and self[end]:
            end += 1
            depth += {"<": 1, ">": -1}.get(self[end], 0)
        return end

    def end_of_operand(self, index: int) -> int:
        """Of one that binds more tightly than `%`, such as `(int) moves[side].size()`."""
        while self[index] in ("-", "+", "*", "++", "--", "::", "sizeof"):
            index += 1
        if self[index].endswith("_cast"):
            index = self.end_of_template(index)
        if self[index] == "(":
            index = self.closing(index)
            if re.match(r"\w", self[index + 1]):  # so that was a cast
                return self.end_of_operand(index + 1)
        while (following := self[index + 1]) in ("(", "[", ".", "->", "::", "++", "--"):
            index = self.closing(index + 1) if following in _OPENING else index + 1
            index += following in (".", "->", "::")
        return index

    def text(self, first: int, last: int) -> str:
        """As it has been rewritten so far."""
        return "".join(self._texts[i] + self._gaps[i] * (i < last) for i in range(first, last + 1))

    def replace(self, first: int, last: int, text: str) -> None:
        self._texts[first : last + 1] = [f" {text}", *[""] * (last - first)]
        self._gaps[first:last] = [""] * (last - first)

    def whole_text(self) -> str:
        return self._head + "".join(map(str.__add__, self._texts, self._gaps))


def _own_parts(text: str) -> Iterator[tuple[int, int]]:
    """A marker has the flags 1 and 3 where a system's header begins."""
    markers = list(_LINE_MARKER.finditer(text))
    systems = {marker[1] for marker in markers if {"1", "3"} <= set(marker[2].split())}
    ends = [*(marker.start() for marker in markers[1:]), len(text)]
    for marker, end in zip(markers, ends, strict=True):
        if marker[1] not in systems:
            yield marker.end(), end
