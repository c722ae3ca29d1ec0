"""Tries readings on the probes, and counts how each of them fares."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ttt import engine
from ttt._guessing.answers import cells_in, form_and_path, possible_answers
from ttt._guessing.clues import Clues
from ttt._guessing.probes import Probe, open_boards, probes_for
from ttt._guessing.reading import Reading
from ttt._model.errors import GaveUp
from ttt._running.child import Child
from ttt._running.process import Silent

QUICK = 0.15  # seconds; a wrong reading can send an engine into an endless search
_MAX_TIME_OUTS = 6  # for each function, before its other readings wait for the patient pass
_MAX_WEAK = 12  # readings of a function that are legal and no more; enough to offer a choice
_ENOUGH = 4  # probes of each kind, below which a pass could be luck
Reply = dict[str, Any]


class Trial(NamedTuple):
    reading: Reading
    legal: float  # the share of the probes
    hits: Mapping[tuple[str, str], float]  # by side and kind, the share with the obvious move

    def _least(self, kind: str) -> float:
        return min(self.hits.get((side, kind), 0) for side in "XO")

    @property
    def sees_both(self) -> bool:
        return all(
            self.hits.get((s, "win"), 0) + self.hits.get((s, "block"), 0) >= 1.5 for s in "XO"
        )

    @property
    def confirmed(self) -> bool:
        return self.legal >= 0.75 and (
            self.sees_both or 1 in (self._least("win"), self._least("block"))
        )

    @property
    def knows_its_mark(self) -> bool:
        """It wins rather than blocks, which it would not do with the marks the wrong way round."""
        return self.sees_both and self._least("both") >= 0.75

    @property
    def score(self) -> float:
        return round(sum(share for (_, kind), share in self.hits.items() if kind != "both"), 6)

    @property
    def promising(self) -> bool:
        """Judged on the first few probes, where each share is at most a half."""
        return self.score >= 1 or self.confirmed

    @property
    def perfect(self) -> bool:
        return self.score == 4 and self.knows_its_mark


def _headline(trace: str) -> str:
    """Python ends a traceback with the error, and JavaScript begins with it."""
    return next((line for line in reversed(trace.splitlines()) if line[:1].strip()), "")


class Prober:
    def __init__(self, child: Child, clues: Clues, options: Mapping[str, Any], answer: str | None):
        self._child, self._clues, self._options, self._answer = child, clues, dict(options), answer
        self.game, self.probes = clues.game, probes_for(clues.game)
        self.too_slow: list[Reading] = []
        self.errors: dict[str, str] = {}  # by function, how its first guess failed
        self.calls: Counter[str] = Counter()  # by function
        self._weak: Counter[str] = Counter()
        self._outputs: dict[str, list[str]] = {}

    def replies(self, reading: Reading, boards: Sequence[str], limit: float) -> list[Reply]:
        """Stops at the first time-out."""
        name = reading.function
        if name not in self._outputs:
            asked = form_and_path(self._answer or "cell")[1][:1]
            found = self._clues.outputs_for(self._clues.functions[name])
            self._outputs[name] = sorted({*found, *asked} - {"return", "board"})
        # A host's own timer costs more than a quick call, so a long limit is left to the parent.
        own_limit = limit if limit < 2 else 0
        extra = {"options": self._options, "read": self._outputs[name], "limit": own_limit}
        replies: list[Reply] = []
        for number, board in enumerate(boards):
            self.calls[name] += 1
            call = reading.call(board, engine.to_move(board), self.game) | extra
            call |= {"script": f"s{number}", "restore": not number}
            (line,) = self._child.calls([call], limit + 2)
            failure = {"error": str(line), "timed_out": isinstance(line, Silent)}
            replies.append(json.loads(line) if isinstance(line, bytes) else failure)
            if replies[-1].get("timed_out"):
                break
        return replies

    def _moves(self, reading: Reading, board: str, reply: Reply) -> frozenset[int] | None:
        """The cells that a reply names, if they are all legal."""
        if "error" in reply:
            return None
        cells = cells_in(reply, reading.answer, reading, board, engine.to_move(board), self.game)
        free = engine.free_cells(board)
        return (
            frozenset(c for c in free if c in cells) if cells and set(cells) <= set(free) else None
        )

    def _trials(
        self,
        reading: Reading,
        probes: Sequence[Probe],
        replies: Sequence[Reply],
        answers: Sequence[str],
    ) -> list[Trial]:
        working = [reply for reply in replies if "error" not in reply][:3]
        found = dict.fromkeys(answer for reply in working for answer in possible_answers(reply))
        totals, trials = Counter((probe.side, probe.kind) for probe in probes), []
        for answer in answers or ([self._answer] if self._answer else found):
            each = reading._replace(answer=answer)
            moves = [self._moves(each, p.board, r) for p, r in zip(probes, replies, strict=False)]
            hits = Counter(
                (p.side, p.kind)
                for p, m in zip(probes, moves, strict=False)
                if m == frozenset([p.cell])
            )
            shares: dict[tuple[str, str], float] = {
                key: hits[key] / max(totals[key], _ENOUGH) for key in totals
            }
            if any(moves):
                trials.append(Trial(each, sum(map(bool, moves)) / len(probes), shares))
        return trials

    def try_reading(self, reading: Reading, limit: float = QUICK) -> list[Trial]:
        """One trial for each place where the answer may be. Most readings fail within two calls."""
        stuck = sum(each.function == reading.function for each in self.too_slow)
        if limit == QUICK and stuck >= _MAX_TIME_OUTS:
            return []
        trials: list[Trial] = []
        for count, least in ((2, 0.5), (12, 0.6), (len(self.probes), 0.6)):
            probes = self.probes[:count]
            replies = self.replies(
                reading, [p.board for p in probes], limit if count == 2 else max(limit, 2)
            )
            if replies and replies[-1].get("timed_out"):
                self.too_slow.append(reading)
                if limit >= self._child.launch.timeout > QUICK:
                    raise GaveUp(
                        f"{reading.function} gave no answer on {probes[len(replies) - 1].board} "
                        f"within {limit:g} s. If it is only slow, raise --timeout."
                    )
                return []
            if replies and "error" in replies[0]:
                self.errors.setdefault(reading.function, _headline(replies[0]["error"]))
            answers = [trial.reading.answer for trial in trials]
            trials = [
                t for t in self._trials(reading, probes, replies, answers) if t.legal >= least
            ]
            hopeless = count > 2 and not any(trial.promising for trial in trials)
            if not trials or (hopeless and self.is_plainly_weak(reading.function)):
                return []
        self._weak[reading.function] += not any(trial.confirmed for trial in trials)
        return trials

    def is_plainly_weak(self, function: str) -> bool:
        """It has answered legally in many ways, and never well."""
        return self._weak[function] >= _MAX_WEAK

    def manner(self, reading: Reading) -> list[frozenset[int] | None]:
        """Its moves on ordinary boards, emptier and emptier for as long as it answers quickly."""
        empties = [n for n in range(1, self.game.cells + 1) if n < 8 or n > self.game.cells - 3]
        boards = list(dict.fromkeys(b for n in empties for b in open_boards(self.game, n, 10)))
        replies = [r for r in self.replies(reading, boards, QUICK / 3) if not r.get("timed_out")]
        return [self._moves(reading, board, r) for board, r in zip(boards, replies, strict=False)]
