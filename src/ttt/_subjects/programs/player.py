"""A program as the verifier sees it: a player for each path through its menus."""

import copy
import zlib
from collections.abc import Generator, Sequence
from contextlib import suppress
from functools import cached_property
from threading import Lock

from ttt._model.choices import Moves, script_after
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_games import PlayedDifferently
from ttt._model.obstacles.of_programs import LastMoveUnseen
from ttt._model.results import Note, Step
from ttt._model.strategy import Answer
from ttt._model.subject import RECORD_SEED, LiveGame, Player, Turn
from ttt._model.text import one_line
from ttt._subjects.programs import next_games
from ttt._subjects.programs.menus import MenuPath
from ttt._subjects.programs.referee import ScreenReferee
from ttt._subjects.programs.replies import Exchange
from ttt._subjects.programs.runs import Runner
from ttt._subjects.programs.screen import why_unenumerated
from ttt._subjects.programs.screen_game import EMPTY_BOARD, NotAnOpening, Opening, ScreenGame

_UNSHOWN = (
    "It stops some games without showing its last move. "
    "ttt took that to be a move that ends the game."
)


class Starters:
    """The three ways in which a program is started. All its players share them."""

    def __init__(self, quick: Runner, faithful: Runner) -> None:
        self.quick = quick
        self.faithful = faithful  # it takes no shortcut, but may be a copy
        self.real = Runner(faithful.screen, faithful=True, forks=False, heir=faithful)
        self._player: Player | None = None
        self._lock = Lock()

    def serve(self, player: Player) -> None:
        """Players take turns, so the one before has no run open any more."""
        with self._lock:
            if player is not self._player:
                self._player = player
                self.quick.make_room()
                self.faithful.make_room()


class ProgramPlayer(Player):
    def __init__(self, path: MenuPath, starters: Starters) -> None:
        screen = starters.quick.screen
        self.most_jobs, self.imitates_input = screen.most_jobs, screen.imitates_input
        self._path, self._starters, point = path, starters, path.point
        self.side, self.openings = path.side, path.openings
        self.menu, self.words, self.selected = point.menu, point.words, point.seen.selected
        self.is_a_detour, self.same_screen_as = not point.offered, point.same_screen_as
        self.referee = ScreenReferee(screen, self._begin, self.obstacles)
        self._notes: dict[str, tuple[Moves, Note]] = {}  # of each kind, that of the lowest moves
        self._fills_the_last_cell = False
        self._may_have_lost_unseen: list[Moves] = []

    def can_fork(self) -> bool:
        return self._starters.quick.forks

    def start(self, seed: int, real: bool = False) -> LiveGame:
        self._starters.serve(self)
        quick, faithful = self._starters.quick, self._starters.faithful
        if real:
            return _ProgramGame(self, self._starters.real)
        # A faithful session is costly where it cannot be forked.
        return _ProgramGame(self, faithful if seed != RECORD_SEED and faithful.forks else quick)

    def games_in_a_row(self, seconds: float, real: bool = False) -> Generator[LiveGame, None, None]:
        runner, opening = self._starters.real if real else self._starters.quick, self.openings[0]
        if self._answers_for_another is None:
            return
        with suppress(NotAnOpening), opening.begin(runner) as first:
            game: ScreenGame | None = first
            while game:
                yield _ProgramGame(self, runner, game)
                game = next_games.next_game(game, opening, self._answers_for_another)

    @cached_property
    def _answers_for_another(self) -> tuple[str, ...] | None:
        return next_games.answers_for_another(self._starters.quick, self.openings[0])

    def _begin(self, rolls: Sequence[str], real: bool) -> tuple[ScreenGame, list[str]]:
        self._starters.serve(self)
        opening = self.opening_with("/".join(rolls))
        if any(rolls):
            opening = opening.with_scripts(rolls)
        game = opening.begin(self._starters.real if real else self._starters.quick)
        return game, list(rolls[len(opening.route) :])

    def opening_with(self, rolls: str) -> Opening:
        """Its marks may be dealt at random, and the board is read by them."""
        if len({opening.reading for opening in self.openings}) > 1:
            for opening in self.openings:
                if f"{rolls}/".startswith(f"{opening.rolls}/"):
                    return opening
        return self.openings[0]

    def obstacles(self) -> list[Obstacle]:
        unseen = self._may_have_lost_unseen if self._fills_the_last_cell else []
        in_its_menus = [*self._path.obstacles, *self._path.obstacles_of_the_search]
        return [*in_its_menus, *map(LastMoveUnseen, sorted(unseen)[:1])]

    def notes(self) -> list[Note]:
        return [note for _, (_, note) in sorted(self._notes.items())]

    def keep_notes(self, game: ScreenGame, exchange: Exchange) -> None:
        """Keeps what matters only once all its games are known, and what deserves a note."""
        self._fills_the_last_cell |= exchange.was_made_for_the_person
        if exchange.may_have_lost_unseen:
            self._may_have_lost_unseen.append(game.moves[:-1])
        if exchange.is_inferred:
            self._note(game.moves, Note("last-move-not-shown", _UNSHOWN, game.board))
        for seen in exchange.seen:
            if seen.state == "crashed" and game.is_over and not game.is_broken_off:
                error = one_line(seen.error.strip().rpartition("\n")[2])
                text = f"It crashes after a game is over: {error}"
                self._note(game.moves, Note("crash-after-the-end", text, game.board))

    def _note(self, moves: Moves, note: Note) -> None:
        self._notes[note.kind] = min(self._notes.get(note.kind, (moves, note)), (moves, note))


