"""What the steps that examine one side of an engine all work with."""

from collections.abc import Callable
from functools import cached_property

from ttt._checks.exhaustive import Ask, Walk, from_record
from ttt._checks.game_log import GameLog, Line
from ttt._checks.sampled_games import Sample, Sampler
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import Unenumerated
from ttt._model.results import Counterexample, Note, Scope
from ttt._model.settings import Settings
from ttt._model.strategy import Strategy
from ttt._model.subject import RECORD_SEED, Function, Player, Subject
from ttt._processes.threads import jobs_for, side_by_side
from ttt._processes.watch import Watch
from ttt._verifying.ending import Ending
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
        self.claims = subject.claims
        self.player, self.side = player, player.side
        self.settings, self.watch, self.share_answers = settings, watch, share_answers
        self.starts, self.admits = starts_of(self.game, self.side, settings.start, settings.shard)
        self.ending = Ending(self.game, may_be_early=False)
        self.seconds_before = 0.0  # of processor time, when its turn came
        self.is_outranked = False  # the best level decides, and another one is proved
        self.proved_games: list[set[Line]] = []  # of each earlier setting, on this side
        self.games_of_later_players = 0  # estimated, for the time that is left
        self.scope: Scope = "positions" if subject.function else "games"
        self.notes: list[Note] = []

        # What asking a function by position has shown:
        self.record = Strategy(self.game, self.side)  # filled by the walk, or by Z3 alone
        self._walk: Walk | None = None
        self.asked_here: list[int] = []  # the positions that no other worker answered

        # What playing games has shown:
        self.log = self.new_log()
        self.is_judged_by_games = subject.function is None
        self.has_every_game = False
        self.first_games: frozenset[object] = frozenset()  # they tell one level from another
        self.estimated_games = 0
        self._samples_played = 0
        self.merges_rolls = False
        self.has_merged_rolls = False
        self.failures: list[Counterexample] = []  # those of the log that were seen in real play
        self.unconfirmed: list[Counterexample] = []  # bad lines that do not count
        self.lines_not_repeated = 0
        self.under_another_seed = self.new_log()  # those that tested a record
        self.has_every_game_under_another_seed = False

    @property
    def function(self) -> Function:
        assert self.subject.function
        return self.subject.function

    @property
    def walk(self) -> Walk:
        """Made on first use, so that the other checks can run without any of its code."""
        if self._walk is None:
            self._walk = Walk(self.game, self.side, self.starts, self.claims)
            self._walk.strategy = self.record
        return self._walk

    @property
    def has_whole_record(self) -> bool:
        return self._walk is not None and self._walk.finished

    @property
    def may_remember(self) -> bool:
        return not self.subject.function or self.function.may_remember

    @property
    def remembers(self) -> bool:
        """Whether its record, which joins games that meet on a board, has more lines than it."""
        return self.has_every_game and self.log.lines() != self.walk.lines

    @property
    def jobs(self) -> int:
        return jobs_for(self.settings.jobs, self.player.most_jobs)

    @property
    def is_only_sampled(self) -> bool:
        return self.evidence_of_games().has_obstacle(Unenumerated)

    @property
    def is_refuted(self) -> bool:
        """Whether the games have broken all that matters, so that no more of them are needed."""
        broken = [any(map(claim.is_broken_by, self.failures)) for claim in self.claims]
        return any(broken) if self.is_outranked else all(broken)

    @property
    def is_settled(self) -> bool:
        """Whether the run may end early, and nothing but a shorter loss matters any more."""
        return self.ending.may_be_early and (bool(self.failures) or self.ending.is_due)

    @property
    def repeats_a_proof(self) -> bool:
        """Whether its own walk gave just the games that all the checks have judged already."""
        return "exhaustive" in self.settings.checks and self.all_games() in self.proved_games

    def take_record_from_games(self, record: Strategy) -> None:
        """For when every game has been played."""
        self.has_every_game = True
        self.scope = "positions" if self.has_merged_rolls else "games"
        self._walk = Walk(self.game, self.side, self.starts, self.claims)
        self._walk.run(from_record(record))
        self.record = self._walk.strategy

    @cached_property
    def sampler(self) -> Sampler:
        return Sampler(self.game, self.starts, self.admits)

    def new_log(self, side: str = "") -> GameLog:
        return GameLog(self.game, side or self.side, self.claims)

    def play_samples(self, count: int, log: GameLog, first_rolls: bool = False) -> list[Sample]:
        """Quick games, side by side. Each call goes on where the last one ended."""

        def play(number: int) -> Sample:
            with self.player.start(RECORD_SEED) as game:
                sample = self.sampler.play(number, game, log, first_rolls)
            self.watch(1)
            return sample

        first, self._samples_played = self._samples_played, self._samples_played + count
        return side_by_side(play, range(first, first + count), self.jobs)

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

    def announce(self, task: str, unit: str = "positions") -> None:
        menu = f" after {', '.join(self.player.words)}" if self.player.words else ""
        self.watch.begin(f"as {self.side}{menu}, {task}", unit)
