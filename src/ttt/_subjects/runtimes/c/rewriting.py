"""Rewrites preprocessed C or C++, so that its rolls, clocks and sleeps go through the host.

A call is changed in the source, and not by the linker, since that works alike on every system.
`ttt_prelude.h` declares what the new text calls.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ttt._subjects.runtimes.c.seeds import DEVICE, ENGINE, Seeds, Span, names_given_to
from ttt._subjects.runtimes.c.tokens import Tokens

# The closed list of what rules out a proof, unless it only makes a seed.
_SOURCES = {
    "the clock": "time _time32 _time64 now clock clock_gettime gettimeofday timespec_get times "
    "ftime _ftime _ftime64 getrusage alarm setitimer mach_absolute_time clock_gettime_nsec_np "
    "GetTickCount GetTickCount64 timeGetTime QueryPerformanceCounter GetSystemTime GetLocalTime "
    "GetSystemTimeAsFileTime _strtime __rdtsc __builtin_ia32_rdtsc __builtin_readcyclecounter",
    "its process id": "getpid _getpid getppid gettid GetCurrentProcessId GetCurrentThreadId",
    "the system's random numbers": "getrandom getentropy arc4random_buf sranddev srandomdev rand_s "
    "BCryptGenRandom CryptGenRandom SystemFunction036 _rdrand32_step _rdrand64_step randint",
    "another process": "popen _popen",
}
_SOURCE_OF = {name: source for source, names in _SOURCES.items() for name in names.split()}
_IN_A_STRING = re.compile(r'".*?(/dev/u?random|rdtsc|rdrand)')
_SLEEPS = ("sleep", "_sleep", "Sleep", "usleep", "nanosleep", "clock_nanosleep", "sleep_for")
_STAND_INS = {  # {} is for the arguments
    "srand": "ttt_host_seed(0, {})",
    "srandom": "ttt_host_seed(1, {})",
    "arc4random": '((unsigned)ttt_host_use("arc4random"))',
    "arc4random_uniform": "((unsigned)ttt_host_roll({}))",
    "system": "ttt_host_system({})",
    **dict.fromkeys((*_SLEEPS, "sleep_until"), "((void)({}), ttt_host_sleep())"),
    **dict.fromkeys(("getch", "_getch", "getche", "_getche"), "ttt_host_getch()"),
    **dict.fromkeys(("_exit", "_Exit", "quick_exit", "ExitProcess"), "ttt_host_end()"),
}
_IS_FREE = {"rand": "ttt_host_is_free(0)", "random": "ttt_host_is_free(1)", "arc4random": "1"}
# What libstdc++'s random_shuffle does when it is given no generator. libc++'s plays one way only.
_RAND_BELOW = "[](long n) { return ttt_host_is_free(0) ? ttt_host_rand_below(n) : rand() % n; }"
_WIDE_TYPES = {"int", "unsigned", "long", "size_t"}  # a cast to one changes no random number

Function = tuple[str, int]  # its name, and how many arguments it takes


class Rewritten(NamedTuple):
    texts: list[str]
    words: set[str]  # of the program's own code
    unseen_source: str  # one that it names, and whose use the host cannot see


def rewritten(texts: Sequence[str]) -> Rewritten:
    files = [Tokens(text) for text in texts]
    own = {function for tokens in files for function in _functions_defined(tokens)}
    for tokens, text in zip(files, texts, strict=True):
        _Rewriter(tokens, own, Seeds(tokens, len(files) == 1), "__gnu_cxx" in text).run()
    return Rewritten(
        [tokens.whole_text() for tokens in files],
        {word for tokens in files for word in tokens.words},
        next((source for tokens in files for source in _sources_not_called(tokens)), ""),
    )


def _functions_defined(tokens: Tokens) -> Iterator[Function]:
    for index, word in enumerate(tokens.words):
        may_be_one = tokens[index + 1] == "(" and tokens[index - 1] not in (":", ",")  # no member
        if may_be_one and tokens[tokens.closing(index + 1) + 1] in ("{", "const"):
            yield word, tokens.count_arguments(index + 1)


def _sources_not_called(tokens: Tokens) -> Iterator[str]:
    """Such as a file's name, or a clock that is called through a pointer."""
    indices = range(len(tokens.words))
    variables = {tokens[i] for i in indices if tokens.follows_a_type(i) or tokens[i - 1] in "*&,"}
    for index, word in enumerate(tokens.words):
        if found := _IN_A_STRING.match(word):
            yield found[1]
        elif word == "now" and tokens.is_a_member(index) and tokens[index + 1] == "(":
            yield "the clock"
        elif word in _SOURCE_OF and word not in variables:
            is_imported = tokens[tokens.start_of_name(index) - 1] == "using"
            if tokens[index + 1] != "(" and not is_imported:
                yield _SOURCE_OF[word]


