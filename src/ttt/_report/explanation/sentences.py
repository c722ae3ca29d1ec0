"""The sentences of an explanation, which the terminal and the report share."""

from collections.abc import Sequence

from ttt._explaining.call_tree import MAX_ROWS, TreeRow
from ttt._explaining.choices import Choice
from ttt._explaining.explanation import Explanation
from ttt._explaining.fixing.findings import FixSearch
from ttt._formats.notebook import place_in
from ttt._model.game import Game
from ttt._model.results import Result
from ttt._model.text import counted, listed, one_line
from ttt._report.failures import square_names

NO_PATTERN = "No pattern that ttt knows fits its answers."
NOT_THE_CAUSE = "It is an edit that makes the engine unbeatable, which need not be the true cause."
OUTCOMES = {1: "win", 0: "draw", -1: "loss"}


def _squares(cells: frozenset[int], game: Game) -> str:
    names = square_names(game)
    return listed((names[cell] for cell in sorted(cells)), "or")


def move_text(choice: Choice, game: Game) -> str:
    """What the engine does on the board, and what comes of that."""
    if choice.faulty:
        return f"As {choice.side} it crashes or plays an illegal move here."
    verb = "takes" if len(choice.played) == 1 else "may take"
    if not choice.holds:
        played = _squares(choice.played, game)
        return f"As {choice.side} it {verb} {played}. The game was already lost: no move holds."
    if choice.throws_the_game:
        losing, holding = _squares(choice.played - choice.holds, game), _squares(choice.holds, game)
        return f"As {choice.side} it {verb} {losing}, which loses. It could hold with {holding}."
    played = f"As {choice.side} it {verb} {_squares(choice.played, game)}"
    if choice.is_perfect:
        return f"{played}. No move is better."
    return f"{played}. That does not lose, but {_squares(choice.best, game)} wins."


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


def test_to_paste(result: Result, board: str) -> str:
    words = ["explain", *result.label.arguments, "--at", board]
    if result.game != Game():
        words += ["--game", str(result.game)]
    return (
        "import subprocess\nimport sys\n\ndef test_holds_on_this_board():\n"
        f"    command = {words!r}\n"
        '    assert subprocess.run([sys.executable, "-m", "ttt", *command]).returncode == 0'
    )


def search_text(search: FixSearch) -> str:
    total = counted(sum(search.tried.values()), "edit")
    if fix := search.fix:
        place = place_in(fix.mended_source, fix.line)
        reach = "It then also plays perfectly" if fix.is_perfect else "It may still go wrong"
        return (
            f"With this edit at {place}, one of {total} tried, ttt verify proves the "
            f"engine. {reach} from positions outside its own games. {NOT_THE_CAUSE}"
        )
    kinds = ", ".join(f"{kind} ({count})" for kind, count in search.tried.items()) or "none"
    ending = "The bug may take more than one small edit."
    if search.ran_out_of_time:
        ending = f"The search stopped after {search.max_seconds:g} s; raise --max-seconds."
    return f"No proved fix was found among {total}. They changed: {kinds}. {ending}"
