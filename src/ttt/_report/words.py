"""The words of a verdict. The terminal, the pages and the spreadsheet all take theirs from here."""

from collections.abc import Sequence
from pathlib import PureWindowsPath

from ttt._model.claims import RULES
from ttt._model.obstacle_kinds import CutShort
from ttt._model.obstacles.of_games import NotWalked
from ttt._model.results import Counterexample, Lines, MenuChoice, Note, Odds, Result, Side, Unjudged
from ttt._model.text import counted, listed
from ttt._report import claims

FAULT_VERBS = {"crash": "crashes", "illegal": "plays an illegal move"}
NO_REFUTATION = "This game does not count, and is no refutation."
NOT_JUDGED = "could not be judged"
_ANY_POSITION = "from any position that is not already lost"
_MOST_MENUS_NAMED = 4
_NOT_OFFERED = "side-not-offered"
_SCOPES = {
    "games": "Scope: every game from a fresh start, under every roll.",
    "positions": (
        "Scope: every position. Games that meet on a board were merged, "
        "which assumes that the board and the rolls fix its answer."
    ),
}
_MERGED_ROLLS = (
    "Scope: every position, under every roll. Rolls that gave the same move were merged, "
    "which assumes that they do not matter in a later turn."
)
_SMALLEST_PERCENTAGE = 5e-5  # a chance below this would be shown as 0.00%


def short_name(result: Result) -> str:
    """The engine's name without the folders that lead to it."""
    is_command = any(word.startswith("--cmd") for word in result.label.arguments)
    return result.engine if is_command else result.label.heading or without_folders(result.engine)


def without_folders(name: str) -> str:
    if "://" in name:
        return name
    return PureWindowsPath(name).name or name  # Windows' rules take both kinds of slash


def is_a_program(result: Result) -> bool:
    return all(side.through == "program" for side in result.sides.values())


def subject(result: Result, the: str = "the") -> str:
    """What the verdict is about: a program with its menu answers, or a function with its call."""
    name, call = short_name(result), result.label.call
    if call.startswith("("):
        return f"{the} function {name}{call}"
    if call:  # in a class, the name is that of a folder
        return f"{the} function {call} of {name}"
    if not is_a_program(result):
        return name
    if result.settings or not result.menus:  # the headline names each setting
        return f"{the} program {name}"
    menus = [menu_text(menu) for menu in result.menus]
    if len(menus) > _MOST_MENUS_NAMED:
        menus[_MOST_MENUS_NAMED:] = [counted(len(menus) - _MOST_MENUS_NAMED, "other choice")]
    return f"{the} program {name}, after {listed(menus, 'or')},"


def how_it_was_run(result: Result) -> str:
    """The words that lead up to the label's reading."""
    return "Played as" if is_a_program(result) else "Called as"


def scope_text(side: Side) -> str:
    """Empty where there is no proof and no count for it to describe."""
    if side.lines is None and side.verdict != "proved":
        return ""
    if side.through == "program" and side.scope == "positions":
        return _MERGED_ROLLS
    return _SCOPES[side.scope]


def sides_not_offered(result: Result) -> dict[str, str]:
    """The side that a program never plays, with the words that say so."""
    texts = [note.text for note in result.notes if note.kind == _NOT_OFFERED]
    return {mark: text for mark in "XO" for text in texts if mark not in result.sides}


def other_notes(result: Result) -> list[Note]:
    return [note for note in result.notes if note.kind != _NOT_OFFERED]


def left_out_lines(result: Result) -> list[str]:
    return [f"Left out: {menu_text(each.menu)}, as {each.reason}." for each in result.left_out]


def menu_text(menu: Sequence[str]) -> str:
    return " then ".join(f'"{value}"' for value in menu) or "no choice"


def setting_name(choice: MenuChoice) -> str:
    """Its label, with the answers for --menu where those are other words."""
    if not choice.label:
        return menu_text(choice.menu)
    is_plain = set(choice.menu) <= set(choice.label.split(", "))
    return f'"{choice.label}"' if is_plain else f"{choice.label} ({menu_text(choice.menu)})"


def is_set_up(found: Counterexample) -> bool:
    """Whether the line starts from a board that already has marks."""
    return "X" in found.start


def headline(result: Result) -> str:
    """What was shown, to follow the engine's name."""
    claim = _claim(result)
    if not result.settings or not set(result.named) - set(RULES):
        return claim
    if result.best_level:
        return f'{claim}, at its best level, "{result.best_level}"'
    proved = [choice for choice in result.settings if choice.verdict == "proved"]
    if len(proved) == len(result.settings):
        return f"{claim}, at each setting: {_menus(proved)}"
    worst = [choice for choice in result.settings if choice.sides == result.sides]
    at_worst = f" at the setting {_menus(worst)}" if worst else ""
    if too := [c for c in result.settings if c.verdict == "refuted" and c not in worst]:
        at_worst += f", and is refuted at {_menus(too)} too"
    others = f"it is proved at {_menus(proved)}" if proved else "no setting is proved"
    if untested := [choice for choice in result.settings if _is_not_walked(choice)]:
        others = f"{others}; --count would finish {_menus(untested)}"
    return f"{claim}{at_worst}; {others}"


def _is_not_walked(choice: MenuChoice) -> bool:
    obstacles = [each for side in choice.sides.values() for each in side.obstacles]
    return choice.verdict == "inconclusive" and NotWalked() in obstacles


