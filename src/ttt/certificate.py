"""Check a certificate of a game's value. Stands alone: python certificate.py FILE

A node is a pattern of + (ours), - (theirs, or of no matter) and . (free). It covers each board,
with them to move, on which we hold every + and they hold only cells marked -. If every node
passes, then from a covered board we never lose; and in the certificate of a win, we win.
"""

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from pathlib import Path
from typing import NamedTuple

MAX_BYTES, MAX_LINE, MAX_CELLS = 268_435_456, 65_536, 225
HEADER = r"ttt-certificate 1 (\d{1,3})x(\d{1,3}):(\d{1,3}) (win|draw|loss) from ([xo./]+)"
OPENING = r"([xo]) (\d{1,3})?>(\d{1,9})"
REASON = r"won|potential|pairs(?: \d{1,3}-\d{1,3})*|replies(?: \d{1,3},\d{1,3}>\d{1,9})*"
NODE = re.compile(rf"(\d{{1,9}}) ([-+./]+) ({REASON})")
OURS, THEIRS = str.maketrans("+-.", "100"), str.maketrans("+-.", "010")


class Unreadable(Exception):
    """Not a certificate that this checker can read."""


class Rejected(Exception):
    """The certificate does not prove its value."""


class Node(NamedTuple):
    pattern: str
    reason: str
    items: list[tuple[int, ...]]  # pairs of cells; or their move, our reply and the next node


class Certificate(NamedTuple):
    game: tuple[int, int, int]  # width, height and K
    value: str  # for the player to move
    start: str
    openings: dict[str, tuple[int | None, int]]  # by side: its move, if any, and its first node
    nodes: dict[int, Node]


@cache
def streaks(width: int, height: int, k: int) -> set[int]:
    """Every k cells in a row. Here a set of cells is an integer, with one bit a cell."""
    at = {divmod(cell, width): 1 << cell for cell in range(width * height)}
    ways = ((0, 1), (1, 0), (1, 1), (1, -1))  # rows down and columns across, at each step
    runs = ([at.get((r + i * d, c + i * a), 0) for i in range(k)] for r, c in at for d, a in ways)
    return {sum(run) for run in runs if all(run)}


def marks(pattern: str) -> tuple[int, int]:
    """Our cells, and theirs."""
    return int(pattern.translate(OURS)[::-1], 2), int(pattern.translate(THEIRS)[::-1], 2)


@lru_cache(maxsize=4096)
def images(pattern: str, width: int) -> list[tuple[int, int]]:
    """The marks of each mirror image. Only a square board may swap rows for columns."""
    grids = [[pattern[start : start + width] for start in range(0, len(pattern), width)]]
    if len(pattern) == width * width:
        grids.append([pattern[column::width] for column in range(width)])
    upright = ["".join(rows) for grid in grids for rows in (grid, grid[::-1])]
    return [marks(image) for each in upright for image in (each, each[::-1])]


def sides(certificate: Certificate) -> str:
    """Those whose play must be shown: the winner, or both for a draw."""
    mover, waiter = "OX" if certificate.start.count("X") > certificate.start.count("O") else "XO"
    return {"win": mover, "draw": "XO", "loss": waiter}[certificate.value]


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Rejected(otherwise)


def _given_away(certificate: Certificate, number: int, ours: int, theirs: int) -> int:
    """The cells marked - in those images of a node that cover this board."""
    _require(number in certificate.nodes, f"node {number} is missing")
    mirrored = images(certificate.nodes[number].pattern, certificate.game[0])
    covers = [minus for plus, minus in mirrored if not plus & ~ours and not theirs & ~minus]
    _require(covers, f"node {number} does not cover the board that leads to it")
    return reduce(int.__or__, covers)


