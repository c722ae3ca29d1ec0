"""Plays a known game, and watches whether the program keeps the rules. It reads no language.

As with replies, a program is blamed only for what is plain to see.
"""

import re
from collections.abc import Callable, Container, Sequence
from contextlib import suppress

from ttt import engine
from ttt._model.claims import ENDS_ON_TIME, REFUSES_TAKEN
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_programs import EndedEarly, RuleNotSettled
from ttt._model.referee import Breach, KnownGame, Referee, Trial
from ttt._model.results import Step
from ttt._subjects.programs.reading import CELLS
from ttt._subjects.programs.screen import WAIT, WATCH, WATCH_TWO, Flooded, Screen, Seen
from ttt._subjects.programs.screen_game import NotAnOpening, ScreenGame
from ttt._subjects.programs.typed_answers import last_line

# Given a game's rolls and whether it must be real, it gives the game and the rolls that are left.
Begin = Callable[[Sequence[str], bool], tuple[ScreenGame, list[str]]]
_SHORTEST_TELLING_PROMPT = 6  # one such as "> " may belong to any menu
_NOT_FOLLOWED = RuleNotSettled("A game went another way when it was played again.")
_BY_THE_CLOCK = RuleNotSettled("Its game changes while the person waits, so no click is to blame.")
_MAY_BE_MODAL = RuleNotSettled("After a taken cell it shows a message, and ttt got no further.")


class ScreenReferee(Referee):
    def __init__(
        self, screen: Screen, begin: Begin, obstacles: Callable[[], Sequence[Obstacle]]
    ) -> None:
        self.most_jobs, self.shows_only_words = screen.most_jobs, screen.is_typed
        self._screen, self._begin, self._obstacles = screen, begin, obstacles
        self._pauses = False  # it waits for Enter after a taken cell

    def obstacles(self) -> Sequence[Obstacle]:
        return self._obstacles()

    def trial(self, game: KnownGame, try_taken_on: Container[str], real: bool = False) -> Trial:
        trial = self._play(game, try_taken_on, real, self._pauses)
        if not trial.breach or trial.breach.rule != REFUSES_TAKEN:
            return trial
        plain = self._play(game, (), real, pauses=False)
        if plain.obstacle or len(plain.moves) <= len(trial.moves):  # no taken cell is to blame
            return plain
        if self._screen.wait:  # it may limit the time for a move
            idle = self._play(game, try_taken_on, real, pauses=True)
            if len(idle.moves) <= len(trial.moves):
                return trial._replace(breach=None, obstacle=_BY_THE_CLOCK)
        if self._screen.pause is not None:
            other = self._play(game, try_taken_on, real, not self._pauses)
            if not other.obstacle and (not other.breach or other.breach.rule != REFUSES_TAKEN):
                self._pauses = not self._pauses
                return other
        return trial

    def _play(self, known: KnownGame, boards: Container[str], real: bool, pauses: bool) -> Trial:
        try:
            game, rolls = self._begin(known.rolls, real)
        except NotAnOpening:
            return Trial((), (), obstacle=_NOT_FOLLOWED)
        with game:
            return _Trial(self._screen, game, rolls, pauses).play(known, boards)


