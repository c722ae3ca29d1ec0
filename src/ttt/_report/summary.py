"""One result as text, for the terminal and for an assertion's message."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence

from ttt._model.claims import BEATABLE, RULES
from ttt._model.game import Game
from ttt._model.results import Counterexample, Note, Result, Side, Step
from ttt._model.text import one_line, printable
from ttt._report import claims, failures, words
from ttt._report.boards import WIDTH, draw, draw_game
from ttt._report.levels import level_to_show, levels_of
from ttt._report.reasons import reasons

Paint = Callable[[str, str], str]  # text, verdict -> the text in that verdict's colour
_MAX_LINES_OF_A_STEP = 30
_MOST_LEFT_OUT = 8
_LEGEND = "  [ ] the move   ?? the one that threw the game away   + would have held"
_LEGEND_FOR_A_CLAIM = "  [ ] the move   ?? the one that breaks the claim   + would have kept it"


def plain(text: str, verdict: str) -> str:
    """The paint that adds no colour."""
    return text


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}".rstrip() for line in lines)


def _wrapped(text: str) -> list[str]:
    """An indented line, such as a command to copy, is left whole."""
    wrap = textwrap.TextWrapper(WIDTH, break_long_words=False, break_on_hyphens=False).wrap
    lines = printable(text).splitlines()
    return [part for line in lines for part in ([line] if line.startswith(" ") else wrap(line))]


def first_line(result: Result, paint: Paint = plain) -> str:
    stamp = paint(result.verdict.upper(), result.verdict)
    subject, headline = words.subject(result), words.headline(result)
    return f"{stamp}  {one_line(subject, 1000)} {one_line(headline, 1000)}"


def summary(result: Result, paint: Paint = plain) -> str:
    lines = [first_line(result, paint)]
    for found in claims.broken_rules(result):
        lines += _wrapped(f"{failures.what_happens(found)} {failures.keys_text(found)}")
    shown = level_to_show(result)
    lines += _levels(result, shown, paint)
    if words.short_name(result) != result.engine:
        lines.append(f"From {one_line(result.engine, 1000)}")
    if result.label.reading:
        lines.append(f"{words.how_it_was_run(result)} {one_line(result.label.reading, 400)}")
    for mark, side in shown.sides.items():
        verdict = paint(side.verdict, side.verdict)
        lines += ["", f"As {mark}: {verdict}"]
        lines += _indented(_side(shown, mark, side, paint))
    for mark, text in words.sides_not_offered(result).items():
        lines += ["", f"As {mark}: not offered", *_indented(_wrapped(text))]
    lines += _rules(result, paint)
    lines += _left_out(result)
    lines += _notes(words.other_notes(result), result.game)
    lines += _cause(shown)
    lines += ["", *_wrapped("Assumed: " + " ".join(result.assumptions))]
    return "\n".join(lines)


def _levels(result: Result, shown: Result, paint: Paint) -> Iterator[str]:
    if not result.settings:
        return
    yield ""
    for level in levels_of(result):
        verdict = paint(f"{level.result.verdict:<13}", level.result.verdict)
        sides = level.result.sides.items()
        counts = "; ".join(f"as {mark} {_with_its_loss(side)}" for mark, side in sides)
        yield f"  {verdict}{one_line(level.name)}: {counts}"
    names = [level.name for level in levels_of(result) if level.result.sides == shown.sides]
    name = one_line(result.best_level or names[0])
    yield f"Counts are lines won/drawn/lost. The setting {name} is shown in full below."
    yield ""


def _with_its_loss(side: Side) -> str:
    found = side.counterexample
    moves = f", in the game {' '.join(map(str, found.moves))}" if found and found.moves else ""
    return words.side_in_brief(side) + moves


def _rules(result: Result, paint: Paint) -> Iterator[str]:
    if rows := claims.rule_rows(result):
        yield ""
        yield "Its rules:"
        yield from _indented(_claim_rows(rows, paint))
        yield from _indented(claims.last_words(result))
    for found in claims.broken_rules(result):
        yield ""
        yield from _indented(failure_lines(found, result.game))
        yield from _indented(["", *_test_to_paste(result, "", found.claim)])


def _claim_rows(rows: Sequence[claims.ClaimRow], paint: Paint) -> Iterator[str]:
    width = max(len(one_line(row.name)) for row in rows) + 2
    for name, claim, remark in rows:
        verdict = paint(f"{claim.verdict:<13}", claim.verdict)
        yield f"{one_line(name):<{width}}{verdict} {one_line(remark, 400)}"
        if name not in RULES:
            checks = (f"{name} {check.status}" for name, check in claim.checks.items())
            yield f"{'':<{width + 14}}{', '.join(checks)}"


def _left_out(result: Result) -> Iterator[str]:
    lines = words.left_out_lines(result)
    if len(lines) > _MOST_LEFT_OUT:
        lines[_MOST_LEFT_OUT:] = [f"And {len(lines) - _MOST_LEFT_OUT} more, which --json lists."]
    if lines:
        yield ""
    for line in lines:
        yield from _wrapped(one_line(line, 1000))


def _side(result: Result, mark: str, side: Side, paint: Paint) -> Iterator[str]:
    if side.lines:
        yield words.lines_text(side.lines, result.start == "any")
    yield from _checks(result, side, paint)
    yield from _wrapped(words.scope_text(side))
    if side.odds:
        yield f"Against a random opponent it {words.odds_text(side.odds)} (exact)."
    yield from _wrapped(words.why_inconclusive(side))
    if board := words.stuck_board(side):
        yield "It was working on this board:"
        yield from _indented(draw(board, result.game))
    if side.unconfirmed:
        yield from ["", words.NO_REFUTATION, *failure_lines(side.unconfirmed, result.game)]
    for claim, found in claims.games_to_show(side):
        yield ""
        yield from failure_lines(found, result.game)
        if claim != BEATABLE.name:
            yield ""
            yield from _how_to_repeat(result, mark, found)
            yield from _test_to_paste(result, mark, claim)
    yield from _notes(side.notes, result.game)


def _checks(result: Result, side: Side, paint: Paint) -> Iterator[str]:
    if claims.are_named(result):
        yield from _claim_rows(claims.rows_of(side.claims), paint)
        return
    for name, check in side.checks.items():
        status = paint(f"{check.status:<13}", check.status)
        yield f"{name:<11}{status} {one_line(check.detail)}"


def failure_lines(found: Counterexample, game: Game) -> Iterator[str]:
    yield from _wrapped(failures.story(found, game))
    yield ""
    yield from draw_game(found, game)
    if found.blunder:
        yield ""
        yield _LEGEND_FOR_A_CLAIM if found.claim else _LEGEND
    if found.detail and found.claim not in RULES:
        yield ""
        yield from printable(found.detail).splitlines()
    if found.transcript:
        yield ""
        yield one_line(failures.keys_text(found), 2000)
        yield from _transcript(found.transcript)


def _transcript(steps: Sequence[Step]) -> Iterator[str]:
    if failures.is_clicked(steps):
        yield "With --out DIR, the report has a screenshot of each move."
        return
    yield ""
    for action, step in zip(failures.actions_in(steps), steps, strict=True):
        if action:
            yield f"  > {one_line(action)}"
        shown = printable(step.text.replace("\r\n", "\n")).strip("\n").splitlines()
        if len(shown) > _MAX_LINES_OF_A_STEP:
            shown = ["[...]", *shown[-_MAX_LINES_OF_A_STEP:]]
        for line in shown:
            yield f"  | {one_line(line)}".rstrip()


def _how_to_repeat(result: Result, mark: str, found: Counterexample) -> Iterator[str]:
    if found.earlier_games:
        yield failures.earlier_games_text(found)
    if command := failures.replay_command(result, mark, found):
        yield f"Replay it:  {one_line(command, 10**6)}"


def _test_to_paste(result: Result, mark: str, claim: str) -> Iterator[str]:
    yield "A test to paste:"
    yield ""
    yield from _indented(printable(failures.test_to_paste(result, mark, claim)).splitlines())


def _notes(notes: Sequence[Note], game: Game) -> Iterator[str]:
    for note in notes:
        yield ""
        yield from _wrapped(f"Note: {note.text}")
        if note.board:
            yield from _indented(draw(note.board, game))


def _cause(result: Result) -> list[str]:
    lines = _wrapped("\n".join(reasons(result)))
    if command := failures.explain_command(result):
        lines.append(f"To find out why:  {one_line(command, 10**6)}")
    return ["", *lines] if lines else []
