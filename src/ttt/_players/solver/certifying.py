"""Turns a proved value into a certificate, which `ttt.certificate` confirms without the solver."""

from ttt import certificate
from ttt._model.errors import GaveUp
from ttt._players.solver.grid import members
from ttt._players.solver.position import Position
from ttt._players.solver.prover import Outcome, Prover
from ttt._players.solver.zones import Proof, ZoneSearch

# The solver passes over the loser's idle moves, but a certificate must answer them all.
MAX_NODES_OF_A_WIN = 200_000
Openings = dict[str, tuple[int | None, Proof]]


class _WinSearch(ZoneSearch):
    """For a position that we are known to win. The prover names each move."""

    def __init__(self, prover: Prover) -> None:
        super().__init__(prover.budget, prover.threats)
        self._prover, self._nodes = prover, 0

    def replies(self, position: Position) -> list[int]:
        return [self._prover.best_move(position, "win")]

    def _wins_by_force(self, position: Position) -> bool:
        return False

    def _bound(self, position: Position, ours: int) -> None:
        """No bound shows a win, so this only counts the positions tried."""
        self._nodes += 1
        if self._nodes > MAX_NODES_OF_A_WIN:
            raise GaveUp("It is too large.")


def certify(
    start: Position, value: Outcome, best: int | None, prover: Prover
) -> certificate.Certificate:
    """Raises GaveUp if it would be too large, or the prover's budget runs out."""
    search = prover.zones if value == "draw" else _WinSearch(prover)
    openings: Openings = {}
    for turn in {"win": [start.turn], "draw": [1, 0], "loss": [1 - start.turn]}[value]:
        move = best if turn == start.turn else None
        position = start if move is None else start.after(move)
        cover = search.cover(position, position.cells_of(turn))
        assert cover, "the value that was proved has no certificate"
        openings["XO"[turn]] = move, cover.proof
    return numbered(start, value, openings)


def numbered(start: Position, value: Outcome, openings: Openings) -> certificate.Certificate:
    """Only the proofs that are reached, each before those that it leads to."""
    last_first: dict[Proof, None] = {}

    def visit(proof: Proof) -> None:
        if proof not in last_first:
            for _, _, following in reversed(list(proof.steps)):
                visit(following)
            last_first[proof] = None

    for _, proof in openings.values():
        visit(proof)
    numbers = {proof: number for number, proof in enumerate(reversed(last_first), 1)}
    bits, nodes = [1 << cell for cell in range(start.grid.game.cells)], {}
    for proof, number in numbers.items():
        pattern = ("+" if proof.ours & bit else "." if proof.zone & bit else "-" for bit in bits)
        items = sorted(tuple(members(pair)) for pair in proof.pairs)
        items += [(move, reply, numbers[following]) for move, reply, following in proof.steps]
        nodes[number] = certificate.Node("".join(pattern), proof.reason, items)
    first = {side: (move, numbers[proof]) for side, (move, proof) in sorted(openings.items())}
    return certificate.Certificate(start.grid.game, value, start.board(), first, nodes)
