"""A game by mouse under a referee, who makes clicks that are no moves and reads all the words."""

from collections.abc import Sequence

from msgspec.structs import replace

from ttt._model.obstacles.of_programs import RuleNotSettled
from ttt._subjects.pointing.looks import PLAYERS, UNCLEAR, Looks
from ttt._subjects.pointing.marks import Appearances, Marks
from ttt._subjects.pointing.session import MENU_PATIENCE, MOVE_PATIENCE, PointerSession, is_over
from ttt._subjects.programs.screen import WAIT, WATCH, WATCH_TWO, Action, Frame, Seen
from ttt._subjects.runtimes.pointer_messages import NOWHERE, Command, Report, RollsTaken

_NOT_PLAIN = RuleNotSettled("The board changed after a click, and ttt could not tell how.")


class WatchedSession(PointerSession):
    """It is like any other until it is told to watch."""

    _is_watched = False
    _looks: Looks
    _waits_for_a_reply = 0  # the most that one has needed

    def act(self, action: Action, script: str) -> Seen:
        marks, cell = self._marks, self._cells.get(action)
        if action in (WATCH, WATCH_TWO):
            self._is_watched, self._is_for_two, self._reports = True, action == WATCH_TWO, []
            self._perform(Command("wait", 0))
            self._show(self._frame())
            return self.seen
        if not self._is_watched or marks is None:
            return super().act(action, script)
        boards, self._reports = [each.board for each in self.observations], []
        if is_over(set(marks.mine), marks.theirs):
            self._after_the_end(cell, boards)
        elif not boards[-1]:
            self._perform(Command("wait", 0))
            self._show(self._frame(), is_plain=False)
        else:
            self._looks = Looks(self._frame(), boards[-1], marks.blank)
            if action == WAIT or cell not in marks.free:
                self._without_a_move(cell, boards[-1])
            else:
                self._watch_move(marks, self._cells[action], script, boards[-1])
        return self.seen

    def _perform(self, command: Command) -> Report:
        if not self._is_watched:
            return super()._perform(command)
        # What it does after the last move matters, so it is not stopped there.
        report = super()._perform(replace(command, reads_words=True, ends_game=False))
        words = tuple(line for line in report.dialogs if line.strip() not in ("", "X", "O"))
        self._reports[-1] = replace(report, dialogs=words)
        return report

    def _show(self, frame: Frame, is_plain: bool = True) -> None:
        self._conclude([frame], RollsTaken(), None if is_plain else _NOT_PLAIN)

    def _watch_move(self, marks: Marks, cell: int, script: str, before: Appearances) -> None:
        if not self._is_for_two:
            self._move(cell, script)
            self._waits_for_a_reply = max(self._waits_for_a_reply, len(self._reports) - 1)
        elif self._click(marks, cell, script, ends_game=False):
            is_plain = self._deal_mark(marks, cell)
            self._show(self._frame(), is_plain)
        is_ignored = all(each.board == before for each in self.observations)
        if is_ignored and self._looks.symbol(cell, before) not in PLAYERS:
            marks.mine.pop(cell, None)  # a last cell that was greyed out may have passed for a mark
            marks.theirs.discard(cell)
            self._show(self._frame())
        elif cell in marks.free:
            self._show(self._frame(), is_plain=list(before) == list(marks.blank))

    def _deal_mark(self, marks: Marks, cell: int) -> bool:
        """Gives a new mark to the one of two people whose marks it is like. False on a tie."""
        board = [marks.mine[cell] | blank for blank in marks.blank]
        mine, theirs = (self._looks.likeness(player, cell, board) for player in PLAYERS)
        if not marks.theirs:  # only the first player's mark is known, if any
            mine, theirs = len(set(marks.mine.values())) == 1, 1 / 2
        if theirs > mine:
            del marks.mine[cell]
            marks.theirs.add(cell)
        return mine != theirs

    def _click_and_wait(self, cell: int | None) -> Appearances:
        """As long as for a reply. With no cell it only waits, and for longer."""
        if cell is None:
            self._perform(Command("point", MENU_PATIENCE, script="e", point=NOWHERE))
        else:
            self._perform(Command("cell", MOVE_PATIENCE, script="e", cell=cell))
        for _ in range(self._waits_for_a_reply):
            self._perform(Command("wait", MOVE_PATIENCE))
        return self.observations[-1].board

    def _without_a_move(self, cell: int | None, before: Appearances) -> None:
        frame, after = self._frame(), self._click_and_wait(cell)
        if after != before:  # a flash may yet pass
            after = self._click_and_wait(None)
        now = self._looks.changed(frame, before, after) if after else (UNCLEAR,) * 9
        plain = tuple(old if new == UNCLEAR else new for old, new in zip(frame, now, strict=True))
        has_more_marks = plain.count("free") < frame.count("free")
        self._show(plain, UNCLEAR not in now or has_more_marks)

    def _after_the_end(self, cell: int | None, earlier: Sequence[Appearances]) -> None:
        """Shows the marks that come to free places, for as long as the board is this game's."""
        frame, after = self._frame(), self._click_and_wait(cell)
        looks, before, shown = self._looks, earlier[-1], list(frame)
        boards = [*earlier, *(each.board for each in self.observations)]
        for board in boards if cell is None else [after]:
            if looks.still_shows(frame, board):
                for place in (place for place in range(9) if frame[place] == "free"):
                    if (symbol := looks.symbol(place, board)) in PLAYERS:
                        shown[place] = symbol
        # A mark may be too faint to tell, as under a banner. A new game changes more places.
        changed = [place for place, look in enumerate(after) if before and before[place] != look]
        is_faint = cell in changed and len(changed) <= 2 and looks.symbol(cell, after) != "free"
        self._show(tuple(shown), not is_faint or looks.is_wiped(frame, before))
