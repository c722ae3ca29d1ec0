"""A failure refutes a program only if it is seen in real play: from a fresh start, with no fork."""

from ttt._model.game import Game
from ttt._model.obstacles.of_programs import FailureNotRepeated
from ttt._model.results import Counterexample, Note
from ttt._model.strategy import Fault
from ttt._programs import second_games
from ttt._programs.findings import Findings, Moves
from ttt._programs.live_game import EMPTY_BOARD, LiveGame
from ttt._programs.menus import Way
from ttt._programs.runs import Runs
from ttt._programs.sampling import hunt, repeat
from ttt._programs.screen import Screen
from ttt._verifying import program_notes
from ttt._verifying.commentary import with_blunder
from ttt._verifying.watch import Watch

_MOST_ATTEMPTS = 6  # at repeating failures that then do not come
_SHORT_HUNT, _LONG_HUNT = 40, 200  # games
_SHORTEST_LOSS = {"O": 5, "X": 6}  # moves


def counterexample_of(game: LiveGame, fault: Fault | None) -> Counterexample:
    scripts = tuple(seen.rolls.script for seen in game.run.seen)
    return Counterexample(
        fault.kind if fault else "loss",
        EMPTY_BOARD,
        game.moves,
        draws=scripts if any(scripts) else (),
        detail=fault.detail if fault else "",
        transcript=game.run.transcript,
    )


class Failures:
    def __init__(self, screen: Screen, way: Way, findings: Findings, watch: Watch) -> None:
        self.confirmed: list[Counterexample] = []
        self.notes: list[Note] = []  # on its second games
        self._real = Runs(screen, faithful=True, forks=False)
        self._way = way
        self._findings = findings
        self._watch = watch
        self._not_repeated: set[Moves] = set()

    def confirm_shortest(self) -> None:
        """Of the failures that the other games have found, if it is shorter than any so far."""
        for found in self._findings.failures():
            if (
                not self._would_be_shortest(found.moves)
                or len(self._not_repeated) >= _MOST_ATTEMPTS
            ):
                return
            if found.moves in self._not_repeated:
                continue
            again = repeat(self._real, found)
            if again is None:
                self._findings.add_obstacle(FailureNotRepeated(found.moves))
            if again is None or not self._accept(again[0], again[1].fault):
                self._not_repeated.add(found.moves)

    def hunt_briefly(self) -> None:
        self._hunt(_SHORT_HUNT)

    def hunt_hard(self) -> None:
        self._hunt(_LONG_HUNT)

    def _hunt(self, games: int) -> None:
        """Its seed is fixed, so that no verdict depends on --seed."""
        if self._has_the_shortest():
            return
        for game, turn in hunt(self._real, self._way.openings, self._way.side, games):
            self._watch()
            if (turn.fault or game.is_lost) and self._would_be_shortest(game.moves):
                self._accept(game, turn.fault)
            if self._has_the_shortest():
                return

    def try_second_games(self, runs: Runs) -> None:
        opening = self._way.openings[0]
        if board := second_games.plays_on(runs, opening):
            self.notes.append(program_notes.plays_on(board))
        answers = second_games.way_to_another_game(runs, opening)
        if answers is None:
            return
        games = [
            (number, game)
            for number in range(second_games.GAMES)
            if (game := second_games.second_game(runs, opening, answers, number))
        ]
        lost = [(number, game) for number, game in games if game.is_lost]
        if not lost:
            self.notes.append(program_notes.second_games_held(len(games)))
            return
        number, game = min(lost, key=lambda each: len(each[1].moves))
        again = second_games.second_game(self._real, opening, answers, number)
        if again is None or not again.is_lost:
            self._findings.add_obstacle(FailureNotRepeated(game.moves))
        elif again.side == self._way.side:
            self._accept(again, None)
        else:
            self.notes.append(program_notes.loses_as_the_other_side(again))

    def _would_be_shortest(self, moves: Moves) -> bool:
        """Among equals the lowest cells win, so that --jobs does not change which is shown."""
        return all((len(moves), moves) < (len(each.moves), each.moves) for each in self.confirmed)

    def _has_the_shortest(self) -> bool:
        return any(len(each.moves) <= _SHORTEST_LOSS[self._way.side] for each in self.confirmed)

    def _accept(self, game: LiveGame, fault: Fault | None) -> bool:
        # A crash after the end of a lost game is beside the point.
        relevant = game.run.seen if fault else game.run.seen[:-1]
        for seen in relevant:
            if seen.interference:
                self._findings.add_obstacle(seen.interference)
                return False
        failure = counterexample_of(game, fault)._replace(earlier_games=game.earlier_games)
        if not self.confirmed:
            self._watch.on_failure(game.side, with_blunder(failure, Game(), game.side))
        self.confirmed = [failure]
        return True