class _Rewriter:
    def __init__(self, tokens: Tokens, own: set[Function], seeds: Seeds, is_gnu: bool) -> None:
        self._tokens, self._own, self._seeds, self._is_gnu = tokens, own, seeds, is_gnu
        self._devices = names_given_to(DEVICE, tokens)
        self._engines = names_given_to(ENGINE, tokens) | self._devices
        self._harmless: set[int] = set()  # readings that only make seeds
        self._in_seedings: set[Span] = set()

    def run(self) -> None:
        """From the end, so that what is inside a call is done before the call."""
        tokens = self._tokens
        for index in range(len(tokens.words)):
            self._follow_to_seeds(index)
        in_seedings = dict(self._in_seedings)
        for index in reversed(range(len(tokens.words))):
            self._rewrite(index)
            if last := in_seedings.get(index):
                tokens.replace(index, last, f"(ttt_host_read_a_seed(), {tokens.text(index, last)})")

    def _follow_to_seeds(self, name: int) -> None:
        tokens, call = self._tokens, name + 1
        is_a_device = tokens[name] in self._devices and not tokens.is_a_member(name)
        if is_a_device and tokens[name] == "random_device":
            call += 2  # as in `random_device{}()`
        is_a_reading = tokens[name] in _SOURCE_OF and self._calls_the_library(name)
        if is_a_reading or (is_a_device and tokens[call] + tokens[call + 1] == "()"):
            spans = self._seeds.made_from(tokens.start_of_name(name), tokens.closing(call))
            if spans:
                self._in_seedings.update(spans)
                self._harmless.add(name)
            if spans and is_a_device:
                tokens.replace(call, call, ".as_a_seed(")

    def _calls_the_library(self, name: int) -> bool:
        tokens, first = self._tokens, self._tokens.start_of_name(name)
        if name + 1 not in tokens.partner or tokens[name + 1] != "(":
            return False
        if tokens.is_a_member(first) or tokens.follows_a_type(name):
            return False
        if first < name:
            is_always_theirs = tokens[name] in ("now", "sleep_for", "sleep_until")
            return is_always_theirs or tokens[first] in ("std", "::")
        return (tokens[name], tokens.count_arguments(name + 1)) not in self._own

    def _rewrite(self, name: int) -> None:
        tokens, word, first = self._tokens, self._tokens[name], self._tokens.start_of_name(name)
        if tokens[first - 1] == "using":
            return
        if word == "uniform_int_distribution":
            last = tokens.end_of_template(name)
            real = tokens.text(first, last) + "<>" * (last == name)
            tokens.replace(first, last, f"ttt_host::Uniform<{real}>")
        elif ENGINE.fullmatch(word) or DEVICE.fullmatch(word):
            is_a_device = int(word == "random_device")
            tokens.replace(first, name, f"ttt_host::Engine<std::{word}, {is_a_device}>")
        elif word == "sync_with_stdio" and tokens[name + 1] == "(":  # or cin would go round stdin
            tokens.replace(name + 1, tokens.closing(name + 1), "()")
        elif word == "main":
            self._hide_the_pipes(name + 1)
        elif self._calls_the_library(name) and not self._rewrite_remainder(first, name):
            last = tokens.closing(name + 1)
            call, arguments = tokens.text(first, last), tokens.text(name + 2, last - 1)
            if text := self._new_call(name, call, arguments):
                tokens.replace(first, last, text)

    def _new_call(self, name: int, call: str, arguments: str) -> str | None:
        word, count = self._tokens[name], self._tokens.count_arguments(name + 1)
        if name in self._harmless:
            return None
        if word == "time":
            return f"((__typeof__({call}))ttt_host_time({arguments}))"
        if word in _SOURCE_OF:
            return f'(ttt_host_use("{_SOURCE_OF[word]}"), {call})'
        if (word, count) == ("shuffle", 3):
            return f"ttt_host::shuffle_with({arguments})"
        if (word, count) == ("random_shuffle", 2) and self._is_gnu:
            return f"std::random_shuffle({arguments}, {_RAND_BELOW})"
        return _STAND_INS[word].format(arguments) if word in _STAND_INS else None

    def _rewrite_remainder(self, first: int, name: int) -> bool:
        """Makes a roll of `rand() % n`, and tells whether this was one."""
        tokens, word, sign = self._tokens, self._tokens[name], name + 3
        if (word not in _IS_FREE and word not in self._engines) or tokens[name + 2] != ")":
            return False
        while tokens[first - 1] + tokens[sign] == "()" and not self._is_called(first - 1):
            first, sign = first - 1, sign + 1
        if tokens[sign] != "%" or not self._begins_a_product(first):
            return False
        last = tokens.end_of_operand(sign + 1)
        real, limit = tokens.text(first, last), tokens.text(sign + 1, last)
        is_free = _IS_FREE.get(word, f"ttt_host::is_free({word})")
        roll = "ttt_host_rand_below" if word in _IS_FREE else "ttt_host_roll"
        tokens.replace(first, last, f"({is_free} ? (__typeof__({real})){roll}({limit}) : {real})")
        return True

    def _is_called(self, bracket: int) -> bool:
        return self._tokens.is_a_name(bracket - 1) or self._tokens[bracket - 1] in (">", "]")

    def _begins_a_product(self, first: int) -> bool:
        """Unlike the call in `2 * rand() % 9`, whose number is changed before it is divided."""
        tokens = self._tokens
        if tokens[first - 1] != ")":
            return tokens[first - 1] not in ("*", "/", "%", "!", "not", "~")
        cast = tokens.partner[first - 1]
        is_wide = set(tokens.words[cast + 1 : first - 1]) <= _WIDE_TYPES
        return is_wide and self._begins_a_product(cast)

    def _hide_the_pipes(self, parameters: int) -> None:
        """They are the last two of main's arguments."""
        tokens = self._tokens
        if parameters not in tokens.partner or tokens.count_arguments(parameters) < 2:
            return
        count, body = tokens[tokens.words.index(",", parameters) - 1], tokens.closing(parameters)
        if count != "int" and tokens[body + 1] != ";" and "{" in tokens.words[body:]:
            body = tokens.words.index("{", body)
            tokens.replace(body, body, f"{{ *(int *)&{count} -= 2;")