class _ProgramGame(LiveGame):
    """It goes through the menus in its first turn, whose first roll picks the opening."""

    def __init__(
        self, player: ProgramPlayer, runner: Runner, begun: ScreenGame | None = None
    ) -> None:
        self.side = begun.side if begun else player.side
        self._player = player
        self._runner = runner
        self._game = begun

    def play(self, board: str, script: str) -> Turn:
        if self._game:
            return self._turn(self._game, board, script, len(self._game.run.seen), ())
        is_explored = script.startswith("e") and "/" not in script
        opening, script, widths = self._opening_for(script)
        try:
            game = self._game = opening.begin(self._runner)
        except NotAnOpening:
            return Turn(Answer(()), obstacle=PlayedDifferently(EMPTY_BOARD, opening.moves, ()))
        if game.side != self.side or (is_explored and game.moves != opening.moves):
            differs = PlayedDifferently(EMPTY_BOARD, opening.moves, game.moves)
            return Turn(Answer(()), obstacle=differs)
        number = self._player.openings.index(opening) if widths else 0
        return self._turn(game, board, script, 0, widths)._replace(opening=number)

    def _opening_for(self, script: str) -> tuple[Opening, str, tuple[int, ...]]:
        """With the rest of the script, and the width of this roll if there was a choice."""
        openings = self._player.openings
        if "/" not in script and script.startswith("e"):
            if len(openings) == 1:
                return openings[0], script, ()
            number = min(int(script[1:].partition(",")[0] or 0), len(openings) - 1)
            return openings[number], script_after(script, 1), (len(openings),)
        if "/" not in script and script.startswith("s"):
            opening = openings[zlib.crc32(script.encode()) % len(openings)]
            # A generator that ttt cannot force is seeded as it starts, unless that picks the side.
            if len(openings) == 1 and not opening.rolls.strip("/"):
                opening = opening.with_scripts([script] * len(opening.route))
            return opening, script, ()
        if not script.strip("/"):
            return openings[0], "", ()
        opening, scripts = self._player.opening_with(script), script.split("/")
        return opening.with_scripts(scripts), "/".join([*scripts[len(opening.route) :], ""]), ()

    def _turn(
        self, game: ScreenGame, board: str, script: str, since: int, widths: tuple[int, ...]
    ) -> Turn:
        if board == EMPTY_BOARD:
            exchange = Exchange((), reply=game.moves[0])
        else:
            cell, *more = (cell for cell, mark in enumerate(board) if mark != game.board[cell])
            if more:  # it has not played as it did in the game that this board is from
                return Turn(Answer(()), obstacle=PlayedDifferently(game.board, (), ()))
            exchange = game.play(cell, script)
            self._player.keep_notes(game, exchange)
            drawn = game.run.latest.persons_mark or game.reading.persons
            self.marks_swapped = drawn.upper() == self.side
        seen = game.run.seen[since:]
        rolls = "/".join(each.rolls.script for each in seen)
        if exchange.reply is None and not game.is_broken_off:  # the person's move ended the game
            return Turn(Answer(()), rolls)
        cells = () if exchange.reply is None else (exchange.reply,)
        has_rolled = bool(rolls.strip("/")) or len(self._player.openings) > 1
        answer = Answer(
            cells,
            exchange.fault,
            rolls=(rolls,) * len(cells) if has_rolled else None,
            unenumerated=why_unenumerated(exchange.seen),
            excuse=next(filter(None, (each.excuse for each in seen)), None),
        )
        widths += tuple(width for each in exchange.seen for width in each.rolls.widths)
        return Turn(answer, rolls, widths, exchange.obstacle)

    def fork(self) -> LiveGame | None:
        twin = copy.copy(self)
        twin._game = self._game.fork() if self._game else None
        return twin if twin._game else None

    @property
    def transcript(self) -> tuple[Step, ...]:
        return self._game.run.transcript if self._game else ()

    def close(self) -> None:
        if self._game:
            self._game.close()
