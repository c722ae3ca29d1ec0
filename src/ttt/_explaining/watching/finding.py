"""Picks the watched calls that choose the program's moves, and sees each of them do so again."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from ttt import engine
from ttt._explaining.loadable import bundle, without_its_game
from ttt._explaining.source import Source, name_of, text_of
from ttt._explaining.watching import templates
from ttt._explaining.watching.adapter import AdapterWriter
from ttt._explaining.watching.boards import (
    Naming,
    Placing,
    board_after,
    holds,
    naming_of,
    spelling_of,
)
from ttt._explaining.watching.games import WatchedTurn, named_functions
from ttt._explaining.watching.notes import Call, Value
from ttt._explaining.watching.watched import Watched
from ttt._model.arguments import EngineArguments
from ttt._model.errors import BadInput, GaveUp
from ttt._model.game import Game
from ttt._model.results import EngineLabel
from ttt._model.subject import ONE_SAMPLE, RECORD_SEED
from ttt._subjects.functions.child import Launch
from ttt._subjects.functions.engine import Engine
from ttt._subjects.functions.hosts import PYTHON_HOST, load_request
from ttt._subjects.runtimes.javascript.launching import node_host
from ttt._subjects.surroundings import workspaces_for
from ttt._subjects.workspace.workspaces import Workspaces

Games = Sequence[Sequence[WatchedTurn]]
_MOST_CALLS_A_TURN = 3


def functions_seen(
    games: Games, sources: Sequence[Source], arguments: EngineArguments
) -> Iterator[tuple[Engine, Watched]]:
    """Those that name or place the move, and do the same outside the program. Callers first."""
    turns = [turn for game in games for turn in game]
    functions = named_functions(sources)
    for number in _callers_first(turns):
        source, node = functions[number]
        names = words_reached_from(node, sources)
        calls = [call for turn in turns for call in _call_in(turn, number, names)]
        if len({call.board for call in calls}) < 2:
            continue
        template = templates.PYTHON if source.is_python else templates.JAVASCRIPT
        writer = AdapterWriter(name_of(node), calls, template)
        for answer in _answers(writer, node):
            watched = Watched(source, node, writer, answer)
            function = _engine_for(watched, sources, arguments)
            if all(_plays_as_watched(function, watched, game) for game in games):
                yield function, watched
                break


def _callers_first(turns: Sequence[WatchedTurn]) -> list[int]:
    """One that is called over and over in a turn only helps."""
    depths: dict[int, int] = {}
    helpers = set()
    for turn in turns:
        depth, calls = 0, Counter(note.function for note in turn.notes if note.result is None)
        helpers |= {function for function, count in calls.items() if count > _MOST_CALLS_A_TURN}
        for note in turn.notes:
            if note.result is None:
                depths.setdefault(note.function, depth)
            depth = depth + 1 if note.result is None else max(0, depth - 1)
    return sorted(depths.keys() - helpers, key=lambda function: (depths[function], function))


def words_reached_from(function: Node, sources: Sequence[Source]) -> set[str]:
    """Those in its text, and in that of each function that it names, and so on."""
    words, waiting = set[str](), [function]
    others = [each for _, each in named_functions(sources)]
    while waiting:
        words |= set(re.findall(r"[\w$]+", text_of(waiting.pop())))
        waiting += [f for f in others if name_of(f) in words or re.match("__(?!init)", name_of(f))]
        others = [each for each in others if each not in waiting]
    return words


def _call_in(turn: WatchedTurn, number: int, names: set[str]) -> list[Call]:
    """The first that began with the turn's board in reach, if any did."""
    notes = [note.with_only(names) for note in turn.notes if note.function == number]
    reply = next((cell for cell in turn.turn.answer.cells if turn.board[cell] == "."), None)
    for before in notes:
        if before.result is None and holds(before, turn.board, engine.to_move(turn.board)):
            after = [note for note in notes if note.count == before.count and note.result]
            return [Call(turn.board, reply, before, after[0] if after else None)]
    return []


def _answers(writer: AdapterWriter, node: Node) -> Iterator[Naming | Placing]:
    """Where its move may be found, the likeliest first."""
    if not writer.boards:
        return
    calls = [call for call in writer.calls if call.reply is not None]
    side = engine.to_move(writer.calls[0].board)
    naming = naming_of(calls, writer.boards[0].spelling)
    if naming and naming.paths[0].startswith("result"):
        yield naming
    yield from _boards_returned(calls, side)
    has_placed = (not c.after or holds(c.after, board_after(c), side) for c in calls)
    if any(has_placed) or re.search(r"setTimeout|await", text_of(node)):
        yield writer.boards[0]
    if naming:
        yield naming


def _boards_returned(calls: Sequence[Call], side: str) -> Iterator[Placing]:
    """Each part of the result that always holds the board after the move."""
    found: dict[str, list[Value]] = defaultdict(list)
    for result in (call.after.result for call in calls if call.after and call.after.result):
        for path, value in result.all_within("result"):
            found[path].append(value)
    boards = [board_after(call) for call in calls]
    for path, values in found.items():
        if len(values) == len(calls) and (spelling := spelling_of(values, boards, side)):
            yield Placing(path, spelling)


def _engine_for(watched: Watched, sources: Sequence[Source], arguments: EngineArguments) -> Engine:
    path = sources[0].path.absolute()
    if watched.source.is_python:
        arguments = arguments._replace(edits=((path, without_its_game(sources[0])),))
        host, workspaces = PYTHON_HOST, workspaces_for(path, path.parent, arguments)
    else:
        host, path = node_host(), path.resolve().with_name(".ttt-bundle.js")
        workspaces = Workspaces(path.parent, "node", edits=[(path, bundle(sources))])
    load = load_request(arguments, Game(), kind="file", path=str(path), adapter=watched.adapter)
    label = EngineLabel(f"{watched.source.name}:{watched.writer.name}")
    launch = Launch(sources[0].name, host, arguments.timeout, workspaces, load)
    return Engine(label, Game(), launch, arguments.max_reruns)


def _plays_as_watched(function: Engine, watched: Watched, game: Sequence[WatchedTurn]) -> bool:
    """Where it rolls, any free cell will do."""
    boards = {call.board for call in watched.writer.calls}
    try:
        with function.pool(RECORD_SEED) as pool:
            for board, turn, _ in (each for each in game if each.board in boards):
                answer = pool.play(engine.to_move(board), board, ONE_SAMPLE)
                has_rolled = answer.rolls and turn.answer.rolls and not answer.excuse
                if watched.cell_on(board) not in (None, *answer.cells) and not has_rolled:
                    return False
    except (BadInput, GaveUp):
        return False
    return True
