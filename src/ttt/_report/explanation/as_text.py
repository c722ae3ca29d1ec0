"""An explanation for the terminal."""

import textwrap
from collections.abc import Iterable, Iterator

from ttt._boards import MARKS_SWAPPED
from ttt._explaining.at_board import AtBoard
from ttt._explaining.choices import Choice
from ttt._explaining.explanation import Explanation
from ttt._model.game import Game
from ttt._model.text import counted, printable
from ttt._report.boards import WIDTH, draw
from ttt._report.explanation import sentences
from ttt._report.failures import story, without_frames
from ttt._report.summary import Paint, first_line


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(printable(text), WIDTH - 2, break_on_hyphens=False)


def _section(title: str, lines: Iterable[str]) -> list[str]:
    return ["", title, *(f"  {line}".rstrip() for line in lines)]


def _drawn(choice: Choice, game: Game) -> list[str]:
    marked = dict.fromkeys(choice.holds if choice.is_blunder else (), " + ")
    shown = choice.played - choice.holds if choice.throws_the_game else choice.played
    return draw(choice.board, game, marked | dict.fromkeys(shown, f"[{choice.side}]"))


def _board_lines(choice: Choice, game: Game) -> Iterator[str]:
    yield from _drawn(choice, game)
    yield ""
    yield from _wrapped(sentences.move_text(choice, game))
    yield from _wrapped(sentences.worths_text(choice))
    yield from printable(choice.fault_detail).splitlines()


def at_board_text(at: AtBoard) -> str:
    swapped = [MARKS_SWAPPED, ""] if at.swapped else []
    remark = ["", *_wrapped(at.remark)] if at.remark else []
    return "\n".join([*swapped, *_board_lines(at.choice, at.game), *remark])


def _causes(explanation: Explanation) -> Iterator[str]:
    for number, cause in enumerate(explanation.causes):
        if number > 0:
            yield ""
        yield from _wrapped(f"{cause.text} Look at {cause.board}")
    if not explanation.causes:
        yield sentences.NO_PATTERN


def _smallest(explanation: Explanation, choice: Choice) -> Iterator[str]:
    result = explanation.result
    title = f"The simplest blunder that ttt found has {counted(len(choice.worths), 'free cell')}"
    yield from _section(title, _board_lines(choice, result.game))
    if calls := explanation.inside.calls:
        yield from _section(
            "Its own calls there, and what each returned", sentences.tree_lines(calls)
        )
    for heading, lines in sentences.suspect_lines(explanation):
        yield from _section(heading, lines)
    if explanation.test:
        yield from _section("A test to paste", printable(explanation.test).splitlines())


def explanation_text(explanation: Explanation, paint: Paint) -> str:
    result = explanation.result
    lines = [first_line(result, paint), *_wrapped(sentences.where_it_chooses(explanation))]
    for mark, side in (explanation.case.result if explanation.case else result).sides.items():
        if found := side.counterexample:
            detail = without_frames(found.detail)
            lines += _wrapped(f"As {mark}: {story(found, result.game)} {detail}")
        elif side.reason:
            lines += _wrapped(f"As {mark}: {side.reason}")
    if explanation.causes or explanation.smallest:
        lines += _section("The pattern", _causes(explanation))
    if explanation.smallest:
        lines += _smallest(explanation, explanation.smallest)
    if search := explanation.fix_search:
        diff = ["", *printable(search.fix.diff).splitlines()] if search.fix else []
        lines += _section("A fix", [*_wrapped(sentences.search_text(search)), *diff])
    for remark in explanation.remarks:
        lines += ["", *_wrapped(remark)]
    return "\n".join(lines)
