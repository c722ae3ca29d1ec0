"""Suggests answers to a console's question. The learner finds out which of them it takes.

It goes by the shape of the text, and by the short strings in the program's source, so that the
question may be in any language.
"""

import re
from collections.abc import Collection, Iterable

from ttt._subjects.consoles.text import may_be_a_row
from ttt._subjects.programs.screen import Choice
from ttt._subjects.programs.typed_answers import last_line

_GUESSES = ("", "X", "O", "1", "2", "3", "0", "y", "n", "x", "o", "Y", "N", "yes", "no", "Sam")
_MOST_LINES = 14  # that a menu may take up
_MOST_WORDS = 12  # of a question that are tried as answers
_MOST_IN_A_RANGE = 7  # a longer one, such as 1-9, is more likely about the moves

_LITERAL = re.compile(r"""(?=["'](\w{1,12})["'])""")
_LIST_ITEM = re.compile(r"^\W*(?:(\d{1,2})\b|([^\W\d])\s*[.):\]=>\u2013-])\W*\w")
_RANGE = re.compile(r"\b(\d{1,3}) ?(?:-|\u2013|\.\.+|to|~) ?(\d{1,3})\b")
_ALTERNATIVES = re.compile(r"\w+(?:[\])]? ?[/|] ?[\[(]?\w+)+")
_SET_APART = re.compile(r"""[\[('"](\w{1,12})[\])'"]""")
_WORD = re.compile(r"(?<![\w'])\w+(?![\w']|\.\d)")
_PAUSE = re.compile(r"(press|hit) \W?(enter|return|any key)", re.IGNORECASE)


def literals_in(source: str) -> set[str]:
    return set(_LITERAL.findall(source))


def question_in(text: str) -> str:
    """Its board, its list and its prompt. A greeting or a complaint above them is left out."""
    lines = [line for line in text.split("\n") if line.strip()]
    kept = [line for line in lines[:-1] if may_be_a_row(line) or _LIST_ITEM.match(line)]
    prompt = last_line(text)
    is_terse = len(prompt) < 20  # such as "Your choice:", which any menu might end with
    above = lines[-2:-1] if is_terse else []
    return "\n".join([*kept, *above, prompt])


def choices_in(text: str, literals: Collection[str]) -> list[Choice]:
    lines = [line for line in text.split("\n") if line.strip() and not _is_a_board_row(line)]
    lines = lines[-_MOST_LINES:] or [""]
    offered = [_in_the_case_used(answer, literals) for answer in _offered(lines, literals)]
    words = [word for line in reversed(lines) for word in _WORD.findall(line)]
    known = [_in_the_case_used(word, literals) for word in words if _is_literal(word, literals)]
    numbers = [number for line in lines for number in _numbers_in_ranges(line, 10)]
    guesses = [*_GUESSES, *numbers, *(known or words)[:_MOST_WORDS]]
    # A string with a capital is more likely a label or a mark than something to compare with.
    hinted = [word for word in known if re.fullmatch(r"[^\W\d]{3,}", word) and word.islower()]
    hinted += _list_items(lines)  # even one alone, as in "1) Easy. Any other key: hard"
    answers = dict.fromkeys([*offered, *guesses, *hinted])
    return [Choice(answer, answer in offered, answer in hinted) for answer in answers]


def _is_a_board_row(line: str) -> bool:
    return may_be_a_row(line) and not re.search(r"[^\W\d_]{2}|[/?)]|\w\.", line)


def _offered(lines: list[str], literals: Collection[str]) -> list[str]:
    """The options nearest to the prompt: in it, in a list, or in the lines just above it."""
    in_prompt = _options_in(lines[-1], literals)
    items = _list_items(lines)
    if len(in_prompt) > 1:
        is_the_lists = set(in_prompt) <= set(items)
        return _distinct(items) if is_the_lists else in_prompt
    if _PAUSE.search(lines[-1]):
        return [*in_prompt, ""]
    if len(items) > 1:
        return _distinct(items)
    above = _distinct(option for line in lines[-4:] for option in _options_in(line, literals))
    if len(above) > 1:
        return above
    return [option for option in in_prompt if not option.isdigit()]


def _list_items(lines: list[str]) -> list[str]:
    return [match[1] or match[2] for match in map(_LIST_ITEM.match, lines[:-1]) if match]


def _options_in(line: str, literals: Collection[str]) -> list[str]:
    alternatives = [w for group in _ALTERNATIVES.findall(line) for w in re.findall(r"\w+", group)]
    set_apart = _SET_APART.findall(line)
    for group in (set_apart, alternatives, _numbers_in_ranges(line, _MOST_IN_A_RANGE)):
        if len(group) > 1:
            return _distinct(group)
    words = _WORD.findall(_RANGE.sub("", line))
    numbers = [word for word in words if word.isdigit() and len(word) < 3]
    if len(numbers) > 1:
        return _distinct(numbers)
    named = [word for word in words if _may_be_an_option(word, literals)]
    return _distinct([*set_apart, *numbers, *named])


def _may_be_an_option(word: str, literals: Collection[str]) -> bool:
    if word.isdigit() or word in ("a", "A", "I"):
        return False
    return _is_literal(word, literals) if literals else len(word) == 1


def _numbers_in_ranges(line: str, most: int) -> list[str]:
    spans = [range(int(low), int(high) + 1) for low, high in _RANGE.findall(line)]
    return [str(number) for span in spans if len(span) <= most for number in span]


def _is_literal(word: str, literals: Collection[str]) -> bool:
    return any(spelling in literals for spelling in (word, word.lower(), word.upper()))


def _in_the_case_used(word: str, literals: Collection[str]) -> str:
    """It may ask "Y/N", and yet compare the answer with "y"."""
    return next((each for each in (word, word.lower(), word.upper()) if each in literals), word)


def _distinct(words: Iterable[str]) -> list[str]:
    """Of "o" and "O", the last is kept: the first may be a word, as in "X o O"."""
    return list({word.lower(): word for word in words}.values())
