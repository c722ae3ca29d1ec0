"""One game by mouse. The learner gets a clean board: each place is free, mine or theirs."""

import copy
import textwrap
from collections.abc import Sequence

from msgspec.structs import replace

from ttt import engine
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_screens import BoardHidden, OutOfSight
from ttt._subjects.pointing.instance import Instance
from ttt._subjects.pointing.layout import Layout
from ttt._subjects.pointing.marks import Marks
from ttt._subjects.programs.screen import Action, Choice, Frame, Rolls, Seen, Session
from ttt._subjects.runtimes.pointer_messages import Command, Observation, Report, RollsTaken, Survey

# In seconds of the program's own time, which costs next to nothing. They are short at first,
# because a program may limit the time that the person has for a move.
MENU_PATIENCE = 4.0
MOVE_PATIENCE = 1.2
_MOST_WAITS_FOR_A_REPLY = 25
_MOST_CLICKS = 3


class PointerSession(Session):
    def __init__(self, instance: Instance, layout: Layout, script: str, faithful: bool) -> None:
        self.instance = instance
        self._layout = layout
        self._faithful = faithful
        self._cells = {key[0]: cell for cell, key in enumerate(layout.keypad)}
        self._reports: list[Report] = []  # since the latest action
        self._marks: Marks | None = None
        self._has_thrown = False
        self._is_for_two = False
        self.survey = Survey()
        self._before_the_game(Command("start", MENU_PATIENCE, script=script))

    @property
    def observations(self) -> list[Observation]:
        return [observation for report in self._reports for observation in report.observations]

    def act(self, action: Action, script: str) -> Seen:
        self._reports = []
        if action in self._cells:
            self._move(self._cells[action], script)
        else:
            words = self._words_meant(action)
            self._before_the_game(Command("control", MENU_PATIENCE, script=script, words=words))
        return self.seen

    def look_at(self, layout: Layout) -> None:
        self._layout, self._reports = layout, []
        self._cells = {key[0]: cell for cell, key in enumerate(layout.keypad)}
        board = self._perform(Command("wait", 0)).observations[-1].board
        self._marks = layout.opening(board) if board else None
        self.seen = self.seen._replace(shown=(self._frame(),))

    def choices(self) -> Sequence[Choice]:
        return [Choice(words) for words in self.survey.controls]

    def fork(self) -> "PointerSession | None":
        instance = self.instance.fork()
        if instance is None:
            return None
        twin = copy.copy(self)
        twin.instance = instance
        twin._marks = copy.deepcopy(self._marks)
        return twin

    def close(self) -> None:
        self.instance.close()

    def _words_meant(self, typed: str) -> str:
        """--menu may give a control's words in other letter case, or only some of them."""
        offered = self.survey.controls
        wanted = typed.strip().casefold()
        same = [words for words in offered if words.casefold() == wanted]
        partly = [words for words in offered if wanted in words.casefold()]
        return typed if typed in offered else next(iter(same + partly), typed)

    def _perform(self, command: Command) -> Report:
        self._reports.append(self.instance.perform(replace(command, areas=self._layout.areas)))
        return self._reports[-1]

    def _before_the_game(self, command: Command) -> None:
        report = self._perform(command)
        self.survey = report.survey or Survey()
        at_rest = report.observations[-1]
        self._marks = self._layout.opening(at_rest.board) if at_rest.board else None
        self._conclude([self._frame()], at_rest.rolls)

    def _move(self, cell: int, script: str) -> None:
        marks = self._marks
        if marks is None or cell not in marks.free:
            self.seen = Seen(shown=(self._frame(),), question=self.seen.question)
            return
        ends_game = is_over({*marks.mine, cell}, marks.theirs)
        if not self._click(marks, cell, script, ends_game):
            self._conclude([self._frame()], self.observations[-1].rolls)
        elif ends_game:
            self._conclude([self._frame()], RollsTaken())
        else:
            self._await_reply(marks)

    def _click(self, marks: Marks, cell: int, script: str, ends_game: bool) -> bool:
        """A program may ignore clicks for a while after its move, so a person clicks again."""
        for attempt in range(_MOST_CLICKS if marks.theirs or self._is_for_two else 1):
            patience = MENU_PATIENCE if attempt else MOVE_PATIENCE
            report = self._perform(
                Command("cell", patience, script=script, cell=cell, ends_game=ends_game)
            )
            if marks.note_my_move(cell, self.observations):
                return True
            has_rolled = report.observations[-1].rolls != RollsTaken()
            if report.has_ended or report.error or has_rolled:
                break
        return False

    def _await_reply(self, marks: Marks) -> None:
        frames = [self._frame()]
        reply = marks.find_reply(self.observations)
        for _ in range(_MOST_WAITS_FOR_A_REPLY):
            if (reply and reply.cells) or self._reports[-1].has_ended:
                break
            report = self._perform(Command("wait", MOVE_PATIENCE))
            reply = marks.find_reply(self.observations)
            if report.is_idle:
                break
        at_rest = self.observations[-1]
        if reply is None or not reply.cells:
            self._conclude(frames, at_rest.rolls, _why_no_reply_was_seen(marks, at_rest))
            return
        marks.note_reply(reply)
        # Rolls after the end of the game, as for confetti, cannot change it.
        last_that_counts = reply.observation if is_over(set(marks.mine), marks.theirs) else at_rest
        self._conclude([*frames, self._frame()], last_that_counts.rolls)

    def _frame(self) -> Frame:
        frame = ["free"] * 9
        if self._marks:
            for cell in self._marks.mine:
                frame[cell] = "mine"
            for cell in self._marks.theirs:
                frame[cell] = "theirs"
        return tuple(frame)

    def _conclude(
        self, frames: list[Frame], rolls: RollsTaken, doubt: Obstacle | None = None
    ) -> None:
        errors = [report.error for report in self._reports if report.error]
        source = OutOfSight(rolls.unseen_source) if rolls.unseen_source else None
        words = list(dict.fromkeys(line for report in self._reports for line in report.dialogs))
        self._has_thrown |= bool(errors)
        withheld = self.instance.withheld()
        if withheld and self._has_thrown:
            doubt = withheld
        elif withheld and self._marks is None:
            words += textwrap.wrap(
                f"({withheld})", 100, break_long_words=False, break_on_hyphens=False
            )
        self.seen = Seen(
            shown=tuple(frames),
            text="\n".join(words),
            picture=self.instance.picture() if self._faithful else b"",
            question=f"{self.survey.state} {self.survey.drawing}",
            selected=self.survey.selected,
            rolls=Rolls(rolls.widths, rolls.script, rolls.capped, source),
            excuse=doubt,
            persons_mark=self._marks.my_letter if self._marks else "",
        )
        if errors:
            self.seen = self.seen._replace(state="crashed", error=errors[0])
        elif self._reports[-1].has_ended:
            self.seen = self.seen._replace(state="ended")


def _why_no_reply_was_seen(marks: Marks, at_rest: Observation) -> Obstacle | None:
    """None if the board is in plain view, so that there was no reply to see."""
    if marks.find_reply([at_rest]) is None:
        return BoardHidden()
    source = at_rest.rolls.unseen_source  # a server or a worker may yet answer
    return OutOfSight(source) if source else None


def is_over(mine: set[int], theirs: set[int]) -> bool:
    """Only tells when to stop watching. The learner applies the rules for itself."""
    marks = dict.fromkeys(mine, "X") | dict.fromkeys(theirs, "O")
    return engine.is_over("".join(marks.get(cell, ".") for cell in range(9)))
