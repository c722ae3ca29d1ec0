"""Stands in for message boxes and questions. An open one offers its answers as controls."""

import re
from collections.abc import Callable
from functools import partial

from ttt._subjects.runtimes.python.window_host.toolkit import Clickable

# A digit, a mark, or a word in a list such as "easy, medium or hard" or "y/n".
_LISTED = re.compile(r"\b\d\b|\b[XO]\b|\w+(?=\s*[/,)]|\s+or\b)|(?:(?<=/)|(?<=, )|(?<=\bor ))\w+")
_MOST_ANSWERS = 8


def likely_answers(question: str) -> list[str]:
    listed = [word for word in _LISTED.findall(question) if word != "or"]
    return list(dict.fromkeys(listed))[:_MOST_ANSWERS] or ["ttt"]


class Dialogs:
    def __init__(self, take_step: Callable[[], None]) -> None:
        self.answered: dict[str, str] = {}  # where there was a choice
        self._take_step = take_step
        self._question = ""
        self._answers: list[str] = []

    @property
    def is_open(self) -> bool:
        return bool(self._answers)

    def show(self, question: str, answers: list[str]) -> str:
        if len(answers) == 1:
            return answers[0]
        self._question, self._answers = question, answers
        while self.is_open:
            self._take_step()
        return self.answered[question]

    def clickables(self) -> list[Clickable]:
        return [
            Clickable(answer, [partial(self._close, answer)], self._question)
            for answer in self._answers
        ]

    def _close(self, answer: str) -> None:
        self.answered[self._question] = answer
        self._answers = []
