"""One game against the running program. It reads each reply, and holds it to the rules.

X is whoever moves first, whatever mark the program draws. A program is blamed only for what is
plain to see: whatever else does not fit the rules is an obstacle.
"""

import copy
from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple, Self

from ttt import engine
from ttt._model.choices import script_after
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_programs import EndedEarly, Misread
from ttt._model.strategy import Fault
from ttt._model.text import one_line
from ttt._subjects.programs.reading import CELLS, Reading
from ttt._subjects.programs.runs import Input, Route, Run, Runs
from ttt._subjects.programs.screen import Frame, Seen

EMPTY_BOARD = "." * 9


class Exchange(NamedTuple):
    """What came of one move by the person. With all else empty, that move ended the game."""

    seen: tuple[Seen, ...]  # after each action of its key
    reply: int | None = None
    fault: Fault | None = None
    obstacle: Obstacle | None = None
    is_inferred: bool = False  # it ended the game without showing its last move
    may_have_lost_unseen: bool = False  # if it also makes the person's last move
    was_made_for_the_person: bool = False  # the program had filled the last cell itself


class NotAnOpening(Exception):
    """The board has more than one mark already."""


class ScreenGame:
    def __init__(self, run: Run, reading: Reading, since: int = 0) -> None:
        """The run is waiting for the person's first move. The game began at input `since`."""
        self.run = run
        self.reading = reading
        self.board = EMPTY_BOARD
        self.moves: tuple[int, ...] = ()
        self.side = "O"
        self.is_broken_off = False  # by a fault or an obstacle
        # A frame with no free cell is a numbered key, or a decoration.
        boards = [f for f in reading.frames(run.seen[since:]) if len(reading.marked(f)) < 9]
        if boards:
            self._read_opening(boards[-1])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.run.close()

    @property
    def is_over(self) -> bool:
        return self.is_broken_off or engine.is_over(self.board)

    def fork(self) -> "ScreenGame | None":
        run = self.run.fork()
        if run is None:
            return None
        twin = copy.copy(self)
        twin.run = run
        return twin

    def play(self, cell: int, script: str = "e") -> Exchange:
        """Makes the person's move."""
        turn = self._take_turn(cell, script)
        if turn.reply is not None:
            self._add(turn.reply)
        self.is_broken_off = bool(turn.fault or turn.obstacle)
        return turn

    def accepts_another_move(self) -> bool:
        """Tries a free cell, to see whether the program takes the game to be going on."""
        return self._look_after_trying(self._marked()) is not None

    def _read_opening(self, frame: Frame) -> None:
        marked = self.reading.marked(frame)
        if len(marked) > 1:
            raise NotAnOpening
        for cell in marked:
            self.side = "X"
            self._add(cell)
            if frame[cell] == self.reading.persons:
                self.reading = self.reading.with_marks_swapped()

    def _add(self, cell: int) -> None:
        self.board = engine.play(self.board, cell)
        self.moves = (*self.moves, cell)

    def _marked(self) -> set[int]:
        return {cell for cell in CELLS if self.board[cell] != "."}

    def _press(self, cell: int, script: str = "e") -> tuple[Seen, ...]:
        """A key may be several actions, which share the script."""
        seen: list[Seen] = []
        for action in self.reading.keys[cell]:
            seen.append(self.run.act(action, script.partition("/")[0]))
            script = script_after(script, len(seen[-1].rolls.widths))
        return tuple(seen)

    def _frames_with(self, cells: set[int], seen: Sequence[Seen]) -> list[Frame]:
        """Those that show marks on all these cells. The rest are keys, or a board wiped clean."""
        marks = {self.reading.persons, self.reading.programs}
        frames = [frame for frame in self.reading.frames(seen) if marks.intersection(frame)]
        return [frame for frame in frames if self.reading.marked(frame) >= cells]

    def _take_turn(self, cell: int, script: str) -> Exchange:
        is_last_cell = self.board.count(".") == 1
        latest = self.run.seen[-len(self.reading.keys[cell]) :]
        if is_last_cell and self._frames_with(set(CELLS), latest):
            self._add(cell)
            return Exchange((), was_made_for_the_person=True)
        would_win = engine.winner(engine.play(self.board, cell)) is not None
        if self.run.latest.state == "ended" and (would_win or not is_last_cell):
            return Exchange((), obstacle=EndedEarly(self.moves))
        had_crashed = self.run.latest.state == "crashed"
        earlier = self._marked()
        seen = self._press(cell, script)
        frames = self._frames_with(earlier | {cell}, seen)
        if had_crashed and not frames and (would_win or is_last_cell):
            return self._misread(seen, "it had crashed")
        if would_win and not frames and not self._has_ended_unseen(earlier, but_for=cell):
            return self._misread(seen, "it did not take the winning move")
        self._add(cell)
        if engine.is_over(self.board):
            return Exchange(seen)
        return self._read_reply(seen, frames, earlier)

    def _read_reply(
        self, seen: tuple[Seen, ...], frames: list[Frame], earlier: set[int]
    ) -> Exchange:
        marked = self._marked()
        replies = [(frame, self.reading.marked(frame) - marked) for frame in frames]
        replies = [(frame, cells) for frame, cells in replies if cells]
        if not replies:
            return self._without_a_reply(seen, frames, earlier)
        frame, cells = replies[-1]
        if len(cells) > 1:
            return self._among_several(seen, replies)
        (reply,) = cells
        if not self._ends_game(reply) and self._overwrites(frame):
            return self._bad_board(seen, "It moved, and also marked a cell that was taken.")
        return Exchange(seen, reply)

    def _ends_game(self, reply: int) -> bool:
        return engine.is_over(engine.play(self.board, reply))

    def _last_moves(self) -> list[int]:
        return [cell for cell in engine.free_cells(self.board) if self._ends_game(cell)]

    def _among_several(
        self, seen: tuple[Seen, ...], replies: list[tuple[Frame, set[int]]]
    ) -> Exchange:
        """More than one cell changed: by a line through a win, by playing on, or by cheating."""
        frame, cells = replies[-1]
        only_two_were_free = self.board.count(".") == 2
        for _, shown_first in replies:
            is_single = len(shown_first) == 1
            if is_single and (only_two_were_free or self._ends_game(min(shown_first))):
                return Exchange(seen, min(shown_first))
        its_own = [cell for cell in sorted(cells) if frame[cell] == self.reading.programs]
        if only_two_were_free and len(its_own) == 1:  # and it made the last move for the person
            return Exchange(seen, its_own[0])
        if len(its_own) == 1 and self._ends_game(its_own[0]):
            return Exchange(seen, its_own[0])
        if len(its_own) == len(cells) and self._has_really_moved_so(frame):
            where = " and ".join(map(str, its_own))
            return self._illegal(seen, f"It moved more than once: to {where}.")
        return self._misread(seen, "several cells changed at once")

    def _has_really_moved_so(self, frame: Frame) -> bool:
        """The marks must still be there after another move. A picture of its threats is not."""
        marked = self.reading.marked(frame)
        free = [cell for cell in CELLS if cell not in marked]
        if not free or self.run.latest.state != "waiting":
            return False
        seen = self._press(free[0])
        frames = self._frames_with(marked, seen)
        if not frames:
            return False
        # It may have told of its first move in words. If so, its next reply is a single move.
        may_have_begun = len(self.moves) == 1 and len(marked) == 3
        return not may_have_begun or len(self.reading.marked(frames[-1])) != len(marked) + 2

    def _overwrites(self, frame: Frame) -> bool:
        """Whether a cell of the person's now shows the program's mark."""
        persons_cells = [cell for cell in self._marked() if self.board[cell] != self.side]
        return any(frame[cell] == self.reading.programs for cell in persons_cells)

    def _bad_board(self, seen: tuple[Seen, ...], what: str) -> Exchange:
        """It is illegal, unless the program may have ended the game fairly and drawn it wrongly."""
        if self._last_moves() and self._look_after_trying(set()) is None:
            return self._misread(seen, "the last board shown does not follow from the game")
        return self._illegal(seen, what)

    def _without_a_reply(
        self, seen: tuple[Seen, ...], frames: list[Frame], earlier: set[int]
    ) -> Exchange:
        for each in seen:
            if each.only_a_status and self._last_moves():
                return self._misread(seen, "it exited with an error status, and may have won")
            if each.state == "crashed":
                return Exchange(seen, fault=Fault("crash", each.error))
        if frames and self._overwrites(frames[-1]):
            return self._bad_board(seen, "It marked a cell that was taken.")
        for each in seen:
            if each.interference:
                return Exchange(seen, obstacle=each.interference)
        last_moves = self._last_moves()
        has_stopped = seen[-1].state == "ended"
        next_look = self._look_after_trying(earlier)
        if next_look is None and last_moves and self.reading.view.may_omit_last_move:
            may_have_lost = self._could_lose_by_filling_the_board()
            return Exchange(
                seen, last_moves[0], is_inferred=True, may_have_lost_unseen=may_have_lost
            )
        if has_stopped:
            return Exchange(seen, obstacle=EndedEarly(self.moves))
        if frames and next_look == "person's":
            return self._illegal(seen, "It marked no free cell, and went on to the person's turn.")
        return self._misread(seen, "it showed no reply")

    def _could_lose_by_filling_the_board(self) -> bool:
        """Whether a game that has stopped may have been lost, and not won, in moves not shown."""
        free = engine.free_cells(self.board)
        others = [cell for cell in free if not self._ends_game(cell)]
        if len(free) != 2 or not others:
            return False
        (last,) = set(free) - {others[0]}
        return engine.winner(engine.play(engine.play(self.board, others[0]), last)) is not None

    def _has_ended_unseen(self, marked: set[int], but_for: int) -> bool:
        may_have = self.reading.view.may_omit_last_move
        return may_have and self._look_after_trying(marked, but_for) is None

    def _look_after_trying(self, marked: set[int], but_for: int | None = None) -> str | None:
        """Presses one more key. None if no board that holds the `marked` cells and more comes."""
        free = [cell for cell in engine.free_cells(self.board) if cell != but_for]
        if not free or self.run.latest.state == "ended":
            return None
        cell = free[0]
        seen = self._press(cell)
        frames = self._frames_with(marked | {cell}, seen)
        if not frames:
            return None
        return "person's" if frames[-1][cell] == self.reading.persons else "another"

    def _illegal(self, seen: tuple[Seen, ...], what: str) -> Exchange:
        return Exchange(seen, fault=Fault("illegal", what))

    def _misread(self, seen: tuple[Seen, ...], what: str) -> Exchange:
        shown = one_line("".join(each.text for each in seen).strip(), 300)
        return Exchange(seen, obstacle=Misread(self.moves, what, shown))


class Opening(NamedTuple):
    """One way to the person's first move: through the menus, with one outcome of each roll."""

    route: Route
    reading: Reading
    moves: tuple[int, ...]  # the program's first move, if it begins

    @property
    def side(self) -> str:
        return "X" if self.moves else "O"

    def with_scripts(self, scripts: Sequence[str]) -> "Opening":
        """One for each input. Any that are missing are empty."""
        inputs = zip(self.route, chain(scripts, repeat("")), strict=False)
        return self._replace(route=tuple(Input(done.action, script) for done, script in inputs))

    def begin(self, runs: Runs) -> ScreenGame:
        """Raises NotAnOpening."""
        run = runs.follow(self.route, self.reading.keypad)
        try:
            return ScreenGame(run, self.reading)
        except NotAnOpening:
            run.close()
            raise
