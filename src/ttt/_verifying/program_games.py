"""The games check for a whole program: Hypothesis plays against one live session at a time."""

import zlib

from ttt._checks.games import Mismatch, play_games
from ttt._checks.opponent import Punisher
from ttt._model.game import Game
from ttt._model.obstacles.of_programs import PlayedDifferently
from ttt._model.results import Check
from ttt._model.strategy import Answer, Strategy
from ttt._programs.findings import Findings
from ttt._programs.live_game import EMPTY_BOARD, LiveGame, NotAnOpening
from ttt._programs.menus import Way
from ttt._programs.runs import Runs
from ttt._verifying.by_games import check_of

GAMES = 100  # fewer than for a function, since each may cost a fresh start


class _LostTrack(Exception):
    """The game did not go as the check was told. An obstacle says how."""


class _Player:
    def __init__(self, runs: Runs, way: Way, findings: Findings) -> None:
        self._runs = runs
        self._way = way
        self._findings = findings
        self._opening = way.openings[0]
        self._game: LiveGame | None = None

    def __call__(self, board: str, rolls: str) -> Answer:
        has_choices = len(self._way.openings) > 1
        if board.count(".") >= 8:
            game = self._begin(rolls)
            if board == EMPTY_BOARD:
                return Answer(game.moves, rolls=(rolls,) if has_choices else None)
        game = self._game_so_far()
        (cell,) = (cell for cell in range(9) if board[cell] != game.board[cell])
        turn = game.play(cell, rolls)
        self._findings.add(self._opening, game, turn)
        if turn.obstacle:
            raise _LostTrack
        if turn.reply is None:
            return Answer((), turn.fault)
        has_choices |= any(seen.rolls.script for seen in turn.seen)
        return Answer((turn.reply,), rolls=(rolls,) if has_choices else None)

    def _game_so_far(self) -> LiveGame:
        assert self._game
        return self._game

    def _begin(self, rolls: str) -> LiveGame:
        self.close()
        self._opening = self._way.openings[zlib.crc32(rolls.encode()) % len(self._way.openings)]
        self._game = self._opening.begin(self._runs)
        if self._game.moves != self._opening.moves:
            raise NotAnOpening
        return self._game

    def close(self) -> None:
        if self._game:
            self._game.run.close()


def play(
    runs: Runs, way: Way, findings: Findings, record: Strategy, seed: int, count: int | None
) -> Check:
    player = _Player(runs, way, findings)
    try:
        games = play_games(
            Game(),
            way.side,
            player,
            record,
            [EMPTY_BOARD],
            seed,
            count=count or GAMES,
            opponent=Punisher(Game()),
        )
    except (_LostTrack, NotAnOpening):
        if not findings.obstacles:
            findings.add_obstacle(PlayedDifferently(()))
        return Check("inconclusive", "a game could not be followed")
    finally:
        player.close()
    if isinstance(games.finding, Mismatch):
        findings.add_obstacle(PlayedDifferently(games.played[-1].moves))
    return check_of(games)
