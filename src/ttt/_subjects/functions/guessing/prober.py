"""Tries calls on the probes. Every limit here is one of calls or of processor time."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ttt import engine
from ttt._model.arguments import EngineArguments
from ttt._model.game import Game
from ttt._model.subject import ONE_SAMPLE
from ttt._processes.process import Ended, Silent
from ttt._subjects.functions.adapters import in_javascript, in_python
from ttt._subjects.functions.adapters.plan import Plan
from ttt._subjects.functions.calls import Call, Given
from ttt._subjects.functions.child import Child
from ttt._subjects.functions.guessing.answers import Outcome, cells_in, possible_answers
from ttt._subjects.functions.guessing.clues import Clues
from ttt._subjects.functions.guessing.outline import Outline
from ttt._subjects.functions.guessing.probes import open_boards, probes_for
from ttt._subjects.functions.guessing.trial import Trial
from ttt._subjects.functions.replies import turn_from
from ttt._subjects.runtimes.protocol import Ask, Reply, decode_reply

QUICK, PATIENT = 0.15, 2.0  # seconds; a wrong call can send an engine into an endless search
_GRACE = 0.5  # seconds on top of --timeout, in which the host may stop a call itself
_MAX_WEAK = 12  # calls of a function that are legal and no more; enough to offer a choice
_ENOUGH = 4  # probes of each kind, below which a pass could be luck
Moves = frozenset[int] | None  # None for a crash or an illegal move


class Prober:
    def __init__(
        self, child: Child, outline: Outline, arguments: EngineArguments, given: Given, game: Game
    ) -> None:
        self.child, self.outline, self.given, self.game = child, outline, given, game
        self.options, self.timeout = dict(arguments.options), arguments.timeout
        self.too_slow: list[Call] = []
        self.first_replies: dict[str, Reply] = {}  # by function
        self.calls: Counter[str] = Counter()  # by function
        self.waits: Counter[str] = Counter()  # for a person, by function
        self.exits: Counter[str] = Counter()  # calls that ended the process, by function
        self._weak: Counter[str] = Counter()  # by function
        self._clues: dict[str, Clues] = {}
        self._last_asked: Call | None = None
        self._replies: dict[tuple[Call, str], Reply] = {}  # by call and board
        self._limits: dict[tuple[Call, str], float] = {}  # that each of those was given
        self._tried: dict[Call, list[Trial]] = {}
        self._samples: dict[Call, list[Moves]] = {}

    def clues(self, function: str) -> Clues:
        if function not in self._clues:
            self._clues[function] = Clues(self.outline, function, self.game)
        return self._clues[function]

    def adapter(self, call: Call, is_a_probe: bool = False) -> str:
        write = in_javascript.adapter if self.outline.is_javascript else in_python.adapter
        function, reads = self.outline.functions[call.function], self._variables_to_read(call)
        plan = Plan(call, function, self.game, self.options, reads if is_a_probe else None)
        return write(plan)

    def _variables_to_read(self, call: Call) -> list[str]:
        given = call._replace(answer=self.given.answer or "").place[0]
        return sorted((self.clues(call.function).outputs | {given}) - {"return", "board"})

    def replies(self, call: Call, boards: Sequence[str], limit: float) -> Iterator[Reply]:
        """The last one is the first that timed out."""
        for number, board in enumerate(boards):
            side = engine.to_move(board)
            # Calls share many probes: `--plays both` has those of two others.
            own = call.marks["XO".index(side)] if call.plays == "both" else call.plays
            key = call._replace(plays=own, answer="cell"), board
            reply = self._replies.get(key)
            if reply is None or (reply.timed_out and self._limits[key] < min(limit, self.timeout)):
                probe, restore = self.adapter(key[0], is_a_probe=True), call != self._last_asked
                self._last_asked = call
                (reply,) = self.send(
                    call, Ask(side, [board], [f"s{number}"], limit, probe, restore)
                )
                self._replies[key], self._limits[key] = reply, limit
                self.calls[call.function] += 1
                self.waits[call.function] += reply.waited
                self.first_replies.setdefault(call.function, reply)
            yield reply
            if reply.timed_out:
                return

    def send(self, call: Call, ask: Ask) -> Iterator[Reply]:
        def rest(done: int) -> Ask:
            return replace(ask, boards=ask.boards[done:], scripts=ask.scripts[done:])

        # The host keeps the limit. The wait is only for a call that even the host cannot stop.
        patience = min(10 + 10 * ask.limit, self.timeout + _GRACE)
        for heard in self.child.exchange(len(ask.boards), rest, patience):
            if isinstance(heard, bytes):
                yield decode_reply(heard)
            else:
                self.exits[call.function] += isinstance(heard, Ended)
                yield Reply(error=str(heard) or "no answer", timed_out=isinstance(heard, Silent))

    def outcome(self, call: Call, reply: Reply) -> Outcome:
        """Empty after an error."""
        if reply.error:
            return {}
        value, board, read = reply.value
        variables = zip(self._variables_to_read(call), read, strict=False)
        return {"return": value, "board": board, **dict(variables)}

    def moves(self, call: Call, board: str, reply: Reply) -> Moves:
        outcome = self.outcome(call, reply)
        cells = set(cells_in(outcome, call, board, engine.to_move(board), self.game))
        legal = frozenset(cell for cell in engine.free_cells(board) if cell in cells)
        return legal if outcome and cells and legal == cells else None

    def adapter_agrees(self, call: Call) -> bool:
        """Whether the adapter finds a move where a probe does. It reads the answer itself."""
        boards = [probe.board for probe in probes_for(self.game)[:_ENOUGH]]
        for board, probed in zip(boards, self.replies(call, boards, PATIENT), strict=False):
            if self.moves(call, board, probed):
                self._last_asked = None
                ask = Ask(
                    engine.to_move(board), [board], [ONE_SAMPLE], PATIENT, self.adapter(call), True
                )
                if not turn_from(next(self.send(call, ask)), self.game).answer.fault:
                    return True
        return False

    def trials(self, call: Call, limit: float = QUICK, cost: int = 0) -> list[Trial]:
        """One for each place where its answer may be. Most calls fail within two calls."""
        if call not in self._tried or (limit > QUICK and call in self.too_slow):
            found = self._probe(call, limit)
            self._tried[call] = [trial._replace(cost=cost) for trial in found]
            if found and not any(trial.is_confirmed for trial in found):
                self._weak[call.function] += 1
        return self._tried[call]

    def all_trials(self) -> list[Trial]:
        return [trial for trials in self._tried.values() for trial in trials]

    def is_plainly_weak(self, function: str) -> bool:
        """It has answered legally in many ways, and never well."""
        return self._weak[function] >= _MAX_WEAK

    def _probe(self, call: Call, limit: float) -> list[Trial]:
        boards = [probe.board for probe in probes_for(self.game)]
        if not boards:
            return []  # the game is too small to have an obvious move
        replies: list[Reply] = []
        trials: list[Trial] = []
        for count, least_legal in ((2, 0.5), (12, 0.6), (len(boards), 0.6)):
            replies += self.replies(call, boards[len(replies) : count], limit)
            if replies[-1].timed_out:
                self.too_slow.append(call)
                return []
            calls = [trial.call for trial in trials] or self._with_answers(call, replies)
            scored = (self._scored(each, replies) for each in calls)
            trials = [trial for trial in scored if trial.legal >= least_legal]
            is_hopeless = count > 2 and all(t.score < 1 and not t.is_confirmed for t in trials)
            if not trials or (is_hopeless and self.is_plainly_weak(call.function)):
                return []
            limit = max(limit, PATIENT)
        return trials

    def _with_answers(self, call: Call, replies: Sequence[Reply]) -> list[Call]:
        found = (each for reply in replies for each in possible_answers(self.outcome(call, reply)))
        answers = dict.fromkeys([self.given.answer] if self.given.answer else found)
        return [call._replace(answer=answer) for answer in answers]

    def _scored(self, call: Call, replies: Sequence[Reply]) -> Trial:
        legal, asked, hits = 0, Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for probe, reply in zip(probes_for(self.game), replies, strict=False):
            moves = self.moves(call, probe.board, reply)
            legal += moves is not None
            asked[probe.side, probe.kind] += 1
            hits[probe.side, probe.kind] += moves == frozenset([probe.cell])
        shares = {key: hits[key] / max(asked[key], _ENOUGH) for key in asked}
        return Trial(call, legal / len(replies), shares)

    def sample(self, call: Call) -> list[Moves]:
        """Its moves on ordinary boards, emptier and emptier for as long as it answers quickly."""
        if call not in self._samples:
            cells = self.game.cells
            counts = [empties for empties in range(1, cells + 1) if not 8 <= empties <= cells - 3]
            dealt = (board for empties in counts for board in open_boards(self.game, empties, 10))
            boards = list(dict.fromkeys(dealt))
            self._samples[call] = [
                self.moves(call, board, reply)
                for board, reply in zip(boards, self.replies(call, boards, QUICK / 3), strict=False)
                if not reply.timed_out
            ]
        return self._samples[call]

    def side_by_side(self, first: Call, second: Call) -> list[tuple[Moves, Moves]]:
        return list(zip(self.sample(first), self.sample(second), strict=False))

    def play_alike(self, first: Call, second: Call) -> bool:
        return first == second or all(a == b for a, b in self.side_by_side(first, second))
