"""Check that a ttt strategy file never loses. Stands alone: python checker.py FILE..."""

import io
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from operator import and_
from typing import NamedTuple

MAX_BYTES, MAX_LINE, MAX_CELLS = 256 * 2**20, 65536, 225
HEADER = r"(?a)TTT-STRATEGY 1 (\d{1,9})X(\d{1,9})(?::(\d{1,9}))? ([XO])(?: FROM (\S+))?"


class Unreadable(Exception):
    """Not a strategy file that this checker can read."""


class Rejected(Exception):
    """The file does not prove that its side never loses."""


class Certificate(NamedTuple):
    width: int
    height: int
    k: int
    side: str
    start: str
    moves: dict[str, tuple[int, ...]]


class Tally(NamedTuple):
    win: int
    draw: int
    positions: int


def _board(text: str, width: int, height: int) -> str:
    board = "".join(rows := re.findall("[^/|]+", re.sub("[_-]", ".", text.upper())))
    if board.strip("XO.") or list(map(len, rows)) not in ([width * height], [width] * height):
        raise ValueError(f"{text[:30]!a} is not a {width}x{height} board")
    return board


@lru_cache(1024)  # entries that list the same cells share one tuple
def _cells(text: str = "") -> tuple[int, ...]:
    if not re.fullmatch(r"(-?[0-9]{1,20}(\s+|$))+", text):
        raise ValueError(f"expected cell numbers after the board, not {text.strip()[:30]!a}")
    return tuple(dict.fromkeys(map(int, text.split())))


def _header(text: str) -> Certificate:
    if not (match := re.fullmatch(HEADER, text)):
        newer = "a newer format: " if re.match(r"TTT-STRATEGY ([2-9]|1\d)", text) else ""
        raise ValueError(f"{newer}expected a header such as 'ttt-strategy 1 3x3:3 O'")
    width, height = int(match[1]), int(match[2])
    k = int(match[3] or min(width, height))
    if not (0 < width * height <= MAX_CELLS and 0 < k <= max(width, height)):
        raise ValueError(f"impossible game: it needs 1 to {MAX_CELLS} cells and a K that fits")
    start = _board(match[5] or "." * width * height, width, height)
    if start.count("X") - start.count("O") not in (0, 1):
        raise ValueError("the start needs as many X as O, or one more")
    return Certificate(width, height, k, match[4], start, {})


def parse(lines: Iterable[str]) -> Certificate:
    """Read the lines of a strategy file, with or without their line ends."""
    found, has_ends = None, False
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise Unreadable(f"line {number}: longer than {MAX_LINE} characters")
        if not (words := line.split(None, 1)) or words[0][0] == "#":
            continue
        try:
            if found is None:
                found, has_ends = _header(" ".join(line.upper().split())), line.endswith("\n")
                continue
            if len(board := words.pop(0)) != len(found.start) or board.strip("XO."):
                board = _board(board, found.width, found.height)
            cells = _cells(*words)
            if board in found.moves:
                raise ValueError(f"board {board} is listed twice")
            found.moves[board] = cells
        except ValueError as error:
            # A last entry cut before its cells or inside a character is left out: it is missing.
            if not (has_ends and re.fullmatch(r"[ \t]*[XOxo._/|-]+[ \t]*|.*\ufffd", line)):
                raise Unreadable(f"line {number}: {error}") from None
    if found is None:
        raise Unreadable("no header: the file is empty or all comments")
    return found


def read(path: str | os.PathLike[str]) -> Certificate:
    """Read a strategy file in UTF-8, or in UTF-16 with a byte-order mark."""
    try:
        with open(path, "rb") as raw:
            if os.path.getsize(path) > MAX_BYTES or not raw.seekable():  # a pipe hides its size
                raise Unreadable(f"not a plain file of at most {MAX_BYTES} bytes")
            wide = raw.peek().startswith((b"\xff\xfe", b"\xfe\xff"))
            with io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", "replace") as text:
                return parse(iter(lambda: text.readline(MAX_LINE + 1), ""))
    except OSError as error:
        raise Unreadable(error.strerror) from None


def check(certificate: Certificate) -> Tally:  # noqa: C901 - the whole argument, in one place
    """Follow every reply to every listed cell. Raise Rejected unless all lines win or draw."""
    width, height, k, side, start, moves = certificate
    # A board is a number in base 4, cell 0 lowest: 0 is empty, 1 is ours, 2 is theirs.
    marks, size = ".XO" if side == "X" else ".OX", width * height
    digits = bytes.maketrans(marks.encode(), b"012")
    table = {int(b.encode().translate(digits)[::-1], 4): cells for b, cells in moves.items()}
    bits = {cell: 4**cell for cell in range(size)}
    runs = [
        sum(bits[(y + i * dy) * width + x + i * dx] for i in range(k))
        for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1))
        for y, x in (divmod(cell, width) for cell in bits)
        if 0 <= x + (k - 1) * dx < width and y + (k - 1) * dy < height
    ]
    won = lru_cache(2**18)(lambda held: 0 in map(and_, runs, repeat(~held)))  # a run with no gap
    replies = lru_cache(2**16)(lambda taken: [2 * bit for bit in bits.values() if not taken & bit])
    ones, win, draw, positions = sum(bits.values()), 0, 0, 0

    def reject(board: int, fault: str = "is missing") -> Rejected:
        name = "".join(marks[board // bit % 4] for bit in bits.values())
        return Rejected(f"board {name} {'is a loss' if won(board >> 1 & ones) else fault}")

    # A level maps each board with so many marks to the number of lines that reach it.
    level = {int(start.encode().translate(digits)[::-1], 4): 1}
    for filled in range(size - start.count("."), size + 1):
        ours, following = side == "XO"[filled % 2], defaultdict[int, int](int)
        for board in level:
            if won(board >> 1 & ones):
                raise reject(board)
        for board, lines in level.items():
            if won(board & ones):
                win += lines
            elif filled == size:
                draw += lines
            elif not ours:
                for bit in replies((board | board >> 1) & ones):
                    following[board | bit] += lines
                if len(following) > len(table) and filled + 1 < size:  # stop before memory fills
                    raise reject(next(b for b in following if b not in table))
            elif cells := table.get(board):
                positions += 1
                for cell in cells:
                    if cell not in bits or board & 3 * bits[cell]:
                        raise reject(board, f"lists the illegal move {cell}")
                    following[board | bits[cell]] += lines
            else:
                raise reject(board)
        level = following
    return Tally(win, draw, positions)


def main(argv: Sequence[str]) -> int:
    """Check each file. Return 1 if any is rejected, else 2 if any is unreadable, else 0."""
    if not argv or argv[0] in ("-h", "--help"):
        print("usage: python checker.py FILE...", file=sys.stderr)
        return 2
    codes = set()
    for path in argv:
        try:
            win, draw, positions = check(found := read(path))
        except Rejected as error:
            codes.add(1)
            print(f"{path!r}: rejected: {error}")
        except (Unreadable, MemoryError) as error:
            codes.add(2)
            print(f"{path!r}: unreadable: {str(error) or 'out of memory'}", file=sys.stderr)
        else:
            claim = f"{found.side} never loses {found.width}x{found.height}:{found.k}"
            if found.start.strip("."):
                claim += f" from {found.start} ONLY, not from the empty board"
            print(f"{path!r}: accepted: {claim} ({win} won, {draw} drawn, {positions} positions)")
    return min(codes, default=0)


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    sys.exit(main(sys.argv[1:]))
