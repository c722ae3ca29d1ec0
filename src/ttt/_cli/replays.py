"""Reads a line as typed, replays it, and says what the engine did."""

import re
from typing import NamedTuple

import click

from ttt import engine
from ttt._boards import boards_along, parse_board
from ttt._cli.progress import showing_progress
from ttt._model.arguments import EngineArguments
from ttt._model.choices import Moves
from ttt._model.claims import RULES, Claim, clean
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.results import BadLine, Counterexample
from ttt._model.settings import MAX_MEMORY_MB, Settings
from ttt._model.subject import Subject
from ttt._processes.watch import Watch
from ttt._report.boards import draw_game
from ttt._report.summary import failure_lines
from ttt._run import open_claims
from ttt._subjects.opening import open_subject
from ttt._verifying.commentary import with_blunder
from ttt._verifying.replaying import Replay, replay
from ttt._verifying.run import players_for

_FRACTION = r"[0-9]{1,400}(\.[0-9]{1,30})?(e-[0-9]{1,3})?"
_SCRIPT = re.compile(rf"s[0-9]{{1,20}}|e([0-9]{{1,400}}(,|$))*|({_FRACTION}(,|$))*")


def parse_moves(text: str, start: str, game: Game) -> Moves:
    board, moves = start, list[int]()
    for word in re.findall(r"[^\s,\[\]]+", text):
        if engine.is_over(board, game):
            raise BadInput(f"The game is over after {len(moves)} moves. Leave out the rest.")
        if not re.fullmatch("[0-9]{1,9}", word) or int(word) not in engine.free_cells(board):
            raise BadInput(
                f"Move {len(moves) + 1}, {word[:20]!r}, is no free cell of {board}. "
                "Cells count from 0."
            )
        moves.append(int(word))
        board = engine.play(board, moves[-1])
    return tuple(moves)


class Line(NamedTuple):
    """What the user asked to have replayed, as typed."""

    moves: str
    side: str | None
    start: str | None
    draws: str
    seed: int
    claim: str | None


def replay_line(arguments: EngineArguments, game: Game | None, line: Line) -> int:
    scripts = tuple(line.draws.replace(" ", "").split("/"))
    if not all(map(_SCRIPT.fullmatch, scripts)):
        raise BadInput("--draws cannot be read. Copy it from the refutation's replay command.")
    settings = Settings(start="start" if line.start is None else "any")
    claimed = Settings(claims=clean([line.claim] if line.claim else []))
    if claimed.claims[0] in RULES:
        raise BadInput("A replay cannot try a rule. Use `ttt verify --claim`.")
    watch = Watch(lambda _: None, MAX_MEMORY_MB)
    with (
        showing_progress("replay"),
        open_subject(arguments, game, settings, watch) as opened,
        open_claims(claimed, opened.subject.game, arguments.timeout) as (claim,),
    ):
        subject, game = opened.subject, opened.subject.game
        start = "." * game.cells if line.start is None else parse_board(line.start, game)
        moves = parse_moves(line.moves, start, game)
        sides = {player.side for player in subject.players}
        to_move = engine.to_move(boards_along(start, moves)[-1])
        side = line.side or (to_move if to_move in sides else sides.pop())
        breach = _up_to_a_breach(claim, side, start, moves)
        broken = claim.name if breach else ""
        wanted = BadLine("claim" if breach else "loss", start, breach or moves, scripts, broken)
        again = _furthest_replay(subject, side, wanted, line.seed)
    if again.failure:
        click.echo("\n".join(failure_lines(with_blunder(again.failure, game), game)))
        if again.excuse:
            raise GaveUp(f"{again.excuse} So this may not be its own fault.")
        return 1
    click.echo(f"The engine, as {side}, {_outcome(again, game, start, moves)}\n")
    click.echo("\n".join(draw_game(Counterexample("loss", start, again.moves), game)))
    return 0


def _furthest_replay(subject: Subject, side: str, line: BadLine, seed: int) -> Replay:
    """Replays it after each choice of menu answers, and gives the one that follows it furthest."""
    attempts = []
    for player in players_for(subject, side):
        with player.start(seed, real=True) as live:
            again = replay(live, subject.game, line.start, line.moves, line.rolls, line.claim)
        attempts.append(again)
        if again.failure:
            break
    best = max(attempts, key=lambda again: (bool(again.failure), len(again.moves)))
    if best.obstacle:
        raise GaveUp(str(best.obstacle))
    return best


def _up_to_a_breach(claim: Claim, side: str, start: str, moves: Moves) -> Moves:
    """The moves up to that side's first one that breaks the claim, or none if it keeps it."""
    for ply, board in enumerate(boards_along(start, moves)[:-1]):
        if engine.to_move(board) == side and claim.is_broken_at(board, moves[ply]):
            return moves[: ply + 1]
    return ()


def _outcome(again: Replay, game: Game, start: str, moves: Moves) -> str:
    if again.answer is None:
        end = boards_along(start, moves)[-1]
        if not engine.is_over(end, game):
            return "follows the line. It is the opponent's move."
        return f"follows the line and {'wins' if engine.winner(end, game) else 'draws'}."
    plays = " or ".join(map(str, again.answer.cells))
    followed = len(again.moves)
    if followed == len(moves):
        return f"follows the line. Next it plays {plays}."
    leaves = f"leaves the line: at move {followed + 1} it plays {plays}, not {moves[followed]}."
    if again.answer.rolls:
        return f"{leaves} It uses random numbers; --draws repeats a refutation's draws."
    return leaves