def _menus(choices: Sequence[MenuChoice]) -> str:
    return listed(map(setting_name, choices), "and")


def _claim(result: Result) -> str:
    if claims.are_named(result) and result.verdict != "partial":
        return claims.headline(result) + (f" {_ANY_POSITION}" if result.start == "any" else "")
    if result.verdict == "refuted":
        return _refutation(result)
    if result.verdict == "partial":
        return (
            f"has no bad line in shard {result.shard} of {result.game}; ttt merge gives the verdict"
        )
    marks = " or ".join(
        mark for mark, side in result.sides.items() if side.verdict == result.verdict
    )
    origin = f" {_ANY_POSITION}" if result.start == "any" else ""
    if result.verdict == "proved":
        return f"never loses {result.game} as {marks}{origin}"
    return f"is neither proved nor refuted on {result.game} as {marks}{origin}"


def _refutation(result: Result) -> str:
    """Sides that fail in the same way share a clause."""
    marks_by_failure: dict[tuple[str, str], list[str]] = {}
    for mark, side in result.sides.items():
        if side.counterexample:
            marks_by_failure.setdefault(_how_it_fails(side.counterexample), []).append(mark)
    clauses = [
        f"{verb} on {result.game} as {' or '.join(marks)}{circumstance}"
        for (verb, circumstance), marks in marks_by_failure.items()
    ]
    return ", and ".join(clauses)


def _how_it_fails(found: Counterexample) -> tuple[str, str]:
    if is_set_up(found):
        return FAULT_VERBS.get(found.kind, "can lose"), " after taking over a set-up position"
    circumstance = ", where no engine could hold" if found.hopeless else ""
    if found.earlier_games:
        circumstance = ", in a game that follows that one"
    return FAULT_VERBS.get(found.kind, "can be beaten"), circumstance


def class_headline(results: Sequence[Result | Unjudged]) -> str:
    judged = [result for result in results if isinstance(result, Result)]
    if not judged:
        return f"{counted(len(results), 'engine')} {NOT_JUDGED}."
    proved = [result for result in judged if result.verdict == "proved"]
    verb = "is" if len(proved) == 1 else "are"
    games = listed(sorted({str(result.game) for result in judged}), "or")
    if claims.are_named(judged[0]):
        named = listed(judged[0].named, "and")
        return f"{len(proved)} of {counted(len(results), 'engine')} {verb} proved to keep {named}."
    sides = {" or ".join(result.sides) for result in judged}
    marks = f"as {sides.pop()}" if len(sides) == 1 else "on the sides that each one offers"
    origin = _ANY_POSITION if judged[0].start == "any" else "from the empty board"
    return (
        f"{len(proved)} of {counted(len(results), 'engine')} {verb} proved "
        f"never to lose {games} {marks}, {origin}."
    )


def interrupted_text(names: Sequence[str]) -> str:
    engines = counted(len(names), "more engine")
    return f"The run was interrupted, which left out {engines}: {', '.join(names)}."


def side_verdict(side: Side) -> str:
    """The verdict, or what the engine does if that is not to lose."""
    if side.counterexample and side.counterexample.kind in FAULT_VERBS:
        return FAULT_VERBS[side.counterexample.kind]
    return side.verdict


def lines_text(lines: Lines, from_any: bool = False) -> str:
    outcomes = f"{counted(lines.win, 'line')} won, {lines.draw:,} drawn, {lines.loss:,} lost"
    faults = "ended by a crash or an illegal move"
    if lines.fault and lines.fault == sum(lines):
        outcomes = f"{counted(lines.fault, 'line')} {faults}, and none was played out"
    elif lines.fault:
        outcomes += f", {lines.fault:,} {faults}"
    return f"From all set-up positions together: {outcomes}" if from_any else outcomes


def side_in_brief(side: Side) -> str:
    """For a table, whose heading explains the three counts."""
    verdict, lines = side_verdict(side), side.lines
    if lines is None:
        return verdict
    if lines.fault and lines.fault == sum(lines):
        return f"{verdict} in {counted(lines.fault, 'line')}"
    faults = f", {counted(lines.fault, 'fault')}" if lines.fault else ""
    return f"{verdict} {lines.win}/{lines.draw}/{lines.loss}{faults}"


def odds_text(odds: Odds) -> str:
    chances = {"wins": odds.win, "draws": odds.draw, "loses": odds.loss}
    if odds.fault:
        chances["crashes or plays an illegal move"] = odds.fault
    return ", ".join(f"{verb} {percentage(float(chance))}" for verb, chance in chances.items())


def percentage(chance: float) -> str:
    return f"{chance:.1e}" if 0 < chance < _SMALLEST_PERCENTAGE else f"{chance:.2%}"


def why_inconclusive(side: Side) -> str:
    """What stands in the way of a proof, and why a bad line that is on show does not count."""
    has_bad_lines = side.lines is not None and side.lines.loss + side.lines.fault > 0
    has_bad_check = any(check.status == "refuted" for check in side.checks.values())
    if side.verdict != "inconclusive" or not (has_bad_lines or has_bad_check or side.unconfirmed):
        return side.reason
    return (
        f"{side.reason} The bad line that was found does not count: to refute an engine, "
        "it must play the line again in a fresh process, with nothing changed by ttt."
    )


def stuck_board(side: Side) -> str | None:
    """The board that the engine was working on when the run was cut short."""
    for obstacle in side.obstacles:
        if isinstance(obstacle, CutShort) and obstacle.board:
            return obstacle.board
    return None
