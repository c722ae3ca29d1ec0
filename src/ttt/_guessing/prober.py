"""Tries readings on the probes. Every limit here is one of calls or of processor time."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ttt import engine
from ttt._guessing.answers import cells_in, globals_read_by, possible_answers
from ttt._guessing.clues import Clues
from ttt._guessing.outline import Outline
from ttt._guessing.probes import open_boards, probes_for
from ttt._guessing.reading import Given, Reading
from ttt._guessing.trial import Trial
from ttt._model.arguments import EngineArguments
from ttt._model.game import Game
from ttt._running.child import Child
from ttt._running.process import Ended, Silent
from ttt._running.protocol import Call, Reply, decode_reply, encode

QUICK, PATIENT = 0.15, 2.0  # seconds; a wrong reading can send an engine into an endless search
_MAX_WEAK = 12  # readings of a function that are legal and no more; enough to offer a choice
_ENOUGH = 4  # probes of each kind, below which a pass could be luck
Moves = frozenset[int] | None  # None for a crash or an illegal move


class Prober:
    def __init__(
        self, child: Child, outline: Outline, arguments: EngineArguments, given: Given, game: Game
    ) -> None:
        self.child, self.outline, self.given, self.game = child, outline, given, game
        self.options, self.timeout = dict(arguments.options), arguments.timeout
        self.too_slow: list[Reading] = []
        self.first_replies: dict[str, Reply] = {}  # by function
        self.calls: Counter[str] = Counter()  # by function
        self.waits: Counter[str] = Counter()  # for a person, by function
        self.exits: Counter[str] = Counter()  # calls that ended the process, by function
        self._weak: Counter[str] = Counter()  # by function
        self._clues: dict[str, Clues] = {}
        self._last_asked: Reading | None = None
        self._replies: dict[bytes, Reply] = {}  # by call
        self._tried: dict[Reading, list[Trial]] = {}
        self._samples: dict[Reading, list[Moves]] = {}

    def clues(self, function: str) -> Clues:
        if function not in self._clues:
            self._clues[function] = Clues(self.outline, function, self.game)
        return self._clues[function]

    def replies(self, reading: Reading, boards: Sequence[str], limit: float) -> Iterator[Reply]:
        """The last one is the first that timed out."""
        outputs = self.clues(reading.function).outputs | globals_read_by(self.given.answer or "")
        common = {"options": self.options, "read": sorted(outputs), "limit": limit}
        for number, board in enumerate(boards):
            call = reading.call(board, engine.to_move(board), self.game, f"s{number}", **common)
            key = encode(call)  # readings share many calls: `--plays both` has those of two others
            if key not in self._replies:
                self._replies[key] = self._ask(call, reading)
            yield self._replies[key]
            if self._replies[key].timed_out:
                return

    def probe_replies(self, reading: Reading) -> Iterator[Reply]:
        return self.replies(reading, [probe.board for probe in probes_for(self.game)], PATIENT)

    def _ask(self, call: Call, reading: Reading) -> Reply:
        call = replace(call, restore=reading != self._last_asked)
        self._last_asked = reading
        (reply,) = self.send([call])
        self.calls[call.function] += 1
        self.waits[call.function] += reply.waited
        self.first_replies.setdefault(call.function, reply)
        return reply

    def send(self, calls: Sequence[Call]) -> Iterator[Reply]:
        # The host keeps the limit. The wait is only for a call that even the host cannot stop.
        for heard in self.child.calls(calls, min(10 + 10 * calls[0].limit, self.timeout + 5)):
            if isinstance(heard, bytes):
                yield decode_reply(heard)
            else:
                self.exits[calls[0].function] += isinstance(heard, Ended)
                yield Reply(error=str(heard) or "no answer", timed_out=isinstance(heard, Silent))

    def moves(self, reading: Reading, board: str, reply: Reply) -> Moves:
        if reply.error:
            return None
        cells = set(cells_in(reply, reading, board, engine.to_move(board), self.game))
        legal = frozenset(cell for cell in engine.free_cells(board) if cell in cells)
        return legal if cells and legal == cells else None

    def trials(self, reading: Reading, limit: float = QUICK, cost: int = 0) -> list[Trial]:
        """One for each place where its answer may be. Most readings fail within two calls."""
        if reading not in self._tried or (limit > QUICK and reading in self.too_slow):
            found = self._probe(reading, limit)
            self._tried[reading] = [trial._replace(cost=cost) for trial in found]
            if found and not any(trial.is_confirmed for trial in found):
                self._weak[reading.function] += 1
        return self._tried[reading]

    def all_trials(self) -> list[Trial]:
        return [trial for trials in self._tried.values() for trial in trials]

    def is_plainly_weak(self, function: str) -> bool:
        """It has answered legally in many ways, and never well."""
        return self._weak[function] >= _MAX_WEAK

    def _probe(self, reading: Reading, limit: float) -> list[Trial]:
        boards = [probe.board for probe in probes_for(self.game)]
        if not boards:
            return []  # the game is too small to have an obvious move
        replies: list[Reply] = []
        trials: list[Trial] = []
        for count, least_legal in ((2, 0.5), (12, 0.6), (len(boards), 0.6)):
            replies += self.replies(reading, boards[len(replies) : count], limit)
            if replies[-1].timed_out:
                self.too_slow.append(reading)
                return []
            readings = [trial.reading for trial in trials] or self._with_answers(reading, replies)
            scored = (self._scored(each, replies) for each in readings)
            trials = [trial for trial in scored if trial.legal >= least_legal]
            is_hopeless = count > 2 and all(t.score < 1 and not t.is_confirmed for t in trials)
            if not trials or (is_hopeless and self.is_plainly_weak(reading.function)):
                return []
            limit = max(limit, PATIENT)
        return trials

    def _with_answers(self, reading: Reading, replies: Sequence[Reply]) -> list[Reading]:
        found = (each for reply in replies if not reply.error for each in possible_answers(reply))
        answers = dict.fromkeys([self.given.answer] if self.given.answer else found)
        return [reading._replace(answer=answer) for answer in answers]

    def _scored(self, reading: Reading, replies: Sequence[Reply]) -> Trial:
        legal, asked, hits = 0, Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for probe, reply in zip(probes_for(self.game), replies, strict=False):
            moves = self.moves(reading, probe.board, reply)
            legal += moves is not None
            asked[probe.side, probe.kind] += 1
            hits[probe.side, probe.kind] += moves == frozenset([probe.cell])
        shares = {key: hits[key] / max(asked[key], _ENOUGH) for key in asked}
        return Trial(reading, legal / len(replies), shares)

    def sample(self, reading: Reading) -> list[Moves]:
        """Its moves on ordinary boards, emptier and emptier for as long as it answers quickly."""
        if reading not in self._samples:
            cells = self.game.cells
            counts = [empties for empties in range(1, cells + 1) if not 8 <= empties <= cells - 3]
            dealt = (board for empties in counts for board in open_boards(self.game, empties, 10))
            boards = list(dict.fromkeys(dealt))
            self._samples[reading] = [
                self.moves(reading, board, reply)
                for board, reply in zip(
                    boards, self.replies(reading, boards, QUICK / 3), strict=False
                )
                if not reply.timed_out
            ]
        return self._samples[reading]

    def side_by_side(self, first: Reading, second: Reading) -> list[tuple[Moves, Moves]]:
        return list(zip(self.sample(first), self.sample(second), strict=False))

    def play_alike(self, first: Reading, second: Reading) -> bool:
        return first == second or all(a == b for a, b in self.side_by_side(first, second))
