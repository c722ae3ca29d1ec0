"""The fixed parts of the adapter for a watched call, in each language."""

from typing import NamedTuple


class Template(NamedTuple):
    whole: str
    declaration: str
    listed_cells: str  # `free` or `taken`, counted from some number
    named: str  # reads the move from its name
    placed: str  # reads it from a board


PYTHON = Template(
    whole="""\
from contextlib import suppress
from sys import modules
{kept}

def made(kind, /, **attributes):
    value = kind.__new__(kind)
    vars(value).update(attributes)
    return value


def written(board, player, me, other, empty):
    marks = {{"X": other, "O": other, player: me}}
    return [marks.get(mark, empty[cell]) for cell, mark in enumerate(board)]


def move(board, player):
    free, xs, os = ([cell for cell in range(9) if board[cell] == mark] for mark in ".XO")
    taken = [(xs, os)[ply % 2][ply // 2] for ply in range(len(xs + os))]
    count = len(free)
    {lines}
    with suppress(SystemExit, Stopped):  # it may go on to end the game, or to ask the person
        result = {call}
    {ending}
""",
    declaration="{} = {}",
    listed_cells="[cell + {first} for cell in {cells}]",
    named="""name, names = [str(part) for part in [{paths}]], {names}
    return names.index(name) if name in names else str(name)""",
    placed="""after = [{cells}]
    placed = [cell for cell in free if after[cell] == {me}]
    return placed[0] if len(placed) == 1 else "no one move\"""",
)

JAVASCRIPT = Template(
    whole="""\
__ttt.isSeenToEnd = true; // so a search may touch the page as often as it likes
const standIn = __ttt.standIn("the page");
const made = (kind, attributes) => Object.assign(Object.create(kind.prototype), attributes);
const written = (board, player, me, other, empty) =>
    [...board].map((mark, cell) => (mark === "." ? empty[cell] : mark === player ? me : other));
{kept}

async function move(board, player) {{
    const [free, xs, os] = [...".XO"].map((mark) =>
        [...Array(9).keys()].filter((cell) => board[cell] === mark));
    const taken = xs.flatMap((cell, turn) => [cell, ...os.slice(turn, turn + 1)]);
    const count = free.length;
    {lines}
    const result = {call};
    {ending}
}}
""",
    declaration="let {} = {};",
    listed_cells="{cells}.map((cell) => cell + {first})",
    named="""const name = String([{paths}]);
    const cell = {names}.map(String).indexOf(name);
    return cell === -1 ? name : cell;""",
    placed="""const placed = () => free.filter((cell) => [{cells}][cell] === {me});
    if (placed().length === 0) await finished(result);
    return placed().length === 1 ? placed()[0] : "no one move";""",
)
