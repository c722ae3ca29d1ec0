"""Plays by a certificate. It needs no memory: any move will do after which some node covers."""

from ttt import certificate
from ttt._model.game import Game
from ttt._players.solver.grid import grid_of, lowest, members


class CertifiedPlayer:
    def __init__(self, proof: certificate.Certificate) -> None:
        self._grid, self._streaks = grid_of(Game(*proof.game)), certificate.streaks(*proof.game)
        self._nodes = [(*certificate.marks(n.pattern), n) for n in reversed(proof.nodes.values())]

    def move(self, board: str, player: str) -> int:
        views = [_marks(board, player, mirror) for mirror in self._grid.mirrors]
        ours, theirs = views[0]
        for streak in self._streaks:
            if (streak & ~ours).bit_count() == 1 and not streak & theirs:
                return lowest(streak & ~ours)
        for mirror, view in zip(self._grid.mirrors, views, strict=True):
            if cell := self._move_to_a_node(*view):
                return mirror.index(lowest(cell))
        # We have a move to spare, or are past a leaf by potential, where this is the strategy.
        heat = {cell: 0 for cell, mark in enumerate(board) if mark == "."}
        for streak in self._streaks:
            for cell in () if streak & ours else members(streak & ~theirs):
                heat[cell] += 2 ** (streak & theirs).bit_count()
        return max(heat, key=heat.__getitem__)

    def _move_to_a_node(self, ours: int, theirs: int) -> int:
        """The bit of the one cell that some node still needs of us, or 0."""
        for plus, minus, node in self._nodes:
            if (plus & ~ours).bit_count() > 1:
                continue
            for first, second in node.items if node.reason == "pairs" else ():
                # Where they hold one cell of a pair, we need the other.
                plus |= (theirs >> first & 1) << second | (theirs >> second & 1) << first
            is_covered = not theirs & (plus if node.reason == "pairs" else ~minus)
            if is_covered and (plus & ~ours).bit_count() == 1:
                return plus & ~ours
        return 0


def _marks(board: str, player: str, mirror: tuple[int, ...]) -> tuple[int, int]:
    taken = [(mark, 1 << mirror[cell]) for cell, mark in enumerate(board) if mark != "."]
    ours = sum(bit for mark, bit in taken if mark == player)
    return ours, sum(bit for _, bit in taken) - ours
