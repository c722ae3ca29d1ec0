"""Plays a few games of a program whose functions note their calls."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from tree_sitter import Node

from ttt import engine
from ttt._explaining.loadable import expose_all_names
from ttt._explaining.source import Source, name_of
from ttt._explaining.watching.notes import Note
from ttt._model.arguments import EngineArguments
from ttt._model.game import Game
from ttt._model.results import Counterexample
from ttt._model.settings import Settings
from ttt._model.subject import RECORD_SEED, LiveGame, Turn
from ttt._processes.temporary import temporary_folder
from ttt._processes.watch import Watch
from ttt._subjects.opening import open_subject
from ttt._subjects.runtimes import RUNTIMES
from ttt._subjects.runtimes.javascript.rewriting import start_up, syntax, variables
from ttt._subjects.runtimes.javascript.rewriting.edits import Edits
from ttt._verifying.replaying import replay

_NOTED = "__import__('importlib').import_module('ttt._subjects.runtimes.python.call_notes').noted"
# The person takes the first free cell of each order, but must not lose the first game.
_ORDERS = ((5, 6, 1, 8, 0, 3, 2, 7, 4), (7, 3, 2, 5, 1, 0, 4, 8, 6))


class WatchedTurn(NamedTuple):
    board: str
    turn: Turn
    notes: list[Note]


def watch_games(
    arguments: EngineArguments,
    sources: Sequence[Source],
    side: str,
    failure: Counterexample | None,
    watch: Watch,
) -> list[list[WatchedTurn]]:
    """The failure's game comes first. `side` may be "both", for whichever it offers."""
    with temporary_folder() as folder:
        notes = Path(folder, "notes")
        edits = tuple(_with_notes(sources, notes))
        arguments = arguments._replace(edits=edits, call_notes=notes, program=True)
        with open_subject(arguments, None, Settings(), watch) as (subject, _):
            player = next((each for each in subject.players if side in (each.side, "both")), None)
            if player is None:
                return []
            games = []
            for order in [None, *_ORDERS]:
                watch.begin("watching it play")
                notes.write_text("")  # not sooner, so that finding how to play is not slowed
                with _WatchedGame(player.start(RECORD_SEED, real=True), notes) as game:
                    if order:
                        _play_out(game, order, holds=order == _ORDERS[0])
                    elif failure:
                        replay(game, Game(), failure.start, failure.moves, failure.draws)
                games.append(game.turns)
            return games


class _WatchedGame(LiveGame):
    def __init__(self, live: LiveGame, notes: Path) -> None:
        self.side, self._live, self._notes = live.side, live, notes
        self.turns: list[WatchedTurn] = []

    def play(self, board: str, script: str) -> Turn:
        turn = self._live.play(board, script)
        lines = self._notes.read_bytes()
        self._notes.write_text("")
        if not engine.is_over(board) and not turn.obstacle:
            notes = msgspec.json.Decoder(Note).decode_lines(lines)
            self.turns.append(WatchedTurn(board, turn, notes))
        return turn

    def close(self) -> None:
        self._live.close()


def _play_out(game: LiveGame, order: Sequence[int], holds: bool) -> None:
    board = "." * 9
    while not engine.is_over(board):
        cells = [cell for cell in order if board[cell] == "."]
        if engine.to_move(board) == game.side:
            cells = [cell for cell in game.play(board, "s1").answer.cells if cell in cells]
        elif holds:
            cells.sort(key=lambda cell: engine.score(engine.play(board, cell)))
        if not cells:
            return
        board = engine.play(board, cells[0])


def named_functions(sources: Sequence[Source]) -> list[tuple[Source, Node]]:
    """Those that are watched. A note has a place in this list."""
    return [
        (source, function)
        for source in sources
        for function in source.functions
        if name_of(function) not in ("", "constructor") and function.type != "lambda"
    ]


def _with_notes(sources: Sequence[Source], notes: Path) -> Iterator[tuple[Path, str]]:
    is_a_page = sources[0].is_a_page
    starter = (RUNTIMES / "javascript" / "call_notes.js").read_text("utf-8")
    starter += (
        f"__ttt.startNotes({json.dumps(f'/{notes.parent.name}' if is_a_page else str(notes))});"
    )
    for source in sources:
        edits = Edits(source.text)
        for number, (home, function) in enumerate(named_functions(sources)):
            if home is source and source.is_python:
                decorator = f"@{_NOTED}({number}, {str(notes)!r})"
                edits.wrap(function, decorator + source.newline + source.indent_of(function))
            elif home is source:
                _note_calls_of(function, number, edits)
        for first in [] if source.is_python else start_up.statements_of(source.root)[:1]:
            expose_all_names(source.root, edits)
            edits.put_first(first, starter)
        yield source.path, edits.applied()


def _note_calls_of(function: Node, number: int, edits: Edits) -> None:
    body, keywords = syntax.field(function, "body"), {child.type for child in function.children}
    if keywords & {"*", "get", "set"}:
        return
    given = "this, [...arguments]"
    if function.type == "arrow_function":
        names = (
            name for each in variables.parameters_of(function) for name in variables.bound_by(each)
        )
        given = f"undefined, [{', '.join(names)}]"
    waits = "async " if "async" in keywords else ""
    call = f"__ttt.noted({number}, {json.dumps(name_of(function))}, {given}, {waits}() => "
    edits.wrap(body, f"{{ return {call}", "); }")
