"""Games that prove nothing: a first look at a program, a hunt for a loss, and repeats."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ttt import engine
from ttt._programs.findings import Findings, Played
from ttt._programs.live_game import LiveGame, NotAnOpening, Opening, Turn
from ttt._programs.runs import Input, Runs

SCOUTING_GAMES = 9


class Impression(NamedTuple):
    """From a few fixed games. Two ways through the menus that differ here play differently."""

    games: frozenset[tuple[object, ...]]
    estimated_games: float  # in the whole walk


def best_cells(board: str) -> list[int]:
    """The person's fastest wins, if it can force one. Otherwise every free cell."""
    free = engine.free_cells(board)
    best = engine.score(board)
    if best <= 0:
        return free
    return [cell for cell in free if -engine.score(engine.play(board, cell)) == best]


def scout(runs: Runs, openings: Sequence[Opening], findings: Findings) -> Impression:
    games: set[tuple[object, ...]] = set()
    sizes = []
    for number in range(SCOUTING_GAMES):
        opening = openings[number % len(openings)]
        chooser = random.Random(number)
        size = len(openings)  # Knuth's estimate: the product of the choices along one game
        widths: list[int] = []
        with suppress(NotAnOpening), opening.begin(runs) as game:
            while game.side == opening.side and not game.is_over:
                cells = best_cells(game.board)
                is_first_move = game.moves == opening.moves
                size *= game.board.count(".")
                turn = game.play(
                    cells[number % len(cells)] if is_first_move else chooser.choice(cells)
                )
                findings.add(opening, game, turn)
                if turn.reply is not None:
                    widths += [width for seen in turn.seen for width in seen.rolls.widths]
            games.add((game.moves, tuple(widths), tuple(findings.obstacles)))
        sizes.append(size * math.prod(widths[:100]))
    return Impression(frozenset(games), min(sum(sizes) // len(sizes), 10**12))


def hunt(
    runs: Runs, openings: Sequence[Opening], side: str, games: int
) -> Iterator[tuple[LiveGame, Turn]]:
    """Plays with sampled rolls, and yields each game as it ends. It prefers moves less tried."""
    tried: Counter[tuple[str, int]] = Counter()
    chooser = random.Random(games)
    for number in range(games):
        opening = openings[number % len(openings)]
        with suppress(NotAnOpening), opening.begin(runs, f"s{chooser.getrandbits(20)}") as game:
            if game.side != side:
                continue
            while not game.is_over:
                cells = best_cells(game.board)
                chooser.shuffle(cells)
                cell = min(cells, key=lambda cell: tried[game.board, cell])
                tried[game.board, cell] += 1
                turn = game.play(cell, f"s{chooser.getrandbits(20)}")
            yield game, turn


def follow(game: LiveGame, moves: Sequence[int], scripts: Sequence[str]) -> Turn | None:
    """Makes the person's moves for as long as the program keeps to the line. Gives the last turn.

    There is a script for each input since the program was started. Any that are missing are empty.
    """
    turn = None
    while not game.is_over and len(game.moves) < len(moves):
        if game.moves != tuple(moves[: len(game.moves)]):
            break
        cell = moves[len(game.moves)]
        done, actions = len(game.run.route), len(game.reading.keys[cell])
        turn = game.play(cell, [_script(scripts, done + step) for step in range(actions)])
    return turn


def with_scripts(opening: Opening, scripts: Sequence[str]) -> Opening:
    actions = [done.action for done in opening.route]
    route = tuple(Input(action, _script(scripts, step)) for step, action in enumerate(actions))
    return opening._replace(route=route)


def _script(scripts: Sequence[str], step: int) -> str:
    return scripts[step] if step < len(scripts) else ""


def repeat(runs: Runs, earlier: Played) -> tuple[LiveGame, Turn] | None:
    """Plays a game again. None unless it goes just as before. The game comes back closed."""
    opening = with_scripts(earlier.opening, earlier.scripts)
    with suppress(NotAnOpening), opening.begin(runs) as game:
        if game.side != earlier.opening.side:
            return None
        turn = follow(game, earlier.moves, earlier.scripts)
        if turn and game.is_over and game.moves == earlier.moves and not turn.obstacle:
            faults_as_before = bool(turn.fault) == (earlier.kind in ("illegal", "crash"))
            return (game, turn) if faults_as_before else None
    return None
