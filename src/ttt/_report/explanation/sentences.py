"""The sentences of an explanation, which the terminal and the report share."""

from collections.abc import Iterator, Sequence

from ttt._explaining.call_tree import MAX_ROWS, TreeRow
from ttt._explaining.case import Case
from ttt._explaining.choices import Choice
from ttt._explaining.explanation import Explanation
from ttt._explaining.fixing.findings import Fix, FixSearch
from ttt._explaining.functions import Function
from ttt._explaining.patterns.oversights import wins_at_once
from ttt._explaining.source import Source
from ttt._explaining.watching.watched import Watched
from ttt._formats.notebook import place_in
from ttt._model.game import Game
from ttt._model.text import counted, listed, one_line
from ttt._report.failures import square_names

NO_PATTERN = "No pattern that ttt knows fits both its answers and this game."
OUTCOMES = {1: "win", 0: "draw", -1: "loss"}


def _squares(cells: frozenset[int], game: Game) -> str:
    names = square_names(game)
    return listed((names[cell] for cell in sorted(cells)), "or")


def move_text(choice: Choice, game: Game) -> str:
    """What the engine does on the board, and what comes of that."""
    if choice.faulty:
        return f"As {choice.side} it crashes or plays an illegal move here."
    verb = "takes" if len(choice.played) == 1 else "may take"
    if choice.claim:
        return f"As {choice.side} it {verb} {_under_a_claim(choice, game)}"
    if not choice.holds:
        played = _squares(choice.played, game)
        return f"As {choice.side} it {verb} {played}. The game was already lost: no move holds."
    if choice.throws_the_game:
        losing, holding = _squares(choice.played - choice.holds, game), _squares(choice.holds, game)
        return f"As {choice.side} it {verb} {losing}, which loses. It could hold with {holding}."
    played = f"As {choice.side} it {verb} {_squares(choice.played, game)}"
    if (at_once := frozenset(wins_at_once(choice, game))) and not choice.played <= at_once:
        outcome = "still wins" if choice.is_perfect else "does not lose"
        return f"{played}. That {outcome}, but {_squares(at_once, game)} wins at once."
    if choice.is_perfect:
        return f"{played}. No move has a better outcome."
    return f"{played}. That does not lose, but {_squares(choice.best, game)} wins."


def _under_a_claim(choice: Choice, game: Game) -> str:
    breaking = choice.played - choice.holds
    if not breaking:
        return f"{_squares(choice.played, game)}, which keeps {choice.claim}."
    keeping = _squares(choice.holds, game).capitalize() if choice.holds else "No move"
    return f"{_squares(breaking, game)}, which breaks {choice.claim}. {keeping} would keep it."


def where_it_chooses(explanation: Explanation) -> str:
    """For a program: which level is explained, and which function it was seen to call."""
    return " ".join(_about_the_program(explanation.case, explanation.function))


def _about_the_program(case: Case | None, function: Function | None) -> Iterator[str]:
    if case and case.level:
        yield f'This is about "{case.level}", the strongest setting that fails.'
    if function is None or function.watched is None:
        if case and case.is_a_program:
            yield "ttt saw no function that chooses its moves, so only its games are explained."
        return
    watched = function.watched
    place = watched.source.place_of(watched.node.start_point.row + 1)
    yield f"It chooses its moves in {watched.writer.name}, at {place}."
    blunder = case.blunder if case and not case.failure.earlier_games else None
    if blunder and not function.has_made(blunder):
        yield _other_move(watched, blunder.board, function.sources)
    if watched.can_be_saved:
        verify = f"ttt verify DIR/adapter.py --side {watched.side}"
        yield f"To check just that call, save it with --out DIR, and run: {verify}"


def _other_move(watched: Watched, board: str, sources: Sequence[Source]) -> str:
    calls = [s.place_of(c.start_point.row + 1) for s in sources for c in watched.calls_in(s)]
    called = f" It is called at {listed(calls, 'and')}." if calls else ""
    if (chosen := watched.cell_on(board)) is not None:
        return f"On {board} that chose {chosen}, but the program did not play it.{called}"
    return f"On {board}, where it goes wrong, the move was not seen to come from there.{called}"


def worths_text(choice: Choice) -> str:
    groups = []
    for worth, outcome in OUTCOMES.items():
        if cells := [str(cell) for cell, found in choice.worths.items() if found == worth]:
            groups.append(f"a {outcome} after {listed(cells, 'or')}")
    return f"With perfect play from here, {choice.side} gets {'; '.join(groups)}."


def tree_lines(rows: Sequence[TreeRow]) -> list[str]:
    calls = [
        one_line(f"{'  ' * row.depth}{row.call} -> {one_line(row.returned, 40)}")
        for row in rows[:MAX_ROWS]
    ]
    width = max(map(len, calls), default=0)
    lines = [
        f"{call:<{width}}   truly: {row.truth}" if row.truth else call
        for call, row in zip(calls, rows, strict=False)
    ]
    if len(rows) > MAX_ROWS:
        lines.append(f"... and {counted(len(rows) - MAX_ROWS, 'more call')}")
    return lines


def suspect_lines(explanation: Explanation) -> list[tuple[str, list[str]]]:
    """Headings, each with the lines of the source that it speaks of."""
    inside = explanation.inside
    watched = f"Of the {counted(inside.boards_watched, 'board')} watched"
    groups = {
        f"{watched}, only the blunders ran these lines:": inside.only_on_blunders,
        f"{watched}, none ran these lines:": inside.never_run,
    }
    return [
        (heading, [one_line(f"{place}: {text}") for place, text in lines])
        for heading, lines in groups.items()
        if lines
    ]


def search_text(search: FixSearch) -> str:
    total = counted(sum(search.tried.values()), "edit")
    if fix := search.fix:
        reach = "is then also right" if fix.is_perfect else "may still go wrong"
        return (
            f"With this edit at {_place_of(fix)}, one of {total} tried, ttt verify proves "
            f"{search.proved}. It {reach} on boards outside its own games. {_caution(fix)}"
        )
    stopped = f"The search stopped after {search.max_seconds:g} s; raise --max-seconds."
    if search.unproved:
        fix, why = search.unproved
        return (
            f"With an edit at {_place_of(fix)} its function made no mistake on any board, but "
            f"ttt verify could not prove that. {why} {stopped if search.ran_out_of_time else ''}"
        ).strip()
    if not search.tried and not search.ran_out_of_time:
        return "The search did not start: called alone, its function does not go wrong there."
    kinds = ", ".join(f"{kind} ({count})" for kind, count in search.tried.items()) or "none"
    ending = "The repair may be of another kind, or in other code."
    if search.ran_out_of_time:
        ending = stopped
    return f"No proved fix was found among {total}. They changed: {kinds}. {ending}"


def _caution(fix: Fix) -> str:
    if fix.switches_off is None:
        return "An edit that mends it need not be the true cause."
    return (
        f"But the branch at {place_in(fix.mended_source, fix.switches_off)} then no longer ran, "
        "so the edit may only hide a fault in what that branch uses, such as a cache or a bound."
    )


def _place_of(fix: Fix) -> str:
    return f"{place_in(fix.mended_source, fix.line)} of {fix.file_name}"
