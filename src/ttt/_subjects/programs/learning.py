"""Finds out by experiment whether a game can be played from one point of the menus, and how."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ttt import engine
from ttt._subjects.programs.places import NoReply, Trial, find_reading
from ttt._subjects.programs.reading import CELLS, Reading
from ttt._subjects.programs.runs import Route, Runs
from ttt._subjects.programs.screen import Flooded, Key, Keypad, Session
from ttt._subjects.programs.screen_game import Exchange, NotAnOpening, Opening, ScreenGame

# The first keys tried are of cells that a program seldom opens with.
_ORDER_OF_TRIALS = (7, 5, 3, 1, 8, 0, 2, 6, 4)
_TRIALS_BEFORE_ASKING = (1, 3)
# Whole games that a reading must get through. The person takes the first free cell of each order.
_TEST_GAMES = ((1, 5, 6, 8, 3, 0, 2, 7, 4), (4, 8, 2, 3, 7, 0, 5, 1, 6))


class FirstMove(NamedTuple):
    route: Route
    key: Key


class Learner:
    def __init__(self, runs: Runs) -> None:
        self._runs = runs
        self._screen = runs.screen
        self._known: list[tuple[Reading, str]] = []  # each with the question that it answers
        self._menus: set[str] = set()  # questions at which no key made a move
        self.without_opponent: list[FirstMove] = []  # it was shown, and got no reply
        self.against_the_rules: list[FirstMove] = []  # it got one, but no game could be followed
        self.opponent_in_doubt: list[Route] = []  # the reply may be typed, or left to the program
        self.unread: list[FirstMove] = []  # it may have been made, on a board that was not found

    def is_a_game(self, route: Route) -> bool:
        """Whether moves are made there, in a game that has no `Opening`."""
        return any(each.route == route for each in self.without_opponent + self.against_the_rules)

    def opening_at(self, route: Route, question: str) -> Opening | None:
        if question in self._menus and not self._is_known(question):
            return None
        for reading, _ in self._known:
            for variant in (reading, reading.with_marks_swapped()):
                if opening := self._fit(route, variant):
                    return opening
        # A keypad that has worked elsewhere is the likeliest.
        known = [reading.keypad for reading, _ in self._known]
        suggested = self._screen.keypads(lambda: self._arrive(route))
        for keypad in sorted(suggested, key=lambda keypad: keypad not in known):
            if opening := self._learn_with_pauses(route, keypad):
                self._known.append((opening.reading, question))
                return opening
            if self.is_a_game(route):
                return None
        self._menus.add(question)
        return self._crashing_game(route, question)

    def opening_with(self, route: Route, reading: Reading) -> Opening | None:
        """None if a first move goes well, and is drawn with another mark than the reading's."""
        with suppress(NotAnOpening), Opening(route, reading, ()).begin(self._runs) as game:
            opening = Opening(route, reading, game.moves)
            cell = engine.free_cells(game.board)[0]
            frames = reading.frames(game.play(cell).seen)
            if game.is_broken_off or any(frame[cell] == reading.persons for frame in frames):
                return opening
        return None

    def fails_at_once(self, route: Route) -> bool:
        """Whether what passed for a game for two is a level that fails at its first move."""
        return any(
            self._fails(route, reading) and self._fails(route, reading.with_marks_swapped())
            for reading, _ in self._known[:1]
        )

    def _fails(self, route: Route, reading: Reading) -> bool:
        with suppress(NotAnOpening, Flooded), Opening(route, reading, ()).begin(self._runs) as game:
            return game.play(engine.free_cells(game.board)[0]).fault is not None
        return False

    def _is_known(self, question: str) -> bool:
        return any(question == known for _, known in self._known)

    def _arrive(self, route: Route) -> Session:
        return self._runs.follow(route).session()

    def _fit(self, route: Route, reading: Reading) -> Opening | None:
        """Tries a reading that was learned elsewhere in the menus."""
        with suppress(NotAnOpening, Flooded), Opening(route, reading, ()).begin(self._runs) as game:
            opening = Opening(route, reading, game.moves)
            first, second = [cell for cell in _TEST_GAMES[0] if cell not in game.moves][:2]
            if not _is_plain_reply(game.play(first)):
                return None
            # Two cells that are not in line fix the keypad, however it might be turned.
            if game.board[second] != "." or game.play(second).obstacle is None:
                return opening
        return None

    def _crashing_game(self, route: Route, question: str) -> Opening | None:
        """A level that asks for a move as the others do, and then always crashes."""
        for reading in (reading for reading, known in self._known if known == question):
            trial = Opening(route, reading, ())
            with suppress(NotAnOpening, Flooded), trial.begin(self._runs) as game:
                opening = trial._replace(moves=game.moves)
                fault = game.play(engine.free_cells(game.board)[0]).fault
                if fault and fault.kind == "crash":
                    return opening
        return None

    def _learn_with_pauses(self, route: Route, keypad: Keypad) -> Opening | None:
        """A program may wait for Enter before its reply, or after it, or both."""
        pause = self._screen.pause
        is_answered, is_unanswered = False, False
        for pauses in range(1 if pause is None else 3):
            padded = tuple(key + (pause or "",) * pauses for key in keypad)
            try:
                for reading in self._readings(route, padded):
                    if pauses and self._pause_takes_a_move(route, reading, pauses):
                        self.opponent_in_doubt.append(route)
                        raise NoReply
                    is_answered = True
                    if opening := self._held_to_the_rules(route, reading):
                        return opening
            except NoReply:
                is_unanswered = True
            if not is_answered and not is_unanswered:
                return None
        found = self.against_the_rules if is_answered else self.without_opponent
        found.append(FirstMove(route, keypad[_ORDER_OF_TRIALS[0]]))
        return None

    def _pause_takes_a_move(self, route: Route, reading: Reading, pauses: int) -> bool:
        """Types a cell at the pause. If that is the reply, a second person may be meant to play."""
        first, typed_cells = _ORDER_OF_TRIALS[0], _ORDER_OF_TRIALS[1:3]
        first_move = reading.keys[first][:-pauses]
        replies = []
        for typed in typed_cells:
            in_place_of_one_pause = reading.keys[typed][:-1]
            keys = list(reading.keys)
            keys[first] = first_move + in_place_of_one_pause
            trial = Opening(route, reading._replace(keys=tuple(keys)), ())
            with suppress(NotAnOpening, Flooded), trial.begin(self._runs) as game:
                if not game.moves:
                    replies.append(game.play(first).reply)
        return tuple(replies) == typed_cells

    def _readings(self, route: Route, keypad: Keypad) -> Iterator[Reading]:
        trials: dict[int, Trial] = {}
        for key in _ORDER_OF_TRIALS:
            trials[key] = self._trial(route, keypad, key)
            if len(trials) in _TRIALS_BEFORE_ASKING and not self._may_be_read(keypad, trials):
                return
        self.unread.append(FirstMove(route, keypad[_ORDER_OF_TRIALS[0]]))
        in_order = [trials[key] for key in CELLS]
        for view in self._screen.views(keypad, in_order):
            if reading := find_reading(keypad, view, in_order):
                yield reading

    def _may_be_read(self, keypad: Keypad, trials: dict[int, Trial]) -> bool:
        return any(True for _ in self._screen.views(keypad, list(trials.values())))

    def _trial(self, route: Route, keypad: Keypad, key: int) -> Trial:
        with self._runs.follow(route, keypad) as run:
            with suppress(Flooded):
                for action in keypad[key]:
                    run.act(action, "e")
            return run.seen[len(route) - 1 :]

    def _held_to_the_rules(self, route: Route, reading: Reading) -> Opening | None:
        """One game must be followed to its end. The walk will tell of any other that cannot be."""
        trial = Opening(route, reading, ())
        for order in _TEST_GAMES:
            with suppress(NotAnOpening, Flooded), trial.begin(self._runs) as game:
                opening = trial._replace(moves=game.moves)
                if _follows_to_the_end(game, order):
                    return opening
        return None


def _is_plain_reply(turn: Exchange) -> bool:
    return turn.reply is not None and not turn.is_inferred


def _follows_to_the_end(game: ScreenGame, order: Sequence[int]) -> bool:
    turns: list[Exchange] = []
    while not game.is_over:
        turns.append(game.play(next(cell for cell in order if game.board[cell] == ".")))
    return not turns[-1].obstacle
