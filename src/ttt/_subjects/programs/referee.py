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
from ttt._subjects.programs.reading import CELLS
from ttt._subjects.programs.screen import Flooded, Screen, Seen
from ttt._subjects.programs.screen_game import NotAnOpening, ScreenGame
from ttt._subjects.programs.typed_answers import last_line

# Given a game's rolls and whether it must be real, it gives the game and the rolls that are left.
Begin = Callable[[Sequence[str], bool], tuple[ScreenGame, list[str]]]
_SHORTEST_TELLING_PROMPT = 6  # one such as "> " may belong to any menu
_NOT_FOLLOWED = RuleNotSettled("A game went another way when it was played again.")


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
        self._screen, self._rolls, self._pauses = screen, rolls, pauses
        self._game, self._run, self._reading = game, game.run, game.reading
        self._prompts: set[str] = set()  # with which it asks for a move
        self._last_move = 0  # where it begins, among the run's inputs
        self._tried = 0

    def play(self, known: KnownGame, try_taken_on: Container[str]) -> Trial:
        game = self._game
        while not engine.is_over(game.board):
            if game.moves != known.moves[: len(game.moves)] or game.moves == known.moves:
                return self._so_far(obstacle=_NOT_FOLLOWED)
            if self._run.latest.state == "waiting" and len(game.moves) < 8:
                self._prompts.add(_prompt_in(self._run.latest))
            has_tried = bool(game.moves) and game.board in try_taken_on and self._has_a_turn()
            if has_tried and (breach := self._try_taken_cells()):
                return self._so_far(breach)
            if stop := self._move(known.moves[len(game.moves)], has_tried):
                return stop
        return self._after_the_end()

    def _so_far(self, breach: Breach | None = None, obstacle: Obstacle | None = None) -> Trial:
        return Trial(self._game.moves, self._run.transcript, breach, obstacle, self._tried)

    def _has_a_turn(self) -> bool:
        """It may have stopped, or have filled the last cell for the person."""
        is_filled = self._reading.frames_with(set(CELLS), self._run.seen[self._last_move :])
        return self._run.latest.state == "waiting" and not is_filled

    def _move(self, cell: int, has_tried: bool) -> Trial | None:
        """None if the game goes on as it should."""
        moves, before = self._game.moves, len(self._run.seen)
        exchange = self._game.play(cell, "/".join([*self._rolls, ""]))
        del self._rolls[: len(exchange.seen)]
        self._last_move = before if exchange.seen else self._last_move
        is_taken = self._reading.frames_with({*moves, cell}, exchange.seen)
        if has_tried and (exchange.fault or exchange.obstacle or self._is_unseen(is_taken)):
            what = f"After a taken cell was tried, the game did not go on with {cell} as it should."
            return self._so_far(Breach(REFUSES_TAKEN, what))._replace(moves=moves)
        is_called_early = not exchange.seen and not self._shows_a_full_board()
        if isinstance(exchange.obstacle, EndedEarly) or is_called_early:
            what = "It stops, though nobody has won and the board is not full."
            stop = self._so_far(Breach(ENDS_ON_TIME, what))
            return stop if is_taken else stop._replace(moves=moves)
        if exchange.fault or exchange.obstacle:
            return self._so_far(obstacle=exchange.obstacle or _NOT_FOLLOWED)
        return None

    def _is_unseen(self, frames: Sequence[object]) -> bool:
        """The move that ends a game need not be shown, but then it must stop asking for one."""
        return not frames and self._asks_for_a_move() and not self._shows_a_new_game()

    def _shows_a_full_board(self) -> bool:
        return bool(self._reading.frames_with(set(CELLS), self._run.seen[self._last_move :]))

    def _shows_a_new_game(self) -> bool:
        frames = self._reading.frames(self._run.seen[self._last_move :])
        return bool(frames) and len(self._reading.marked(frames[-1])) < 3

    def _asks_for_a_move(self) -> bool:
        latest = self._run.latest
        return (
            self._run.is_typed and latest.state == "waiting" and _prompt_in(latest) in self._prompts
        )

    def _try_taken_cells(self) -> Breach | None:
        for cell in reversed(self._game.moves):
            self._tried += 1
            try:
                what = self._what_it_changes(cell)
            except Flooded:
                what = "makes it print without end"
            if what:
                return Breach(REFUSES_TAKEN, f"A move on {cell}, which is taken, {what}.")
        return None

    def _what_it_changes(self, cell: int) -> str:
        pause, game = self._screen.pause, self._game
        key = [action for action in self._reading.keys[cell] if action != pause]
        key += [pause] if self._pauses and pause is not None else []
        seen = [self._run.act(action, "e") for action in key]
        if seen[-1].state != "waiting" and self._run.is_typed:
            return "crashes it" if seen[-1].state == "crashed" else "ends the game"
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
        has_new_words = bool(set(map(_without_numbers, last)) - set(map(_without_numbers, earlier)))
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
            marks=self._reading.persons,
            earlier_words=earlier,
            last_words=last,
            after_enter=after_enter,
        )

    def _how_it_overruns(self, has_new_words: bool) -> str:
        latest, moves = self._run.latest, set(self._game.moves)
        marks = (self._reading.persons, self._reading.programs)
        for frame in self._reading.frames_with(moves, self._run.seen[self._last_move :]):
            if sum(frame[cell] in marks for cell in CELLS if cell not in moves) == 1:
                return "The game is over, but it makes another move."
        has_crashed = latest.state == "crashed" and not latest.only_a_status and not latest.excuse
        if has_crashed and not has_new_words:
            return f"The game is over, but it goes on and crashes: {last_line(latest.error)}"
        return ""

    def _how_it_plays_on(self, has_new_words: bool) -> str:
        if "." in self._game.board:
            takes_one = self._game.accepts_another_move()
            return "The game is over, but it takes another move." if takes_one else ""
        is_telling = len(_prompt_in(self._run.latest)) >= _SHORTEST_TELLING_PROMPT
        for cell in (0, 1, 4):  # at a menu with the same prompt, one of these would be an answer
            if not self._asks_for_a_move() or self._shows_a_new_game():
                return ""
            self._reading.press(self._run, cell)
        is_stuck = self._asks_for_a_move() and not self._shows_a_new_game()
        goes_on = is_stuck and (is_telling or not has_new_words)
        return "The board is full, but it goes on asking for a move." if goes_on else ""


def _without_numbers(line: str) -> str:
    return re.sub(r"\d[\d., ]*", "#", line)


def _prompt_in(seen: Seen) -> str:
    return _without_numbers(last_line(seen.text))
