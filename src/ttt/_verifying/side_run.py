"""What the steps that examine one side of an engine all work with."""

from collections.abc import Callable

from ttt._checks.exhaustive import Ask, Walk, from_record
from ttt._checks.game_log import GameLog, Line
from ttt._checks.sampled_games import Sampler
from ttt._model.evidence import Evidence
from ttt._model.results import BadLine, Counterexample, Note, Scope
from ttt._model.settings import Settings
from ttt._model.strategy import Strategy
from ttt._model.subject import Function, Player, Subject
from ttt._processes.this_process import processor_seconds
from ttt._processes.watch import Watch
from ttt._verifying.starts import starts_of


class SideRun:
    def __init__(
        self,
        subject: Subject,
        player: Player,
        settings: Settings,
        watch: Watch,
        share_answers: Callable[[Ask], Ask] | None = None,
    ) -> None:
        """Under xdist, `share_answers` puts a store that other workers fill before the engine."""
        self.subject, self.game = subject, subject.game
        self.player, self.side = player, player.side
        self.settings, self.watch, self.share_answers = settings, watch, share_answers
        self.starts, self.admits = starts_of(self.game, self.side, settings.start, settings.shard)
        self.seconds_before = processor_seconds()
        self.scope: Scope = "positions" if subject.function else "games"
        self.notes: list[Note] = []

        # What asking a function by position has shown:
        self.record = Strategy(self.game, self.side)  # filled by the walk, or by Z3 alone
        self._walk: Walk | None = None
        self.asked_here: list[int] = []  # the positions that no other worker answered

        # What playing games has shown:
        self.log = GameLog(self.game, self.side)
        self.is_judged_by_games = subject.function is None
        self.has_every_game = False
        self.first_games: frozenset[object] = frozenset()  # they tell one level from another
        self.estimated_games = 0
        self.failures: list[Counterexample] = []  # those of the log that were seen in real play
        self.not_repeated: set[BadLine] = set()
        self.under_another_seed = GameLog(self.game, self.side)  # those that tested a record

    @property
    def function(self) -> Function:
        assert self.subject.function
        return self.subject.function

    @property
    def walk(self) -> Walk:
        """Made on first use, so that the other checks can run without any of its code."""
        if self._walk is None:
            self._walk = Walk(self.game, self.side, self.starts)
            self._walk.strategy = self.record
        return self._walk

    @property
    def has_whole_record(self) -> bool:
        return self._walk is not None and self._walk.finished

    def take_record_from_games(self) -> None:
        """For when every game has been played."""
        self.has_every_game, self.scope = True, "games"
        self._walk = Walk(self.game, self.side, self.starts).run(from_record(self.log.record()))
        self.record = self._walk.strategy

    def new_sampler(self) -> Sampler:
        return Sampler(self.game, self.starts, self.admits)

    def all_games(self) -> set[Line]:
        """Empty unless every one was played."""
        return self.log.all_lines() if self.has_every_game else set()

    def gaps_in_record(self) -> Evidence:
        """An obstacle, if the engine may have other moves than those in the record."""
        unenumerated = self.record.first_unenumerated()
        return Evidence(obstacles=(unenumerated,) if unenumerated else ())

    def evidence_of_games(self) -> Evidence:
        """Any game, in any step, may meet a failure or an obstacle."""
        obstacles = (*self.player.obstacles(), *self.log.obstacles.values())
        return Evidence(confirmed_failures=tuple(self.failures), obstacles=obstacles)

    def announce(self, task: str) -> None:
        menu = f" after {' '.join(self.player.menu)}" if self.player.menu else ""
        self.watch.begin(f"as {self.side}{menu}, {task}")
