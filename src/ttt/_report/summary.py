"""A result in words, for the terminal and for an assertion's message."""

import shlex
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence

from ttt._formats.result.writing import draws_text
from ttt._model.game import Game
from ttt._model.results import Counterexample, Note, Odds, Result, Side, Unjudged
from ttt._model.text import one_line, printable
from ttt._report.boards import draw, draw_game

Paint = Callable[[str, str], str]  # text, verdict -> the text in that verdict's colour


def _plain(text: str, verdict: str) -> str:
    return text


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}".rstrip() for line in lines)


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(printable(text), 96, break_long_words=False, break_on_hyphens=False)


def headline(result: Result) -> str:
    def sides(verdict: str) -> str:
        return " or ".join(mark for mark, side in result.sides.items() if side.verdict == verdict)

    origin = " from any position that is not already lost" if result.start == "any" else ""
    return {
        "proved": f"never loses {result.game} as {sides('proved')}{origin}",
        "refuted": f"can be beaten on {result.game} as {sides('refuted')}",
        "inconclusive": f"is neither proved nor refuted on {result.game}",
        "partial": f"has no bad line in shard {result.shard} of {result.game}; "
        "ttt merge gives the verdict",
    }[result.verdict]


def odds_text(odds: Odds) -> str:
    verbs = ("wins", "draws", "loses", "faults")
    return ", ".join(
        f"{verb} {float(chance):.2%}" if not 0 < chance < 5e-5 else f"{verb} {float(chance):.1e}"
        for verb, chance in zip(verbs, odds, strict=True)
        if chance or verb != "faults"
    )


def story(found: Counterexample) -> str:
    moves = " ".join(map(str, found.moves))
    if found.kind != "loss":
        what = "crashes" if found.kind == "crash" else "plays an illegal move"
        return f"It {what} {f'after {moves}' if moves else 'on its first move'}."
    text = f"It loses the game {moves}."
    if found.blunder:
        ply, held = found.blunder
        text += (
            f" Move {ply + 1} threw it away: it took {found.moves[ply]}, "
            f"where {' or '.join(map(str, held))} would have held."
        )
    elif found.hopeless:
        text += " No engine could hold: this side loses against perfect play."
    return text


def replay_command(result: Result, mark: str, found: Counterexample) -> str | None:
    """None for a function that was passed from Python, which no command can name."""
    flags = {
        "--game": "" if result.game == Game() else str(result.game),
        "--start": found.start if found.start.strip(".") else "",
        "--draws": draws_text(found.draws),
        "--seed": str(found.seed or ""),
    }
    words = ["--side", mark, "--moves", ",".join(map(str, found.moves))]
    words += [word for flag, value in flags.items() if value for word in (flag, value)]
    return (
        shlex.join(["ttt", "replay", *result.label.arguments, *words])
        if result.label.arguments
        else None
    )


def test_to_paste(result: Result, mark: str) -> str:
    more = ', start="any"' if result.start == "any" else ""
    call = (
        f'ttt.assert_unbeatable({result.label.python}, game="{result.game}", side="{mark}"{more})'
    )
    return f"import ttt\n\ndef test_never_loses_as_{mark.lower()}():\n    {call}"


def failure_lines(found: Counterexample, game: Game) -> Iterator[str]:
    yield from _wrapped(story(found))
    yield ""
    yield from draw_game(found, game)
    if found.blunder:
        yield "\n  [ ] the move   ?? the one that threw it away   + would have held"
    if found.detail:
        yield ""
        yield from printable(found.detail).splitlines()


def _failure(result: Result, mark: str, found: Counterexample) -> Iterator[str]:
    yield ""
    yield from failure_lines(found, result.game)
    yield ""
    if found.earlier_games:
        yield f"That was live game {found.earlier_games + 1} of one process; a replay may differ."
    if command := replay_command(result, mark, found):
        yield f"Replay it:  {one_line(command, 10**6)}"
    yield "A test to paste:\n"
    yield from _indented(printable(test_to_paste(result, mark)).splitlines())


def _notes(notes: Sequence[Note], game: Game) -> Iterator[str]:
    for note in notes:
        yield ""
        yield from _wrapped(f"Note: {note.text}")
        yield from _indented(draw(note.board, game))


def _side(result: Result, mark: str, side: Side, paint: Paint) -> Iterator[str]:
    if side.lines:
        won, drawn, lost, faults = side.lines
        yield f"{won:,} lines won, {drawn:,} drawn, {lost:,} lost" + (
            f", {faults:,} faults" if faults else ""
        )
    for name, check in side.checks.items():
        yield f"{name:<11}{paint(f'{check.status:<13}', check.status)} {one_line(check.detail)}"
    if side.odds:
        yield f"Against a random opponent it {odds_text(side.odds)} (exact)."
    if side.reason:
        yield from _wrapped(side.reason)
    if side.counterexample:
        yield from _failure(result, mark, side.counterexample)
    yield from _notes(side.notes, result.game)


def summary(result: Result, paint: Paint = _plain) -> str:
    lines = [
        f"{paint(result.verdict.upper(), result.verdict)}  "
        f"{one_line(result.engine)} {headline(result)}"
    ]
    if result.label.reading:
        lines.append(f"Called as {one_line(result.label.reading, 400)}")
    for mark, side in result.sides.items():
        lines += ["", f"As {mark}: {paint(side.verdict, side.verdict)}"]
        lines += _indented(_side(result, mark, side, paint))
    lines += _notes(result.notes, result.game)
    assumed = [
        text
        for text in result.assumptions
        if not result.label.reading or result.label.reading not in text
    ]
    return "\n".join([*lines, "", *_wrapped("Assumed: " + " ".join(assumed))])


def _cell(side: Side | None) -> str:
    if side is None:
        return "-"
    return side.verdict + (" {}/{}/{}".format(*side.lines) if side.lines else "")


def remark(result: Result | Unjudged) -> str:
    if isinstance(result, Unjudged):
        return result.error
    for mark, side in result.sides.items():
        if side.counterexample:
            return f"As {mark}: {story(side.counterexample._replace(blunder=None))}"
    return next((side.reason for side in result.sides.values() if side.reason), "")


def table(results: Sequence[Result | Unjudged], paint: Paint = _plain) -> str:
    rows = [("engine", "verdict", "as X, won/drawn/lost", "as O, won/drawn/lost", "")]
    for result in results:
        verdict, sides = (
            (result.verdict, result.sides) if isinstance(result, Result) else ("error", {})
        )
        said = one_line(remark(result).partition("\n")[0], 300)
        rows.append(
            (one_line(result.engine), verdict, _cell(sides.get("X")), _cell(sides.get("O")), said)
        )
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    lines = []
    for *cells, said in rows:
        padded = [cell.ljust(width) for cell, width in zip(cells, widths, strict=True)]
        padded[1] = paint(padded[1], cells[1])
        lines.append("  ".join([*padded, said]).rstrip())
    return "\n".join(
        [*lines, "", "Verify one engine alone to see its losing game or its whole message."]
    )
