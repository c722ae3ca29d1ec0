"""Z3 questions the engine.

Z3 proposes a bad line: one that loses or breaks a claim, or in which the engine fails or takes a
full cell. On a board that has not been asked yet, the engine might do any of these. So it is asked
along the line, and each new answer becomes a constraint. This repeats until the engine really plays
a bad line, or Z3 answers `unsat`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ttt._checks.smt.encoding import Encoding
from ttt._checks.smt.solver import Proposal, Solver
from ttt._model.claims import BEATABLE, NEVER_LOSES, Claim
from ttt._model.errors import Disagreement
from ttt._model.results import BadLine
from ttt._model.strategy import Answer, Strategy

Ask = Callable[[str], Answer]  # board -> all that the engine may do there


class Round(NamedTuple):
    proposal: Proposal
    learned: Mapping[str, Answer]  # from the boards that were asked for the first time


class Judgement(NamedTuple):
    bad_line: BadLine | None
    witness: Proposal | None  # a whole game that the same constraints allow
    queries: Mapping[str, str]
    rounds: Sequence[Round] = ()


def no_engine(board: str) -> Answer:
    """To judge a record alone. A board that it lacks gets no move, which is illegal."""
    return Answer(())


def judge(
    record: Strategy, starts: Sequence[str], ask: Ask = no_engine, claim: Claim = NEVER_LOSES
) -> Judgement:
    """Begin from the answers in `record`, which may be empty. Only `ask` can add to it."""
    encoding = Encoding(record.game, record.side, starts, claim)
    inquiry = _Inquiry(encoding, record, ask)
    # Lines that end in a loss come first, since they lead to a real one in far fewer rounds.
    bad_line = (inquiry.seek("lost") if claim == NEVER_LOSES else None) or inquiry.seek("bad")
    if bad_line:
        queries = {"bad-line": encoding.query(inquiry.constraints, "bad", "sat")}
        return Judgement(bad_line, None, queries, inquiry.rounds)
    witness = inquiry.solver.find("whole")
    if witness is None:
        raise Disagreement("The Z3 encoding allows no game at all, so its unsat means nothing.")
    queries = {
        "bad-line": encoding.query(inquiry.constraints, "bad", "unsat"),
        "witness": encoding.query(inquiry.constraints, "whole", "sat"),
    }
    return Judgement(None, witness, queries, inquiry.rounds)


class _Inquiry:
    def __init__(self, encoding: Encoding, record: Strategy, ask: Ask) -> None:
        self._encoding, self._ask = encoding, ask
        self._known: dict[str, Answer] = {}
        self.solver = Solver(encoding)
        self.constraints: list[str] = []
        self.rounds: list[Round] = []
        self._learn(dict(record.entries()))

    def seek(self, goal: str) -> BadLine | None:
        """A bad line that the engine plays, or None once Z3 has no more to propose."""
        while proposal := self.solver.find(goal):
            learned: dict[str, Answer] = {}
            bad_line = self._ask_along(proposal, learned)
            self.rounds.append(Round(proposal, learned))
            self._learn(learned)
            if bad_line:
                return bad_line
            if not learned:
                raise Disagreement(f"Z3 proposed {proposal}, which its constraints rule out.")
        return None

    def _ask_along(self, proposal: Proposal, learned: dict[str, Answer]) -> BadLine | None:
        """Ask as far as the engine keeps to the line, and put the new answers in `learned`."""
        start, moves, claim = proposal.boards[0], proposal.moves, self._encoding.claim
        for ply, board in enumerate(proposal.boards):
            if self._encoding.mover(ply) != self._encoding.side:
                continue
            answer = self._known.get(board)
            if answer is None:
                answer = learned[board] = self._ask(board)
            is_legal = {board[cell] for cell in answer.cells} == {"."}
            if claim != BEATABLE and (answer.fault or not is_legal):
                return BadLine(answer.fault.kind if answer.fault else "illegal", start, moves[:ply])
            if ply == len(moves) or moves[ply] not in answer.cells:
                return None
        if not proposal.breaks_claim:
            return BadLine("loss", start, moves)
        if self._encoding.learns_the_claim and proposal.boards[-1] in learned:
            return None  # Z3 has only guessed that it breaks the claim, and is about to be told
        return BadLine("claim", start, moves, claim=claim.name)

    def _learn(self, answers: Mapping[str, Answer]) -> None:
        constraints = [
            constraint
            for board, answer in answers.items()
            for constraint in self._encoding.constraints_of(board, answer)
        ]
        self.solver.add("\n".join(constraints))
        self.constraints += constraints
        self._known.update(answers)
