"""Reads the program's reply to one move, and holds it to the rules.

A program is blamed only for what is plain to see. Whatever else does not fit is an obstacle.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ttt import engine
from ttt._model.choices import Moves
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_programs import EndedEarly, Misread
from ttt._model.strategy import Fault
from ttt._model.text import one_line
from ttt._subjects.programs.reading import Reading
from ttt._subjects.programs.runs import ProgramRun
from ttt._subjects.programs.screen import Frame, Seen


class Exchange(NamedTuple):
    """What came of one move by the person. With all else empty, that move ended the game."""

    seen: tuple[Seen, ...]  # after each action of its key
    reply: int | None = None
    fault: Fault | None = None
    obstacle: Obstacle | None = None
    is_inferred: bool = False  # it ended the game without showing its last move
    may_have_lost_unseen: bool = False  # if it also makes the person's last move
    was_made_for_the_person: bool = False  # it did not wait for the move on the last cell


def misread(seen: tuple[Seen, ...], moves: Moves, what: str) -> Exchange:
    shown = one_line("".join(each.text for each in seen).strip(), 300)
    return Exchange(seen, obstacle=Misread(moves, what, shown))


class ReplyReader:
    def __init__(
        self, run: ProgramRun, reading: Reading, board: str, moves: Moves, seen: tuple[Seen, ...]
    ) -> None:
        """`board` and `moves` end with the person's move, after which the run has shown `seen`."""
        self._run, self._reading, self._seen = run, reading, seen
        self._board, self._moves = board, moves
        self._free = engine.free_cells(board)
        self._frames = reading.frames_with(set(moves), seen)

    def read(self) -> Exchange:
        replies = [frame for frame in self._frames if self._new_cells(frame)]
        if not replies:
            return self._without_a_reply()
        frame = replies[-1]
        reply, *more = self._new_cells(frame)
        if more:
            return self._among_several(replies)
        if self._ends_game(reply):  # so the board may be decorated
            return Exchange(self._seen, reply)
        if self._overwrites(frame):
            return self._bad_board("It moved, and also marked a cell that was taken.")
        if frame[reply] != self._reading.programs:
            return self._misread("a cell changed, but not to the program's mark")
        return Exchange(self._seen, reply)

    def _new_cells(self, frame: Frame) -> list[int]:
        return sorted(self._reading.marked(frame).difference(self._moves))

    def _ends_game(self, reply: int) -> bool:
        return engine.is_over(engine.play(self._board, reply))

    def _last_moves(self) -> list[int]:
        return [cell for cell in self._free if self._ends_game(cell)]

    def _overwrites(self, frame: Frame) -> bool:
        """Whether a cell of the person's now shows the program's mark."""
        return any(frame[cell] == self._reading.programs for cell in self._moves[::-2])

    def _among_several(self, replies: Sequence[Frame]) -> Exchange:
        """More than one cell changed: by a line through a win, by playing on, or by cheating."""
        frame, cells = replies[-1], self._new_cells(replies[-1])
        its_own = [cell for cell in cells if frame[cell] == self._reading.programs]
        shown_alone = [new[0] for new in map(self._new_cells, replies) if len(new) == 1]
        moved_for_the_person = len(self._free) == 2 and its_own != cells
        for reply in shown_alone + (its_own if len(its_own) == 1 else []):
            if moved_for_the_person or self._ends_game(reply):
                return Exchange(self._seen, reply)
        if its_own == cells and self._has_really_moved_so(frame):
            return self._illegal(f"It moved more than once: to {' and '.join(map(str, cells))}.")
        return self._misread("several cells changed at once")

    def _has_really_moved_so(self, frame: Frame) -> bool:
        """Tells marks from a picture of its threats, and from a win that is drawn wrongly."""
        marked = self._reading.marked(frame)
        free = [cell for cell in self._free if cell not in marked]
        if not free:
            return len(self._free) == 2 and not self._last_moves()
        if self._run.latest.state != "waiting":
            return False
        frames = self._reading.frames_with(marked, self._reading.press(self._run, free[0]))
        if not frames:
            return False
        # It may have told of its first move in words. If so, its next reply is a single move.
        may_have_begun = len(self._moves) == 1 and len(marked) == 3
        return not may_have_begun or len(self._reading.marked(frames[-1])) != len(marked) + 2

    def _bad_board(self, what: str) -> Exchange:
        """It is illegal, unless the program may have ended the game fairly and drawn it wrongly."""
        if self._last_moves() and self._reading.probe(self._run, self._free[:1], set()) is None:
            return self._misread("the last board shown does not follow from the game")
        return self._illegal(what)

    def _without_a_reply(self) -> Exchange:
        seen, last_moves = self._seen, self._last_moves()
        for each in seen:
            if each.only_a_status and last_moves:
                return self._misread("it exited with an error status, and may have won")
            if each.state == "crashed":
                return Exchange(seen, fault=Fault("crash", each.error))
        if self._frames and self._overwrites(self._frames[-1]):
            return self._bad_board("It marked a cell that was taken.")
        for each in seen:
            if each.excuse:
                return Exchange(seen, obstacle=each.excuse)
        earlier = set(self._moves[:-1])
        next_mark = self._reading.probe(self._run, self._free[:1], earlier)
        may_have_won = next_mark is None and last_moves and self._reading.view.may_omit_last_move
        # A reply that it did not show may have taken the first cell that was tried.
        if may_have_won and self._reading.probe(self._run, self._free[1:2], earlier) is None:
            may_have_lost = self._could_lose_by_filling_the_board()
            return Exchange(
                seen, last_moves[0], is_inferred=True, may_have_lost_unseen=may_have_lost
            )
        if seen[-1].state == "ended":
            return Exchange(seen, obstacle=EndedEarly(self._moves))
        if self._frames and next_mark == self._reading.persons:
            return self._illegal("It marked no free cell, and went on to the person's turn.")
        return self._misread("it showed no reply")

    def _could_lose_by_filling_the_board(self) -> bool:
        """Whether a game that has stopped may have been lost, and not won, in moves not shown."""
        if len(self._free) != 2:
            return False
        return any(
            engine.winner(engine.play(engine.play(self._board, reply), last))
            for reply, last in (self._free, self._free[::-1])
            if not self._ends_game(reply)
        )

    def _illegal(self, what: str) -> Exchange:
        return Exchange(self._seen, fault=Fault("illegal", what))

    def _misread(self, what: str) -> Exchange:
        return misread(self._seen, self._moves, what)
