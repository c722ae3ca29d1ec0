"""A game for two people, in which ttt makes the moves of both."""

from collections.abc import Callable, Sequence

from ttt import engine
from ttt._model.obstacle_kinds import Obstacle
from ttt._model.obstacles.of_programs import EndedEarly
from ttt._model.referee import Referee
from ttt._subjects.programs.player import Starters
from ttt._subjects.programs.referee import ScreenReferee
from ttt._subjects.programs.replies import Exchange, misread
from ttt._subjects.programs.screen import WATCH_TWO
from ttt._subjects.programs.screen_game import Opening, ScreenGame


class _GameForTwo(ScreenGame):
    """In its reading, the person is the first player."""

    def mark_of(self, ply: int) -> str:
        return self.reading.programs if ply % 2 else self.reading.persons

    def _take_turn(self, cell: int, script: str) -> Exchange:
        ends_game = engine.is_over(engine.play(self.board, cell))
        if self.board.count(".") == 1 and self._is_spared(cell, would_win=False):
            self._add(cell)
            return Exchange(())
        if self.run.is_typed and self.run.latest.state != "waiting":
            return Exchange((), obstacle=EndedEarly(self.moves))
        seen = self.reading.press(self.run, cell, script)
        frames = self.reading.frames_with({*self.moves, cell}, seen)
        self._add(cell)
        if not self.run.is_typed and seen[-1].excuse:
            return Exchange(seen, obstacle=seen[-1].excuse)
        if ends_game and self.run.is_typed:  # so the board may be decorated, or not shown
            return Exchange(seen)
        if not frames:
            return Exchange(seen, obstacle=EndedEarly(self.moves))
        if self.is_overwritten(frames[0]) or self.reading.marked(frames[0]) != set(self.moves):
            return misread(seen, self.moves, "the board did not show the moves that were made")
        return Exchange(seen)


def referee_for(
    opening: Opening, starters: Starters, obstacles: Callable[[], Sequence[Obstacle]]
) -> Referee:
    def begin(rolls: Sequence[str], real: bool) -> tuple[ScreenGame, list[str]]:
        runner = starters.real if real else starters.quick
        run = runner.follow(opening.route, opening.reading.keypad)
        if runner.screen.wait:
            run.act(WATCH_TWO, "e")
        return _GameForTwo(run, opening.reading, since=len(run.seen)), []

    return ScreenReferee(starters.quick.screen, begin, obstacles)
