"""Tells whose mark a place shows, by its likeness to the marks that are on the board already."""

from ttt._subjects.pointing.marks import Appearances, share
from ttt._subjects.programs.screen import Frame
from ttt._subjects.runtimes.pointer_messages import Appearance

UNCLEAR = "unclear"
PLAYERS = ("mine", "theirs")


class Looks:
    def __init__(self, frame: Frame, board: Appearances, blank: Appearances) -> None:
        """`board` shows `frame`, in a game that is not over, so that nothing decorates it."""
        self._blank = blank
        self._marks = [(frame[cell], _with_shape(board[cell] - blank[cell])) for cell in range(9)]

    def likeness(self, player: str, cell: int, board: Appearances) -> float:
        """From 0 to 1. It goes by the features that the other player's marks have not."""
        shown = _with_shape(board[cell] - self._blank[cell])
        others = [mark for owner, mark in self._marks if owner not in (player, "free")]
        telling = [mark.difference(*others) for owner, mark in self._marks if owner == player]
        shares = [share(mark, shown) for mark in telling if mark and _of("text", mark) <= shown]
        return max(shares, default=0)

    def symbol(self, cell: int, board: Appearances, was: str = "free") -> str:
        likeness = {player: self.likeness(player, cell, board) for player in PLAYERS}
        shown = {player for player in PLAYERS if likeness[player] > 1 / 2}
        if len(shown) > 1:  # one is drawn over the other
            shown.discard(was)
        if len(shown) == 1:
            return shown.pop()
        is_bare = not any(likeness.values()) if was == "free" else board[cell] <= self._blank[cell]
        return "free" if is_bare else UNCLEAR

    def changed(self, frame: Frame, before: Appearances, after: Appearances) -> Frame:
        """What has become of `frame`, which `before` showed."""
        symbols = list(frame)
        for cell in (cell for cell in range(9) if before[cell] != after[cell]):
            symbols[cell] = self.symbol(cell, after, frame[cell])
            # In a drawing, a highlight cannot be told from a part of another mark.
            if symbols[cell] == frame[cell] != "free" and _of("pixel", after[cell] - before[cell]):
                symbols[cell] = UNCLEAR
        return tuple(symbols)

    def is_wiped(self, frame: Frame, board: Appearances) -> bool:
        return any(frame[cell] != "free" and board[cell] <= self._blank[cell] for cell in range(9))

    def still_shows(self, frame: Frame, board: Appearances) -> bool:
        """Whether it is not wiped or covered. A line through a win may spoil some marks."""
        if not board or self.is_wiped(frame, board):
            return False
        taken = [cell for cell in range(9) if frame[cell] != "free"]
        return sum(self.symbol(cell, board) == frame[cell] for cell in taken) > len(taken) / 2


def _of(kind: str, features: Appearance) -> Appearance:
    return frozenset(feature for feature in features if feature.startswith(f"{kind}:"))


def _with_shape(features: Appearance) -> Appearance:
    """Adds which blocks are drawn on, since a mark that lies a pixel aside has other shades."""
    return features | {pixel.rpartition(":")[0] for pixel in _of("pixel", features)}
