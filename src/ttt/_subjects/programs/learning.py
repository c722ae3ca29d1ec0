"""Finds out by experiment whether a game can be played from one point of the menus, and how."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ttt import engine
from ttt._model.strategy import Fault
from ttt._processes.threads import side_by_side
from ttt._subjects.programs.opponents import Opponent, find_opponent
from ttt._subjects.programs.places import FirstMoves, Trial, find_places
from ttt._subjects.programs.reading import CELLS, Reading
from ttt._subjects.programs.replies import Exchange
from ttt._subjects.programs.runs import Input, Route, Runner
from ttt._subjects.programs.screen import Flooded, Key, Keypad
from ttt._subjects.programs.screen_game import NotAnOpening, Opening, begin_game

# The first keys tried are of cells that a program seldom opens with.
_ORDER_OF_TRIALS = (7, 5, 3, 1, 8, 0, 2, 6, 4)
_ROUNDS_OF_TRIALS = (_ORDER_OF_TRIALS[:1], _ORDER_OF_TRIALS[1:3], _ORDER_OF_TRIALS[3:])
# Whole games that a reading must get through. The person takes the first free cell of each order.
_TEST_GAMES = ((1, 5, 6, 8, 3, 0, 2, 7, 4), (4, 8, 2, 3, 7, 0, 5, 1, 6))


class FirstMove(NamedTuple):
    route: Route
    key: Key


class Learner:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._screen = runner.screen
        self._known: list[tuple[Reading, str]] = []  # each with the question that it answers
        self._menus: set[str] = set()  # questions at which no key made a move
        self._before_the_moves: set[Route] = set()  # any key there leads to the same board
        self.for_two_people: list[FirstMove] = []
        self.openings_for_two: list[Opening] = []
        self.against_the_rules: list[FirstMove] = []  # it was shown, but no game could be followed
        self.opponent_in_doubt: list[Route] = []  # the reply may be typed, or left to the program
        self.unread: list[FirstMove] = []  # it may have been made, on a board that was not found

    def is_a_game(self, route: Route) -> bool:
        """Whether moves are made there, in a game that has no `Opening`."""
        return any(each.route == route for each in self.for_two_people + self.against_the_rules)

    def opening_at(self, route: Route, question: str) -> Opening | None:
        if question in self._menus and all(question != known for _, known in self._known):
            return None
        for reading, _ in self._known:
            for variant in (reading, reading.with_marks_swapped()):
                if opening := self._fit(route, variant):
                    return opening
        # A keypad that has worked elsewhere is the likeliest.
        known = [reading.keypad for reading, _ in self._known]
        suggested = self._screen.keypads(lambda: self._runner.follow(route).session())
        for keypad in sorted(suggested, key=lambda keypad: keypad not in known):
            if opening := self._learn_with_pauses(route, keypad):
                self._known.append((opening.reading, question))
                return opening
            if self.is_a_game(route):
                return None
            if route in self._before_the_moves:  # each key there may start a slow opening
                break
        self._menus.add(question)
        return self._crashing_game(route, question)

    def opening_with(self, route: Route, reading: Reading) -> Opening | None:
        """Tries a reading that has another mark for the person. None if that mark is not drawn."""
        with suppress(NotAnOpening), begin_game(self._runner, route, reading) as game:
            opening = game.as_opening()
            cell = engine.free_cells(game.board)[0]
            frames = reading.frames(game.play(cell).seen)
            drawn = [frame for frame in frames if frame[cell] == reading.persons]
            for mark in sorted(set(drawn[-1] if drawn else ()) - reading.empty - {reading.persons}):
                return opening._replace(reading=reading.with_programs_mark(mark))
            if drawn or game.is_broken_off:
                return opening
        return None

    def _fit(self, route: Route, reading: Reading) -> Opening | None:
        """Tries a reading that was learned elsewhere in the menus."""
        with suppress(NotAnOpening, Flooded), begin_game(self._runner, route, reading) as game:
            opening = game.as_opening()
            first, second = [cell for cell in _TEST_GAMES[0] if cell not in game.moves][:2]
            exchange = game.play(first)
            if exchange.reply is None or exchange.is_inferred:
                return None
            # Two cells that are not in line fix the keypad, however it might be turned.
            if game.board[second] != "." or game.play(second).obstacle is None:
                return opening
        return None

    def _crashing_game(self, route: Route, question: str) -> Opening | None:
        """A level that asks for a move as the others do, and then always crashes."""
        for reading in (reading for reading, known in self._known if known == question):
            with suppress(NotAnOpening, Flooded), begin_game(self._runner, route, reading) as game:
                opening = game.as_opening()
                fault = game.play(engine.free_cells(game.board)[0]).fault
                if fault and fault.kind == "crash":
                    return opening
        return None

    def _learn_with_pauses(self, route: Route, keypad: Keypad) -> Opening | None:
        """A program may wait for Enter before its reply, or after it, or both."""
        pause = self._screen.pause
        opponents: list[Opponent] = []
        for pauses in range(1 if pause is None else 3):
            padded = tuple(key + (pause or "",) * pauses for key in keypad)
            if opening := self._learn(route, padded, pauses, opponents):
                return opening
            if not opponents:  # these keys mark no board
                return None
        is_answered = any(opponent.mark is not None for opponent in opponents)
        is_for_two = not is_answered and any(opponent.is_a_person for opponent in opponents)
        found = self.for_two_people if is_for_two else self.against_the_rules
        found.append(FirstMove(route, keypad[_ORDER_OF_TRIALS[0]]))
        readings = [each.reading for each in opponents if each.reading and is_for_two]
        self.openings_for_two += [Opening(route, reading, (), "") for reading in readings[:1]]
        return None

    def _learn(
        self, route: Route, keypad: Keypad, pauses: int, opponents: list[Opponent]
    ) -> Opening | None:
        """Tries each view of the board, and adds the opponent that it shows to `opponents`.

        A misreading looks like an illegal first reply. So a reading that shows nothing else is
        kept only if no other one fits.
        """
        last_resort = None
        for first_moves in self._first_moves(route, keypad):
            opponent = find_opponent(self._runner, route, first_moves)
            if opponent.mark is None:
                opponents.append(opponent)
                break
            reading = first_moves.reading.with_programs_mark(opponent.mark)
            if pauses and self._pause_takes_a_move(route, reading, pauses):
                self.opponent_in_doubt.append(route)
                break
            opponents.append(opponent)
            for opening, first_fault in self._test_games(route, reading):
                if first_fault is None or first_fault.kind == "crash":
                    return opening
                last_resort = last_resort or opening
        return last_resort

    def _pause_takes_a_move(self, route: Route, reading: Reading, pauses: int) -> bool:
        """Types a cell at the pause. If that is the reply, a second person may be meant to play."""
        first, typed_cells = _ORDER_OF_TRIALS[0], _ORDER_OF_TRIALS[1:3]
        first_move = reading.keys[first][:-pauses]
        replies = []
        for typed in typed_cells:
            in_place_of_one_pause = reading.keys[typed][:-1]
            keys = list(reading.keys)
            keys[first] = first_move + in_place_of_one_pause
            trial = reading._replace(keys=tuple(keys))
            with suppress(NotAnOpening, Flooded), begin_game(self._runner, route, trial) as game:
                if not game.moves:
                    replies.append(game.play(first).reply)
        return tuple(replies) == typed_cells

    def _first_moves(self, route: Route, keypad: Keypad) -> Iterator[FirstMoves]:
        """Makes one with each key, and gives them in each view where they mark nine places."""
        trials: dict[int, Trial] = {}
        for keys in _ROUNDS_OF_TRIALS:
            if trials and not self._may_be_read(keypad, trials):
                if len(trials) > 1 and self._moves_come_next(route, keypad):
                    self._before_the_moves.add(route)
                return
            made = side_by_side(partial(self._trial, route, keypad), keys, self._runner.jobs)
            trials.update(zip(keys, made, strict=True))
        self.unread.append(FirstMove(route, keypad[_ORDER_OF_TRIALS[0]]))
        in_order = [trials[key] for key in CELLS]
        for view in self._screen.views(keypad, in_order):
            if first_moves := find_places(keypad, view, in_order):
                yield first_moves

    def _moves_come_next(self, route: Route, keypad: Keypad) -> bool:
        """Whether keys that all got the same answer make different moves when typed after it."""
        if not self._screen.is_typed:
            return False
        onward = (*route, *(Input(action, "e") for action in keypad[_ORDER_OF_TRIALS[0]]))
        trials = {key: self._trial(onward, keypad, key) for key in _ROUNDS_OF_TRIALS[1]}
        return self._may_be_read(keypad, trials)

    def _may_be_read(self, keypad: Keypad, trials: dict[int, Trial]) -> bool:
        return any(True for _ in self._screen.views(keypad, list(trials.values())))

    def _trial(self, route: Route, keypad: Keypad, key: int) -> Trial:
        with self._runner.follow(route, keypad) as run:
            with suppress(Flooded):
                for action in keypad[key]:
                    run.act(action, "e")
            return run.seen[len(route) - 1 :]

    def _test_games(self, route: Route, reading: Reading) -> Iterator[tuple[Opening, Fault | None]]:
        """Those that could be followed to their end, each with any fault in its first reply."""
        for order in _TEST_GAMES:
            exchanges: list[Exchange] = []
            with suppress(NotAnOpening, Flooded), begin_game(self._runner, route, reading) as game:
                opening = game.as_opening()
                exchanges = game.play_out(order)
            if exchanges and not exchanges[-1].obstacle:
                yield opening, exchanges[0].fault
