"""Tells whether a reading of a clock or a device goes only into seeds. Then it is harmless."""

import re

from ttt._subjects.runtimes.c.tokens import Tokens

ENGINE = re.compile(r"mt19937(_64)?|default_random_engine|minstd_rand0?|knuth_b|ranlux(24|48)")
DEVICE = re.compile("random_device")
_NO_VARIABLES = ("void", "nullptr", "__null", "time_t")

Span = tuple[int, int]  # the first token and the last


def names_given_to(kind: re.Pattern[str], tokens: Tokens) -> set[str]:
    """The types of this kind, and each variable or other name that is declared with one."""
    names = set()
    for index, word in enumerate(tokens.words):
        if kind.fullmatch(word) or (word in names and tokens.is_a_name(index + 1)):
            start, after = tokens.start_of_name(index), index + 1 + (tokens[index + 1] == "&")
            named = start - 2 if tokens[start - 1] == "=" else after
            names |= {word, tokens[named]} if tokens.is_a_name(named) else {word}
    return names


class Seeds:
    def __init__(self, tokens: Tokens, is_the_only_file: bool) -> None:
        self._tokens = tokens
        self._is_the_only_file = is_the_only_file
        self._seeders = {"srand", "srandom", *names_given_to(ENGINE, tokens)}

    def made_from(self, first: int, last: int) -> list[Span] | None:
        """Where the result of a call enters a seeding. None if it may go anywhere else too."""
        tokens = self._tokens
        is_thrown_away = tokens[first - 1] in ("{", "}", ";") and tokens[last + 1] == ";"
        parts = [[] if is_thrown_away else self._of_value(first, last)]
        for index in range(tokens.partner[last], last):  # as in `time(&now)`
            if tokens.is_a_name(index) and tokens[index] not in _NO_VARIABLES:
                parts.append(self._of_variable(index, last))
        return _joined(parts)

    def _of_value(self, first: int, last: int) -> list[Span] | None:
        tokens, bracket = self._tokens, self._tokens.parent[first]
        while tokens[bracket] == "(" or tokens[bracket - 1] in self._seeders:
            if "=" in tokens.words[bracket : tokens.closing(bracket)]:
                return None
            if self._is_a_seeding(bracket):
                return [(first, last)]
            if tokens[bracket - 2] == "seed_seq":
                break
            bracket = tokens.parent[bracket]
        if tokens[bracket - 2] == "seed_seq":
            return self._of_variable(bracket - 1, tokens.closing(bracket))
        return self._of_assignment(first, bracket)

    def _is_a_seeding(self, bracket: int) -> bool:
        name = self._tokens[bracket - 1]
        return name in self._seeders or (name == "seed" and self._tokens.is_a_member(bracket - 1))

    def _of_assignment(self, value: int, block: int) -> list[Span] | None:
        """The statement must be no more than `name = ... value ...;`."""
        tokens, start, end = self._tokens, value, value
        while start - 1 > block and not self._ends_a_statement(start - 1, block):
            start -= 1
        while tokens[end] not in (";", ""):
            end += 1
        signs = [i for i in range(start, end) if tokens[i] in ("=", ",", "?")]
        signs = [i for i in signs if tokens[i] != "," or tokens.parent[i] == block]
        if len(signs) != 1 or tokens[signs[0]] != "=" or signs[0] > value:
            return None
        is_plain = all(tokens.is_a_name(i) or tokens[i] == "::" for i in range(start, signs[0]))
        return self._of_variable(signs[0] - 1, end) if is_plain else None

    def _ends_a_statement(self, index: int, block: int) -> bool:
        tokens = self._tokens
        is_a_block = tokens[index] == "}" and tokens[index + 1] != "("  # unlike `device{}()`
        return tokens.parent[index] == block and (tokens[index] == ";" or is_a_block)

    def _of_variable(self, name: int, set_at: int) -> list[Span] | None:
        tokens = self._tokens
        mentions = [i for i, word in enumerate(tokens.words) if word == tokens[name]]
        declarations = [i for i in mentions if tokens.follows_a_type(i)]
        block = tokens.parent[name]
        while tokens[block] == "(":
            block = tokens.parent[block]
        if tokens[block - 1] == ")" and any(tokens.parent[i] == block for i in declarations):
            mentions = [i for i in mentions if block < i < tokens.closing(block)]
            mentions = [i for i in mentions if not tokens.is_a_member(i)]
        elif declarations and not self._is_the_only_file:
            return None
        uses = [i for i in mentions if i != name and not self._is_no_use(i)]
        return _joined([self._of_value(i, i) if i > set_at else None for i in uses])

    def _is_no_use(self, mention: int) -> bool:
        tokens = self._tokens
        is_a_declaration = tokens.follows_a_type(mention) and tokens[mention + 1] == ";"
        return is_a_declaration or (tokens.is_a_member(mention) and tokens[mention + 1] == "(")


def _joined(parts: list[list[Span] | None]) -> list[Span] | None:
    return None if None in parts else [span for part in parts for span in part or ()]
