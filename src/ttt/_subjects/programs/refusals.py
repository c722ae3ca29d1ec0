"""Says why a program cannot be played: what was typed, what came back, and the next step."""

from collections.abc import Sequence
from contextlib import suppress

from ttt._model.claims import RULES
from ttt._model.errors import GaveUp
from ttt._model.results import Step
from ttt._model.text import one_line, printable
from ttt._subjects.programs.learning import FirstMove, Learner
from ttt._subjects.programs.menus import Menus
from ttt._subjects.programs.runs import Input, Route, Runner
from ttt._subjects.programs.screen import Screen, Seen
from ttt._subjects.programs.typed_answers import last_line
from ttt._subjects.programs.unplayable import ForTwoPeople, InPython2, NeverAsks, Unplayable
from ttt._subjects.runtimes.python.python_2 import PYTHON_2
from ttt._subjects.workspace.trouble import FILE_ADVICE, file_trouble_in

_MOST_LINES = 12  # shown for each step


def refusal(name: str, screen: Screen, menus: Menus, given: Sequence[str]) -> Unplayable:
    why, first_moves = _why_no_game(menus.learner, "type" if screen.is_typed else "click")
    route: Route = (Input("", "e"), *(Input(action, "e") for action in given))
    if first_moves:
        route = (*first_moves[0].route, *(Input(action, "e") for action in first_moves[0].key))
    elif screen.is_typed:
        route = (*route, Input("5", "e"))
    transcript, seen = _play_through(screen, route)
    if len(seen) == 1 and seen[0].state == "ended":
        why = "it ended without asking for a move. Name the file that starts the game"
        return NeverAsks(_message(name, why, transcript), transcript)
    if seen and PYTHON_2.search(seen[-1].error):
        why = "it is written in Python 2. Install python2, or convert it to Python 3"
        return InPython2(_message(name, why, transcript), transcript)
    if seen and seen[-1].state == "crashed":
        why = _why_it_crashed(seen[-1].error)
    elif screen.is_typed and not first_moves and _asks_again(seen):
        why = (
            f"it asks {one_line(last_line(seen[-1].text))!r}, and no 3x3 board changed with what "
            "ttt typed. What does one type there to start a game? Give each answer with --menu. "
            "Or else name its function, as FILE:NAME"
        )
    for doubt in {each.excuse for each in seen if each.excuse and each.picture}:
        why = f"{why}. {str(doubt).rstrip('.')}"
    error = ForTwoPeople if menus.learner.openings_for_two else Unplayable
    return error(_message(name, why, transcript), transcript)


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
            "player. If one is behind a menu, give each answer with --menu. To check its rules, "
            f"add {' '.join(f'--claim {rule}' for rule in RULES)}"
        )
        return why, learner.for_two_people
    why = (
        f"ttt found no 3x3 board that changes with what it can {verb}. If there is a menu first, "
        "give each answer with --menu. Or else name its function, as FILE:NAME"
    )
    return why, learner.unread


def _asks_again(seen: Sequence[Seen]) -> bool:
    prompts = [last_line(each.text) for each in seen[-2:]]
    return len(prompts) == 2 and prompts[0] == prompts[1] != ""


def _why_it_crashed(error: str) -> str:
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
