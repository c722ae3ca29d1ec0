"""A bad line in words, with the ways to see it again."""

import ast
import re
from collections.abc import Sequence
from typing import cast

from ttt._boards import boards_along
from ttt._explaining.commands import replay_words
from ttt._model.claims import ABOUT_MOVES, NEVER_LOSES, RULES, SAME_AS
from ttt._model.game import Game
from ttt._model.results import Blunder, Counterexample, Result, Step
from ttt._model.text import keys_listed, listed, one_line
from ttt._processes.shell import join_command
from ttt._report.words import FAULT_VERBS, is_set_up

_SQUARES_OF_3X3 = (
    *("the top left corner", "the top edge", "the top right corner"),
    *("the left edge", "the centre", "the right edge"),
    *("the bottom left corner", "the bottom edge", "the bottom right corner"),
)
_GROUPS_OF_3X3: dict[Sequence[int], str] = {(0, 2, 6, 8): "any corner", (1, 3, 5, 7): "any edge"}
_MAX_CELLS_TO_EXPLAIN = 12
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def square_names(game: Game) -> list[str]:
    if (game.width, game.height) == (3, 3):
        return [f"{name} ({cell})" for cell, name in enumerate(_SQUARES_OF_3X3)]
    return [f"square {cell}" for cell in range(game.cells)]


def _any_of(cells: Sequence[int], game: Game) -> str:
    group = _GROUPS_OF_3X3.get(tuple(cells))
    if group and (game.width, game.height) == (3, 3):
        return f"{group} ({', '.join(map(str, cells))})"
    names = square_names(game)
    return listed((names[cell] for cell in cells), "or")


def what_happens(found: Counterexample) -> str:
    moves = " ".join(map(str, found.moves))
    subject = f'Taking over the set-up position "{found.start}", it' if is_set_up(found) else "It"
    if found.kind == "loss":
        return f"{subject} loses the game {moves}."
    if found.claim in RULES:
        return f"It breaks the rule {found.claim} after the moves {moves}. {found.detail}"
    if found.kind == "claim":
        return f"{subject} breaks {found.claim} with the last move of {moves}."
    when = f"after {moves}" if found.moves else "on its first move"
    return f"{subject} {FAULT_VERBS[found.kind]} {when}."


def blunder_text(found: Counterexample, blunder: Blunder, game: Game) -> str:
    earlier_turns = blunder.ply // 2
    which = _ORDINALS[earlier_turns] if earlier_turns < len(_ORDINALS) else "marked"
    taken = square_names(game)[found.moves[blunder.ply]]
    held = _any_of(blunder.held, game).capitalize()
    if found.claim:
        return f"Its {which} move is {taken}. {held} would have kept the claim."
    return f"Its {which} move, {taken}, threw the game away. {held} would have held."


def story(found: Counterexample, game: Game) -> str:
    sentences = [what_happens(found)]
    if found.blunder:
        sentences.append(blunder_text(found, found.blunder, game))
    elif found.hopeless:
        sentences.append("No engine could hold: this side loses against perfect play.")
    if found.marks_swapped:
        sentences.append(
            "ttt calls whoever moves first X, but this program shows that player as O."
        )
    return " ".join(sentences)


def earlier_games_text(found: Counterexample) -> str:
    return f"That was game {found.earlier_games + 1} of one process, so a replay may differ."


def actions_in(transcript: Sequence[Step]) -> list[str]:
    """What the person does at each step. The first step may be only the start of the program."""
    actions = [step.action or "(Enter)" for step in transcript]
    if transcript and not transcript[0].action:
        actions[0] = ""
    return actions


def keys_in(transcript: Sequence[Step]) -> str:
    steps = zip(transcript, actions_in(transcript), strict=True)
    return keys_listed([step.action for step, action in steps if action])


def is_clicked(transcript: Sequence[Step]) -> bool:
    return any(step.picture for step in transcript)


def keys_text(found: Counterexample) -> str:
    actions = keys_in(found.transcript)
    lead_in = "To see it yourself"
    if any(found.draws):
        lead_in = "It uses random numbers, so this may take several tries. To see it yourself"
    if not actions:
        return f"{lead_in}, just start the program."
    if is_clicked(found.transcript):
        return f"{lead_in}, start the program and click: {actions}"
    return f"{lead_in}, start the program and type these, with Enter after each: {actions}"


def replay_command(result: Result, mark: str, found: Counterexample) -> str | None:
    """None where no command can name the engine or the claim, as for one passed from Python.

    Nor can one game show that an engine lacks a move, which also breaks `same-as`.
    """
    if not result.label.arguments or _is_a_callable(found.claim) or found.claim.startswith(SAME_AS):
        return None
    return join_command(["ttt", *replay_words(result, mark, found)])


def failures_to_hold(result: Result) -> dict[str, Counterexample]:
    """By side, those that refute `never-loses`, where that is the only claim about moves."""
    sides = {mark: side for mark, side in result.sides.items() if not side.by_claim}
    return {mark: side.counterexample for mark, side in sides.items() if side.counterexample}


def without_frames(traceback: str) -> str:
    lines = [line for line in traceback.splitlines() if not line.startswith((" ", "Traceback"))]
    return one_line(" ".join(lines), 160)


def explain_command(result: Result) -> str | None:
    """None unless `ttt explain` could say more."""
    avoidable = [found for found in failures_to_hold(result).values() if not found.hopeless]
    if not avoidable or not result.label.arguments or result.game.cells > _MAX_CELLS_TO_EXPLAIN:
        return None
    words = ["ttt", "explain", *result.label.arguments]
    if result.game != Game():
        words += ["--game", str(result.game)]
    if is_set_up(avoidable[0]):  # its own games may never get there
        words += ["--at", _board_where_it_errs(avoidable[0])]
    return join_command(words)


def _board_where_it_errs(found: Counterexample) -> str:
    boards = boards_along(found.start, found.moves)
    return boards[found.blunder.ply] if found.blunder else boards[-1]


def test_to_paste(result: Result, mark: str, claim: str) -> str:
    """For a rule, `mark` is empty."""
    how = f', game="{result.game}", side="{mark}"' if mark else ""
    how += ', start="any"' if result.start == "any" else ""
    how += "".join(f", {keyword}" for keyword in result.label.keywords)
    name = re.sub(r"\W+", "_", claim.rpartition(":")[2] + (f" as {mark}" if mark else "")).lower()
    call = f"assert_unbeatable({result.label.python}{how})"
    if claim != NEVER_LOSES.name:
        stated = claim if _is_a_callable(claim) else repr(claim)
        call = f"assert_holds({_with_claim(result.label.python, stated)}{how})"
    imports = [line for named, line in result.label.imports if named in (result.engine, claim)]
    return "\n".join(["import ttt", *imports, "", f"def test_{name}():", f"    ttt.{call}"])


def _is_a_callable(claim: str) -> bool:
    return claim.isidentifier() and claim not in ABOUT_MOVES


def _with_claim(arguments: str, claim: str) -> str:
    """It goes after the engine, and before any keyword."""
    call = cast(ast.Call, ast.parse(f"verify({arguments})", mode="eval").body)
    engine = ast.unparse(call.args[0]) if call.args else "None"
    return ", ".join([engine, claim, *map(ast.unparse, call.keywords)])