class _Trial:
    def __init__(self, screen: Screen, game: ScreenGame, rolls: list[str], pauses: bool) -> None:
        """If it `pauses`, Enter follows each taken cell, or a wait takes the place of its click."""
        self._screen, self._rolls, self._pauses = screen, rolls, pauses
        self._game, self._run, self._reading = game, game.run, game.reading
        self._prompts: set[str] = set()  # with which it asks for a move
        self._last_move = 0  # where it begins, among the run's inputs
        self._first_try = 0  # and where the latest tries of taken cells do
        self._tried = 0

    def play(self, known: KnownGame, try_taken_on: Container[str]) -> Trial:
        game = self._game
        while not engine.is_over(game.board):
            if game.moves != known.moves[: len(game.moves)] or game.moves == known.moves:
                return self._so_far(obstacle=_NOT_FOLLOWED)
            if self._run.latest.state == "waiting" and len(game.moves) < 8:
                self._prompts.add(_prompt_in(self._run.latest))
            has_tried = bool(game.moves) and game.board in try_taken_on and self._has_a_turn()
            if has_tried or len(game.moves) > 1:  # so a slow first reply may still be recalled
                self._watch()
            if has_tried and (stop := self._try_taken_cells()):
                return stop
            if stop := self._move(known.moves[len(game.moves)], has_tried):
                return stop
        return self._after_the_end()

    def _so_far(self, breach: Breach | None = None, obstacle: Obstacle | None = None) -> Trial:
        steps: list[Step] = []
        for step in self._run.transcript:
            if step.action == WAIT:
                before = steps.pop()
                lines = dict.fromkeys([*before.text.splitlines(), *step.text.splitlines()])
                steps.append(Step(before.action, "\n".join(lines), step.picture))
            elif step.action not in (WATCH, WATCH_TWO):
                steps.append(step)
        return Trial(self._game.moves, tuple(steps), breach, obstacle, self._tried)

    def _watch(self) -> None:
        is_watched = any(done.action in (WATCH, WATCH_TWO) for done in self._run.route)
        if self._screen.wait and not is_watched:
            self._run.act(WATCH, "e")

    def _has_a_turn(self) -> bool:
        """It may have stopped, or have filled the last cell for the person."""
        goes_on = ("waiting",) if self._run.is_typed else ("waiting", "crashed")
        return self._run.latest.state in goes_on and not self._shows_a_full_board()

    def _move(self, cell: int, has_tried: bool) -> Trial | None:
        """None if the game goes on as it should."""
        moves, before = self._game.moves, len(self._run.seen)
        exchange = self._game.play(cell, "/".join([*self._rolls, ""]))
        del self._rolls[: len(exchange.seen)]
        self._last_move = before if exchange.seen else self._last_move
        is_taken = self._reading.frames_with({*moves, cell}, exchange.seen)
        is_ignored = not self._run.is_typed and bool(exchange.seen) and not is_taken
        if is_ignored and exchange.seen[-1].excuse:
            return self._so_far(obstacle=exchange.seen[-1].excuse)
        if is_ignored and has_tried and self._has_new_words(self._first_try, before):
            return self._so_far(obstacle=_MAY_BE_MODAL)
        # The move that ends a game need not be shown, but then it must stop asking for one.
        is_unseen = is_ignored or (not is_taken and self._asks_in_this_game())
        if has_tried and (exchange.fault or exchange.obstacle or is_unseen):
            what = f"After a taken cell was tried, the game did not go on with {cell} as it should."
            return self._so_far(Breach(REFUSES_TAKEN, what))._replace(moves=moves)
        is_called_early = not exchange.seen and not self._shows_a_full_board()
        if isinstance(exchange.obstacle, EndedEarly) or is_called_early or is_ignored:
            what = "It stops, though nobody has won and the board is not full."
            stop = self._so_far(Breach(ENDS_ON_TIME, what))
            return stop if is_taken else stop._replace(moves=moves)
        if exchange.fault or exchange.obstacle:
            return self._so_far(obstacle=exchange.obstacle or _NOT_FOLLOWED)
        return None

    def _shows_a_full_board(self) -> bool:
        return bool(self._reading.frames_with(set(CELLS), self._run.seen[self._last_move :]))

    def _asks_in_this_game(self) -> bool:
        """Whether it asks for a move, and not below the board of a new game."""
        if not self._asks_for_a_move():
            return False
        frames = self._reading.frames(self._run.seen[self._last_move :])
        return not frames or len(self._reading.marked(frames[-1])) >= 3

    def _asks_for_a_move(self) -> bool:
        latest = self._run.latest
        return (
            self._run.is_typed and latest.state == "waiting" and _prompt_in(latest) in self._prompts
        )

    def _has_new_words(self, since: int, until: int | None = None) -> bool:
        earlier, later = (
            {_without_numbers(line) for seen in part for line in self._reading.view.beside(seen)}
            for part in (self._run.seen[:since], self._run.seen[since:until])
        )
        return bool(later - earlier)

    def _new_crash(self, since: int) -> Seen | None:
        """A page or a window outlives its errors, and may have the same one at every click."""
        known = {seen.error for seen in self._run.seen[:since] if seen.error}
        crashes = (seen for seen in self._run.seen[since:] if seen.state == "crashed")
        return next((seen for seen in crashes if seen.error not in known), None)

    def _try_taken_cells(self) -> Trial | None:
        self._first_try = len(self._run.seen)
        for cell in reversed(self._game.moves):
            self._tried += 1
            try:
                what = self._what_it_changes(cell)
            except Flooded:
                what = "makes it print without end"
            if not self._run.is_typed and self._run.latest.excuse:
                return self._so_far(obstacle=self._run.latest.excuse)
            if what:
                what = f"A move on {cell}, which is taken, {what}."
                return self._so_far(Breach(REFUSES_TAKEN, what))
        return None

    def _what_it_changes(self, cell: int) -> str:
        pause, game = self._screen.pause, self._game
        key = [action for action in self._reading.keys[cell] if action != pause]
        if self._pauses:
            key = [WAIT] if pause is None else [*key, pause]
        seen = [self._run.act(action, "e") for action in key]
        if self._new_crash(self._first_try):
            return "crashes it"
        if seen[-1].state == "ended":
            return "ends the game"
        if not self._run.is_typed and not self._reading.frames_with(set(game.moves), seen):
            return "wipes a mark"
        for frame in self._reading.frames_with(set(game.moves), seen)[-1:]:
            if game.is_overwritten(frame):
                return "changes its mark"
            if self._reading.marked(frame) != set(game.moves):
                return "costs the turn"
        return ""

    def _after_the_end(self) -> Trial:
        run, beside = self._run, self._reading.view.beside
        if self._screen.wait is not None:
            run.act(self._screen.wait, "e")
        earlier = tuple(line for seen in run.seen[: self._last_move] for line in beside(seen))
        last = tuple(line for seen in run.seen[self._last_move :] for line in beside(seen))
        if not run.is_typed:  # a line that stays on show is there each time that ttt looks
            last = tuple(dict.fromkeys(last))
        has_new_words = self._has_new_words(self._last_move)
        trial, what = self._so_far(), ""
        after_enter: tuple[str, ...] = ()
        with suppress(Flooded):
            what = self._how_it_overruns(has_new_words)
            if not what and run.is_typed and run.latest.state == "waiting":
                after_enter = () if self._asks_for_a_move() else tuple(beside(run.act("", "e")))
            what = what or self._how_it_plays_on(has_new_words)
        if what:
            return self._so_far(Breach(ENDS_ON_TIME, what))
        return trial._replace(
            obstacle=None if run.is_typed else run.latest.excuse,
            marks=self._reading.persons,
            earlier_words=earlier,
            last_words=last,
            after_enter=after_enter,
        )

    def _how_it_overruns(self, has_new_words: bool) -> str:
        crash, moves = self._new_crash(self._last_move), set(self._game.moves)
        marks = (self._reading.persons, self._reading.programs)
        for frame in self._reading.frames_with(moves, self._run.seen[self._last_move :]):
            if sum(frame[cell] in marks for cell in CELLS if cell not in moves) == 1:
                return "The game is over, but it makes another move."
        if crash and not crash.only_a_status and not crash.excuse and not has_new_words:
            return f"The game is over, but it goes on and crashes: {last_line(crash.error)}"
        return ""

    def _how_it_plays_on(self, has_new_words: bool) -> str:
        if "." in self._game.board:
            takes_one = self._game.goes_on_with(engine.free_cells(self._game.board))
            return "The game is over, but it takes another move." if takes_one else ""
        is_telling = len(_prompt_in(self._run.latest)) >= _SHORTEST_TELLING_PROMPT
        for cell in (0, 1, 4):  # at a menu with the same prompt, one of these would be an answer
            if not self._asks_in_this_game():
                return ""
            self._reading.press(self._run, cell)
        goes_on = self._asks_in_this_game() and (is_telling or not has_new_words)
        return "The board is full, but it goes on asking for a move." if goes_on else ""


def _without_numbers(line: str) -> str:
    return re.sub(r"\d[\d., ]*", "#", line)


def _prompt_in(seen: Seen) -> str:
    return _without_numbers(last_line(seen.text))
