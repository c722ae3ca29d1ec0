"""Finds by trial which answers a typed menu takes. A button needs no such trial."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ttt._subjects.programs.screen import Action, Choice, Seen

NONSENSE = "Z"
_OUT_OF_RANGE = "77"
_NAME = "X"  # it serves as a mark too, where any text is taken for one


class Response(NamedTuple):
    seen: Seen
    repeats: bool  # the same answer, typed again, brings the same text


# Tries each answer by itself. It leaves out those at which the program stops, crashes or floods.
Try = Callable[[Iterable[Action]], dict[Action, Response]]


class Answers(NamedTuple):
    taken: list[Action]
    are_a_sample: bool = False  # it takes more numbers than these
    other_spellings: Sequence[Action] = ()  # such as "x", which it takes as it takes "X"
    any_other: Action | None = None  # stands for all that it takes beside its options


def answers_taken(asked: Seen, choices: Sequence[Choice], attempt: Try) -> Answers:
    """What the menu offers, if it offers a choice. Otherwise whatever is seen to get past it."""
    responses = attempt(each.action for each in choices if each.offered)
    offered = _not_refused(asked, responses, are_guesses=False)
    if len(responses) > 1:
        offered |= _unlike_a_refusal(responses, offered, attempt)
    hinted = [each.action for each in choices if each.hinted]
    has_options = len(offered) > 1
    guesses = ["", *hinted] if has_options else [each.action for each in choices]
    guessed = attempt(each for each in dict.fromkeys([NONSENSE, *guesses]) if each not in responses)
    taken = _not_refused(asked, offered | guessed, are_guesses=True) | offered
    if NONSENSE not in taken:
        are_a_sample = not has_options and _takes_more(taken, attempt)
        return Answers(_without_aliases(taken), are_a_sample, _other_spellings(taken, attempt))

    anything = taken.pop(NONSENSE).seen.text
    alike = [
        action
        for action, response in taken.items()
        if is_like(anything, action, response.seen.text)
    ]
    # An answer that is shown may set a level without a word.
    special = {a: each for a, each in taken.items() if a not in alike or a in (*offered, *hinted)}
    is_echoed = _with_answer(anything, "") != anything
    if has_options:
        # Any other key may be a level of its own. It is no mark, though a menu may let it through.
        is_a_mark = is_echoed or any(action.upper() in ("X", "O") for action in offered)
        return Answers(_without_aliases(special), any_other=None if is_a_mark else NONSENSE)
    plainest = _NAME if is_echoed else ""
    for_the_rest = plainest if plainest in alike else NONSENSE
    return Answers(list(dict.fromkeys([*_without_aliases(special), for_the_rest])))


def _takes_more(taken: dict[Action, Response], attempt: Try) -> bool:
    """Whether the number after the highest one that was taken leads on too."""
    numbers = [int(action) for action in taken if action.isdecimal()]
    responses = attempt([str(max(numbers) + 1)] if numbers else [])
    questions = {each.seen.question for each in taken.values()}
    return any(each.seen.question in questions for each in responses.values())


def _other_spellings(taken: dict[Action, Response], attempt: Try) -> list[Action]:
    marks = [action.swapcase() for action in taken if action.upper() in ("X", "O")]
    questions = {each.seen.question.lower() for each in taken.values()}
    responses = attempt(marks)
    return [mark for mark, each in responses.items() if each.seen.question.lower() in questions]


def _not_refused(
    asked: Seen, responses: dict[Action, Response], are_guesses: bool
) -> dict[Action, Response]:
    """A refusal repeats itself. So may the next menu, so that alone does not settle it."""

    def looks_refused(response: Response) -> bool:
        if not response.seen.text.strip():
            return True
        asks_the_same = last_line(response.seen.text) == last_line(asked.text)
        return response.repeats and (are_guesses or asks_the_same)

    taken = {each.seen.question for each in responses.values() if not looks_refused(each)}
    if not taken:
        taken = {each.seen.question for each in responses.values() if each.seen.text.strip()}
        taken.discard(asked.question)
        if are_guesses:  # an answer that is asked for again is refused, whatever else is printed
            again = [
                each
                for each in responses.values()
                if last_line(each.seen.text) == last_line(asked.text)
            ]
            taken -= {each.seen.question for each in again}
    return {action: each for action, each in responses.items() if each.seen.question in taken}


def _unlike_a_refusal(
    responses: dict[Action, Response], taken: dict[Action, Response], attempt: Try
) -> dict[Action, Response]:
    """An option such as "Easy mode" may say so and ask again, but not in a refusal's words."""
    doubtful = {action: each for action, each in responses.items() if action not in taken}
    if not doubtful:
        return {}
    refusals = [
        response.seen.text.replace(nonsense, NONSENSE)
        for nonsense, response in attempt([NONSENSE, _OUT_OF_RANGE]).items()
    ]
    return {
        action: response
        for action, response in doubtful.items()
        if response.seen.text.strip()
        if not any(is_like(refusal, action, response.seen.text) for refusal in refusals)
    }


def last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2].strip()


def _with_answer(text: str, action: Action) -> str:
    return re.sub(rf"\b{NONSENSE}\b", lambda _: action, text)


def is_like(response_to_nonsense: str, action: Action, response: str) -> bool:
    """Whether it got the same response as nonsense did, but for being echoed."""
    expected = _with_answer(response_to_nonsense, action)
    if response.lower().split() == expected.lower().split():
        return True
    return not action and response_to_nonsense != expected  # no name, so a default is echoed


def _without_aliases(responses: dict[Action, Response]) -> list[Action]:
    """Of "y", "Y" and "yes", one is enough."""
    kept: list[Action] = []
    for action, response in responses.items():
        alike = [other for other in kept if responses[other].seen.text == response.seen.text]
        if not any(_is_alias(action.lower(), other.lower()) for other in alike):
            kept.append(action)
    return kept


def _is_alias(one: str, other: str) -> bool:
    shorter, longer = sorted([one, other], key=len)
    return one == other or (len(shorter) == 1 and shorter.isalpha() and longer.startswith(shorter))