def _check_node(certificate: Certificate, number: int) -> None:
    (width, height, k), (pattern, reason, items) = certificate.game, certificate.nodes[number]
    _require(len(pattern) == width * height, "its pattern does not fit the game")
    (ours, theirs), every = marks(pattern), streaks(width, height, k)
    free = (1 << len(pattern)) - 1 - ours - theirs
    gaps = [streak & free for streak in every if not streak & ours]  # what each of theirs lacks
    if certificate.value != "draw":
        _require(reason in ("won", "replies"), "it shows no win")
        _require(any(not streak & theirs for streak in every), "it leaves us no streak to win by")
    if reason == "won":
        _require(any(not streak & ~ours for streak in every), "we have no streak")
    elif reason == "potential":  # Erdős and Selfridge: 2 ** -gap, summed, is under a half
        _require(2 * sum(2 ** (k - gap.bit_count()) for gap in gaps) < 2**k, "it is too high")
    elif reason == "pairs":
        for first, second in items:
            pair = 1 << first | 1 << second
            _require((pair & free).bit_count() == 2, f"{first}-{second} overlaps a mark or a pair")
            free, gaps = free - pair, [gap for gap in gaps if pair & ~gap]
        _require(not gaps, "its pairs miss a streak")
    else:
        _require(all(gap.bit_count() > 1 for gap in gaps), "they can win at once")
        unanswered = free
        for move, reply, child in items:
            both = 1 << move | 1 << reply
            _require((both & free).bit_count() == 2, f"{move},{reply} has an illegal move")
            _require(child > number, f"it leads back to node {child}, which could close a cycle")
            unanswered &= ~_given_away(certificate, child, ours | 1 << reply, theirs | 1 << move)
        _require(not unanswered, f"it has no reply to {unanswered.bit_length() - 1}")


def check_nodes(certificate: Certificate) -> None:
    for number in sorted(certificate.nodes, reverse=True):  # so each is checked before it is used
        try:
            _check_node(certificate, number)
        except Rejected as error:
            raise Rejected(f"node {number} ({certificate.nodes[number].reason}): {error}") from None


def check(certificate: Certificate) -> str:
    """Return what it proves, or raise Rejected."""
    (width, height, k), value, start, openings, _ = certificate
    lead = start.count("X") - start.count("O")
    _require(len(start) == width * height and lead in (0, 1), "the start does not fit the game")
    check_nodes(certificate)
    for side in sides(certificate):
        _require(side in openings, f"a {value} needs an opening for {side}")
        move, number = openings[side]
        ours, theirs = marks(start.translate(str.maketrans("XO", "+-" if side == "X" else "-+")))
        _require(all(streak & ~theirs for streak in streaks(width, height, k)), f"{side} has lost")
        if move is not None:
            _require(side == "XO"[lead] and start[move:].startswith("."), f"{side} cannot open so")
            ours |= 1 << move
        _given_away(certificate, number, ours, theirs)
    return f"{width}x{height}:{k} is a {value} for {'XO'[lead]}, who is to move, from {start}"


def _entries(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for place, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise Unreadable(f"line {place}: longer than {MAX_LINE} characters")
        if (words := line.lower().split()) and not words[0].startswith("#"):
            yield place, " ".join(words)


def parse(lines: Iterable[str]) -> Certificate:
    entries = _entries(lines)
    if not (head := re.fullmatch(HEADER, " ".join(next(entries, (0, ""))[1] for _ in "12"))):
        raise Unreadable("expected 'ttt-certificate 1 WxH:K', then 'VALUE from BOARD'")
    width, height, k = map(int, head.group(1, 2, 3))
    if not (1 <= width * height <= MAX_CELLS and 1 <= k <= max(width, height)):
        raise Unreadable(f"impossible game: it needs 1 to {MAX_CELLS} cells and a K that fits")
    found = Certificate((width, height, k), head[4], head[5].upper().replace("/", ""), {}, {})
    for place, line in entries:
        if (match := re.fullmatch(OPENING, line)) and match[1].upper() not in found.openings:
            found.openings[match[1].upper()] = int(match[2]) if match[2] else None, int(match[3])
        elif (match := NODE.fullmatch(line)) and int(match[1]) not in found.nodes:
            reason, *words = match[3].split()
            items = [tuple(map(int, re.split("[-,>]", word))) for word in words]
            found.nodes[int(match[1])] = Node(match[2].replace("/", ""), reason, items)
        else:
            raise Unreadable(f"line {place}: expected a new opening or node, not {line[:30]!a}")
    return found


def read(path: Path) -> Certificate:
    try:
        if path.stat().st_size > MAX_BYTES or not path.is_file():  # a pipe hides its size
            raise Unreadable(f"not a plain file of at most {MAX_BYTES} bytes")
        data = path.read_bytes()
    except OSError as error:
        raise Unreadable(error.strerror) from None
    return parse(io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors="replace"))


def main(paths: list[str]) -> int:
    try:
        if len(paths) != 1:
            raise Unreadable("give one file: python certificate.py FILE")
        print(f"accepted: {check(read(Path(paths[0])))}")
    except Rejected as error:
        print(f"rejected: {error}")
        return 1
    except (Unreadable, MemoryError) as error:
        print(f"unreadable: {str(error) or 'out of memory'}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
