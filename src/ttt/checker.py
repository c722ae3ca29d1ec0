"""Check that a ttt strategy file never loses. Stands alone: python checker.py FILE..."""

import io
import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

MAX_BYTES, MAX_LINE, MAX_CELLS = 268_435_456, 65_536, 225
HEADER = r"TTT-STRATEGY 1 ([0-9]{1,9})X([0-9]{1,9})(?::([0-9]{1,9}))? ([XO])(?: FROM (\S+))?"
CUT_ENTRY = r"[ \t]*[XOxo._/|-]+[ \t]*|.*\ufffd"  # it ends before its cells, or inside a character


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
    moves: dict[str, tuple[int, ...]]  # by board, every cell that the side may take


class Tally(NamedTuple):
    win: int
    draw: int
    positions: int


def _streak(mark: str, width: int, k: int) -> re.Pattern[str]:
    """Matches k marks that stand evenly spaced: across, down, or along either diagonal."""
    gaps = (0, width, width - 1, width + 1)
    return re.compile("|".join(("." * gap).join(mark * k) for gap in gaps))


def check(certificate: Certificate) -> Tally:
    """Follow every reply to every listed cell. Raise Rejected unless all lines win or draw."""
    width, _height, k, side, start, moves = certificate
    opponent = {"X": "O", "O": "X"}[side]
    ours, theirs = _streak(side, width, k), _streak(opponent, width, k)
    used = set()

    @cache
    def count_lines(board: str) -> tuple[int, int]:
        """How many lines from here are won, and how many drawn."""
        rows = "/".join(re.findall("." * width, board))  # the slashes keep a streak from wrapping
        if theirs.search(rows):
            raise Rejected(f"board {board} is a loss")
        if ours.search(rows):
            return 1, 0
        free = [cell for cell, mark in enumerate(board) if mark == "."]
        if not free:
            return 0, 1
        mover = "X" if board.count("X") == board.count("O") else "O"
        cells = moves.get(board, ()) if mover == side else free
        if not cells:
            raise Rejected(f"board {board} is missing")
        if mover == side:
            used.add(board)
        won = drawn = 0
        for cell in cells:
            if cell not in free:
                raise Rejected(f"board {board} lists the illegal move {cell}")
            more_won, more_drawn = count_lines(board[:cell] + mover + board[cell + 1 :])
            won, drawn = won + more_won, drawn + more_drawn
        return won, drawn

    return Tally(*count_lines(start), len(used))


def _board(text: str, width: int, height: int) -> str:
    rows = re.findall("[^/|]+", text.upper().replace("_", ".").replace("-", "."))
    board, row_lengths = "".join(rows), [len(row) for row in rows]
    if set(board) - set("XO.") or row_lengths not in ([width * height], [width] * height):
        raise ValueError(f"{text[:30]!a} is not a {width}x{height} board")
    return board


def _header(words: list[str]) -> Certificate:
    text = " ".join(words).upper()
    match = re.fullmatch(HEADER, text)
    if not match:
        newer = "a newer format: " if re.match(r"TTT-STRATEGY ([2-9]|1\d)", text) else ""
        raise ValueError(f"{newer}expected a header such as 'ttt-strategy 1 3x3:3 O'")
    width, height = int(match[1]), int(match[2])
    k = int(match[3] or min(width, height))
    if not (1 <= width * height <= MAX_CELLS and 1 <= k <= max(width, height)):
        raise ValueError(f"impossible game: it needs 1 to {MAX_CELLS} cells and a K that fits")
    start = _board(match[5] or "." * width * height, width, height)
    if start.count("X") - start.count("O") not in (0, 1):
        raise ValueError("the start needs as many X as O, or one more")
    return Certificate(width, height, k, match[4], start, {})


def _cells(words: list[str]) -> tuple[int, ...]:
    if not words or not all(re.fullmatch("-?[0-9]{1,20}", word) for word in words):
        raise ValueError(f"expected cell numbers after the board, not {' '.join(words)[:30]!a}")
    return tuple(dict.fromkeys(map(int, words)))  # each cell once


def parse(lines: Iterable[str]) -> Certificate:
    """Read the lines of a strategy file, with or without their line ends."""
    certificate, lines_have_ends = None, False
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise Unreadable(f"line {number}: longer than {MAX_LINE} characters")
        words = line.split()
        if not words or words[0].startswith("#"):
            continue
        try:
            if certificate is None:
                certificate, lines_have_ends = _header(words), line.endswith("\n")
            elif not (lines_have_ends and re.fullmatch(CUT_ENTRY, line)):  # else it is missing
                board = _board(words[0], certificate.width, certificate.height)
                if board in certificate.moves:
                    raise ValueError(f"board {board} is listed twice")
                certificate.moves[board] = _cells(words[1:])
        except ValueError as error:
            raise Unreadable(f"line {number}: {error}") from None
    if certificate is None:
        raise Unreadable("no header: the file is empty or all comments")
    return certificate


def read(path: str | os.PathLike[str]) -> Certificate:
    """Read a strategy file in UTF-8 or UTF-16."""
    try:
        if os.path.getsize(path) > MAX_BYTES or not os.path.isfile(path):  # a pipe hides its size
            raise Unreadable(f"not a plain file of at most {MAX_BYTES} bytes")
        data = Path(path).read_bytes()
    except OSError as error:
        raise Unreadable(error.strerror) from None
    return parse(io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors="replace"))


def main(paths: Sequence[str]) -> int:
    """Check each file. Return 1 if any is rejected, else 2 if any is unreadable, else 0."""
    if not paths or paths[0] in ("-h", "--help"):
        print("usage: python checker.py FILE...", file=sys.stderr)
        return 2
    failures = set()
    for path in paths:
        try:
            found = read(path)
            win, draw, positions = check(found)
        except Rejected as error:
            failures.add(1)
            print(f"{path!a}: rejected: {error}")
        except (Unreadable, MemoryError) as error:
            failures.add(2)
            print(f"{path!a}: unreadable: {str(error) or 'out of memory'}", file=sys.stderr)
        else:
            claim = f"{found.side} never loses {found.width}x{found.height}:{found.k}"
            if found.start.strip("."):
                claim += f" from {found.start} ONLY, not from the empty board"
            print(f"{path!a}: accepted: {claim} ({win} won, {draw} drawn, {positions} positions)")
    return min(failures, default=0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
