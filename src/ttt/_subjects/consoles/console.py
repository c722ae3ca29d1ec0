"""What all consoles share, however the program is run: keys, boards and prompts."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import cast

from ttt._model.errors import Hung
from ttt._subjects.consoles.boards import Pattern, patterns
from ttt._subjects.consoles.keypads import keypads_for
from ttt._subjects.consoles.options import words_of_option
from ttt._subjects.consoles.prompts import choices_in, question_in
from ttt._subjects.consoles.text import may_show_a_board, plain, rows_in
from ttt._subjects.programs.screen import (
    Action,
    Choice,
    Flooded,
    Keypad,
    Rolls,
    Screen,
    Seen,
    Session,
    View,
)
from ttt._subjects.programs.typed_answers import last_line

_MOST_KEPT = 1 << 16


def flooded() -> Flooded:
    return Flooded("It printed more than 1 MB without asking for anything. Have it print less.")


def timed_out(seconds: float) -> Hung:
    return Hung(f"It neither asked for anything nor ended within {seconds:g} s.")


class ConsoleSession(Session):
    def __init__(self, literals: Collection[str]) -> None:
        self.seen = Seen()
        self.texts: tuple[str, ...] = ()  # after each action
        self._literals = literals

    def record(self, seen: Seen) -> Seen:
        """Takes a `Seen` whose text is just as it was printed."""
        text = plain(seen.text[-_MOST_KEPT:])
        question = question_in(text) if text.strip() else self.seen.question
        self.seen = seen._replace(text=text, question=question)
        self.texts = (*self.texts, text)
        return self.seen

    def after_the_end(self) -> Seen:
        self.seen = Seen(self.seen.state, error=self.seen.error)
        return self.seen

    def choices(self) -> Sequence[Choice]:
        if self.seen.state != "waiting" or self.is_in_a_game():
            return []
        latest = next((text for text in reversed(self.texts) if text.strip()), "")
        return choices_in(latest, self._literals)

    def is_in_a_game(self) -> bool:
        """Whether it asks as it did before, below a board that has since got a mark or two."""
        boards = [text for text in self.texts if may_show_a_board(text)][-2:]
        if len(boards) < 2 or boards[-1] != self.texts[-1]:
            return False
        prompts = {last_line(text).translate(str.maketrans("O2", "X1")) for text in boards}
        old, new = ("".join(rows_in(text)[::-1]) for text in boards)
        changes = sum(before != after for before, after in zip(old, new, strict=False))
        return len(prompts) == 1 and len(min(prompts)) > 5 and 0 < changes <= 4


class ConsoleScreen(Screen):
    most_jobs = 64
    pause = ""

    def __init__(self, literals: Collection[str]) -> None:
        """`literals` are the short strings in its source, which a menu's answers may be among."""
        self.literals = literals

    def words_for(self, action: Action, asked: Seen) -> str:
        return words_of_option(action, asked.text)

    def keypads(self, arrive: Callable[[], Session]) -> Iterable[Keypad]:
        with cast(ConsoleSession, arrive()) as session:
            if session.seen.state != "waiting" or session.is_in_a_game():
                return []
            shown = "\n".join(session.texts)
        return keypads_for(shown, may_show_a_board(shown))

    def views(self, keypad: Keypad, trials: Sequence[Sequence[Seen]]) -> Iterator[View]:
        texts = ["\n".join(seen.text for seen in trial[1:]) for trial in trials]
        if len(trials) == len(keypad):
            yield from map(_view_of, patterns(texts))
            return
        # It is too early to find the board. All that matters is whether one may be there.
        boards = {tuple(rows_in(text)) for text in texts if may_show_a_board(text)}
        is_promising = len(boards) > 1 if len(trials) > 1 else bool(boards)
        before = trials[0][0]
        may_be_taken = before.rolls != Rolls() and may_show_a_board(before.text)  # by its opening
        if is_promising or (len(trials) == 1 and may_be_taken):
            yield View(lambda _: [], "")


def _view_of(pattern: Pattern) -> View:
    return View(
        lambda seen: pattern.frames(seen.text),
        "a console game",
        may_omit_last_move=True,
        shows_whose_mark=True,
        beside=lambda seen: pattern.beside(seen.text),
    )
