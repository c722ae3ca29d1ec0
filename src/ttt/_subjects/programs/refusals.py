"""Says why a program cannot be played: what was typed, what came back, and the next step."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ttt._model.errors import GaveUp
from ttt._model.results import Step
from ttt._model.text import printable
from ttt._subjects.programs.learning import FirstMove, Learner
from ttt._subjects.programs.menus import Menus
from ttt._subjects.programs.runs import Input, Route, Runner
from ttt._subjects.programs.screen import Screen, Seen
from ttt._subjects.programs.unplayable import NeverAsks, Unplayable
from ttt._subjects.workspace.trouble import FILE_ADVICE, file_trouble_in

_MOST_LINES = 12  # shown for each step
_PYTHON_2 = re.compile(r"Missing parentheses in call to|name '(raw_input|xrange)' is not defined")


def refusal(name: str, screen: Screen, menus: Menus, given: Sequence[str]) -> Unplayable:
    why, first_moves = _why_no_game(menus.learner, screen.verb)
    route: Route = (Input("", "e"), *(Input(action, "e") for action in given))
    if first_moves:
        route = (*first_moves[0].route, *(Input(action, "e") for action in first_moves[0].key))
    elif screen.is_typed:
        route = (*route, Input("5", "e"))
    transcript, seen = _play_through(screen, route)
    if len(seen) == 1 and seen[0].state == "ended":
        why = "it ended without asking for a move. Name the file that starts the game"
        return NeverAsks(_message(name, why, transcript), transcript)
    if seen and seen[-1].state == "crashed":
        why = _why_it_crashed(name, seen[-1].error)
    for doubt in {each.excuse for each in seen if each.excuse and each.picture}:
        why = f"{why}. {str(doubt).rstrip('.')}"
    return Unplayable(_message(name, why, transcript), transcript)


def _why_no_game(learner: Learner, verb: str) -> tuple[str, list[FirstMove]]:
    if learner.against_the_rules:
        why = (
            "ttt found its board, but could not follow a whole game by the rules. "
            "Have it show the whole board after each move, or name its function, as FILE:NAME"
        )
        return why, learner.against_the_rules
    if learner.for_two_people:
        why = (
            "it shows the person's move and makes none of its own, so it seems to have no computer "
            "player. If one is behind a menu, give each answer with --menu"
        )
        return why, learner.for_two_people
    why = (
        f"ttt found no 3x3 board that changes with what it can {verb}. If there is a menu first, "
        "give each answer with --menu. Or else name its function, as FILE:NAME"
    )
    return why, learner.unread


def _why_it_crashed(name: str, error: str) -> str:
    if _PYTHON_2.search(error):
        return (
            "it is written in Python 2. Name an interpreter for that: "
            f"ttt verify --program --cmd 'python2 {name}'"
        )
    advice = FILE_ADVICE if file_trouble_in(error) else "Correct that, and run ttt again"
    return f"it crashed before a game began.\n{printable(error)}\n{advice}"


def _play_through(screen: Screen, route: Route) -> tuple[tuple[Step, ...], tuple[Seen, ...]]:
    with Runner(screen, faithful=True, forks=False) as runner, runner.follow(()) as run:
        with suppress(GaveUp):
            for action, script in route:
                if run.act(action, script).state != "waiting":
                    break
        return run.transcript, run.seen


def _message(name: str, why: str, transcript: Sequence[Step]) -> str:
    lines = [f"{name} cannot be played: {why}."]
    for number, step in enumerate(transcript):
        shown = [line for line in step.text.split("\n") if line.strip()][-_MOST_LINES:]
        if shown or number:
            lines.append(f"After {step.action!r}:" if number else "At the start:")
            lines += [f"    {printable(line)[:120]}" for line in shown or ["(nothing)"]]
    return "\n".join(lines)
