"""Splits the proof that X cannot win by X's first two moves.

A part is a file of certificate nodes that show how O holds one board. Loaded, it only spares the
search some work. So a part that is missing, or a wrong guess at O's moves, can cost only time.
"""

from pathlib import Path

from ttt import certificate
from ttt._formats.certificate import certificate_text, read_certificate
from ttt._formats.files import require_writable, write_file
from ttt._model.errors import BadInput
from ttt._model.game import Game
from ttt._players.solver.budget import Budget
from ttt._players.solver.certifying import Openings, numbered
from ttt._players.solver.grid import members
from ttt._players.solver.position import Position, position_of
from ttt._players.solver.prover import Prover
from ttt._players.solver.zones import Proof


def split(start: Position) -> list[str]:
    """Boards with O to move, of which no two are mirror images."""
    level, search = [] if start.is_over() else [start], Prover(Budget()).zones
    for _ in range(2):
        distinct: dict[int, Position] = {}
        for position in level:
            if position.turn == 1 and (likeliest := search.replies(position)):
                position = position.after(likeliest[0])
            for cell in () if position.turn == 1 or position.is_over() else members(position.free):
                following = position.after(cell)
                distinct.setdefault(min(following.images), following)
        level = [position for position in distinct.values() if not position.is_over()]
    return [position.board() for position in level]


def prove_part(board: str, game: Game, budget: Budget) -> str:
    """The part's text. It has no node if X wins there."""
    position = position_of(board, game)
    found = Prover(budget).zones.reply(position, position.cells_of(1))
    openings: Openings = {"O": (found[0], found[1].proof)} if found else {}
    return "".join(certificate_text(numbered(position, "draw" if found else "loss", openings)))


def part_path(folder: Path, board: str, game: Game) -> Path:
    as_a_number = int(board.translate(str.maketrans(".XO", "012")), 3)
    return folder / f"{game.width}x{game.height}-{game.k}-{as_a_number:x}.txt"


def missing_parts(folder: Path, boards: list[str], game: Game) -> list[str]:
    require_writable(folder)
    return [board for board in boards if not part_path(folder, board, game).exists()]


def save_part(folder: Path, board: str, game: Game, text: str) -> None:
    write_file(part_path(folder, board, game), text, lambda old: old.startswith("ttt-certificate"))


def load_part(path: Path, start: Position, prover: Prover) -> None:
    part = read_certificate(path)
    try:
        certificate.check_nodes(part._replace(game=start.grid.game))
    except certificate.Rejected as error:
        raise BadInput(f"{path} is damaged: {error}. Delete it, to have it proved again.") from None
    proofs: dict[int, Proof] = {}
    for number, (pattern, reason, items) in sorted(part.nodes.items(), reverse=True):
        ours, theirs = certificate.marks(pattern)
        pairs = [1 << item[0] | 1 << item[1] for item in items if reason == "pairs"]
        steps = [(item[0], item[1], proofs[item[2]]) for item in items if reason == "replies"]
        proofs[number] = Proof(ours, (1 << len(pattern)) - 1 - theirs, reason, pairs, steps)
    if proofs:
        prover.zones.remember(proofs[min(proofs)], start.grid)
