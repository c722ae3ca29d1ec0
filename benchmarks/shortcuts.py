"""Which shortcuts are safe, written into docs/search.md: python -m benchmarks.shortcuts."""

import random
import re
from functools import cache
from pathlib import Path

import ttt
from ttt import engine
from ttt._model.game import parse_game
from ttt._players.search.options import Options, read_options
from ttt._players.search.plan import Plan
from ttt._players.solver import Budget, Prover, position_of

PAGE = Path(__file__).parent.parent / "docs" / "search.md"
SECTION = re.compile(r"(<!-- shortcuts: generated -->\n).*?(<!-- shortcuts: end -->)", re.DOTALL)
SIDES = {"3x3:3": "both", "4x3:3": "X", "4x4:4": "both"}  # O cannot hold 4x3:3
SAMPLE_SIZE, SAMPLE_FREE_CELLS = 10, 8

SWITCHES = [name for name, default in Options._field_defaults.items() if default is True]
LIMITS = [
    ("near", 1),
    ("near", 2),
    ("best", 1),
    ("best", 2),
    ("best", 4),
    ("depth", 1),
    ("depth", 4),
]
UNAIDED_LIMITS = [("near", 1), ("best", 2), ("depth", 1), ("depth", 2)]
PLAIN = {**dict.fromkeys(SWITCHES, False), "nodes": False}
NEEDS = {"symmetry": "table", "ordering": "alpha_beta", "threes": "fours", "best": "ordering"}
# Without these two, the verifier would wait for hours on 4x4:4.
LEAN = {**PLAIN, "alpha_beta": True, "bounds": True}


@cache
def sample(game):
    """Random boards on which neither side is one move from a win."""
    chance, boards = random.Random(0), []
    while len(boards) < SAMPLE_SIZE:
        board = "." * game.cells
        for cell in chance.sample(range(game.cells), game.cells - SAMPLE_FREE_CELLS):
            board = engine.play(board, cell)
        runs = [board[line] for line in engine.streaks(game)]
        if not any(run.count(".") <= 1 and len(set(run) - {"."}) == 1 for run in runs):
            boards.append(board)
    return boards


@cache
def nodes(game, **options):
    plans = [Plan(position_of(board, game), read_options(options)) for board in sample(game)]
    for plan in plans:
        plan.choose()
    return sum(plan.nodes for plan in plans)


def with_what_it_needs(options, name):
    return {**options, NEEDS[name]: True} if name in NEEDS else options


def saved(game, name, value):
    without = with_what_it_needs(PLAIN, name)
    share = 1 - nodes(game, **{**without, name: value}) / nodes(game, **without)
    return "over 99.9%" if share > 0.999 else f"{share:z.1%}"


def thrown_away_win(strategy, game, prover):
    """The earliest board of the strategy on which the engine had a win and let it go."""
    for board in sorted(strategy, key=lambda board: (-board.count("."), board)):
        position = position_of(board, game)
        if prover.achieves(position, must_win=True):
            for cell in strategy[board].cells:
                if prover.achieves(position.after(cell), must_win=False):
                    return board, cell
    return None


@cache
def verdict(game, **options):
    side = SIDES[str(game)]
    result = ttt.verify("search", game=str(game), side=side, checks=["exhaustive"], options=options)
    prover, faults = Prover(Budget()), []
    for name, found in result.sides.items():
        if found.verdict == "refuted":
            line = " ".join(map(str, found.counterexample.moves))
            faults.append(f"{name} loses: `{line}`")
        elif found.verdict != "proved":
            faults.append(f"{name} is {found.verdict}")
        elif missed := thrown_away_win(found.strategy, game, prover):
            rows = "/".join(re.findall("." * game.width, missed[0]))
            faults.append(f"{name} throws away a win: {missed[1]} on `{rows}`")
    return "<br>".join(faults) or "safe"


def techniques():
    """Each row's label, the option that it is about, and the options that are verified."""
    for name in SWITCHES:
        yield f"`{name}`", name, {**with_what_it_needs(LEAN, name), name: True}
    for name, value in LIMITS:
        yield f"`{name}={value}`", name, {name: value}
    for name, value in UNAIDED_LIMITS:
        yield f"`{name}={value}`, unaided", name, {name: value, "forced": False, "fours": False}


def rows():
    games = list(map(parse_game, SIDES))
    yield "| technique | " + " | ".join(f"{game} saved | verdict" for game in games) + " |"
    yield "|---|" + "--:|---|" * len(games)
    yield "| the defaults | " + " | ".join(f"| {verdict(game)}" for game in games) + " |"
    for label, name, options in techniques():
        cells = [f"{saved(g, name, options[name])} | {verdict(g, **options)}" for g in games]
        yield f"| {label} | {' | '.join(cells)} |"


def main():
    table = ""
    for row in rows():
        print(row, flush=True)
        table += row + "\n"
    page, found = SECTION.subn(lambda match: match[1] + table + match[2], PAGE.read_text("utf-8"))
    assert found == 1, f"{PAGE} has lost the comments that mark the table"
    PAGE.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
