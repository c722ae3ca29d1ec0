"""The verdict on one side. Every road to "proved" and to "refuted" is in this file."""

import time
from collections.abc import Callable, Iterable
from functools import partial

from ttt._boards import boards_along
from ttt._checks.exhaustive import Ask, Walk
from ttt._errors import Disagreement, GaveUp
from ttt._loading.load import Engine
from ttt._loading.pool import Pool
from ttt._odds import odds_against_random
from ttt._results import CHECKS, BadLine, Check, Counterexample, Side, Verdict
from ttt._strategy import Answer, pack
from ttt._verifying import commentary, hidden_state
from ttt._verifying.hidden_state import Unstable
from ttt._verifying.replaying import recorded_draws, replay
from ttt._verifying.scope import scope_of
from ttt._verifying.second_opinion import ask_z3, walk_log
from ttt._verifying.settings import Settings
from ttt._verifying.watch import Watch


class SideRun:
    def __init__(
        self, loaded: Engine, side: str, settings: Settings, pools: tuple[Pool, Pool], watch: Watch
    ) -> None:
        """The first pool is recorded. The second, under another hash seed, tests the record."""
        self._engine, self._side, self._settings, self._watch = loaded, side, settings, watch
        self._recorded, self._live = pools
        self._scope = scope_of(loaded.game, side, settings.start, settings.shard)
        self._walk = Walk(loaded.game, side, self._scope.starts)
        self._checks = dict.fromkeys(CHECKS, Check("skipped", "not asked for"))
        self._asked: list[int] = []  # of the engine, rather than found by another worker
        self._slow: dict[str, Answer] = {}
        self._failures: list[Counterexample] = []
        self._obstacles: list[str] = []  # each one rules out a proof
        self._unstable = self._stopped = False

    def judge(self, share: Callable[[Ask], Ask] | None = None) -> Side:
        """`share` wraps the engine in a store of answers that other workers fill too."""
        wanted, walk = self._settings.checks, self._walk
        if {"exhaustive", "z3"} & set(wanted) and self._scope.starts:
            self._step("exhaustive", partial(self._exhaustive, share))
        elif self._scope.starts:
            self._obstacles.append(
                "Random games cannot prove anything. Add exhaustive to --checks."
            )
        else:  # no start is this side's, or this shard's
            self._checks["exhaustive"] = Check("proved", "no position to start from")
            walk.finished = True
        if walk.finished and not self._failures and not self._obstacles:
            self._step(None, self._ask_again)
        if "games" in wanted and self._scope.starts:
            self._step("games", self._games)
        if "z3" in wanted and self._scope.starts:
            self._step("z3", self._z3)
        if self._unstable and not self._failures:
            self._step(None, self._hunt)
        if "exhaustive" not in wanted:
            self._checks["exhaustive"] = Check("skipped", "not asked for")
        return self._verdict()

    def _step(self, name: str | None, work: Callable[[], Check | None]) -> None:
        if self._stopped:
            if name:
                self._checks[name] = Check("skipped", "the run was cut short before it")
            return
        began = time.monotonic()
        try:
            check = work()
        except GaveUp as error:
            self._obstacles.append(str(error))
            self._stopped, check = True, Check("inconclusive", "cut short", log=str(error))
        except Unstable as error:
            self._obstacles.append(str(error))
            self._unstable, check = True, Check("inconclusive", "an answer changed", log=str(error))
        if name and check:
            self._checks[name] = check._replace(seconds=time.monotonic() - began)

    def _ask(self, boards: Iterable[str], note: bool = False) -> Iterable[Answer]:
        if note:
            boards = list(boards)
            self._asked += map(pack, boards)
        return self._recorded.answers(self._side, boards, self._watch)

    def _exhaustive(self, share: Callable[[Ask], Ask] | None) -> Check:
        walk = self._walk
        self._watch.begin(f"as {self._side}, walking")
        try:
            ask = share(partial(self._ask, note=True)) if share else self._ask
            walk.run(ask, admits=self._scope.admits, watch=self._watch)
        except GaveUp as error:
            if walk.bad_line:
                self._confirm(walk.bad_line)
            far = f"move {len(walk.ends)}, with {len(walk.strategy):,} positions"
            raise GaveUp(f"{error} The walk had reached {far}.") from None
        self._asked = self._asked if share else list(walk.strategy.packed)
        if gap := next(
            (answer.gap for answer in walk.strategy.packed.values() if answer.gap), None
        ):
            self._obstacles.append(gap)
        detail = f"{sum(walk.lines):,} lines, {len(walk.strategy):,} positions"
        check = Check("refuted" if walk.bad_line else "proved", detail, log=walk_log(walk))
        return self._held_to_engine(check, walk.bad_line)

    def _held_to_engine(self, check: Check, line: BadLine | None) -> Check:
        if line and not self._confirm(line):
            return check._replace(status="inconclusive", detail="its bad line was not confirmed")
        return check

    def _confirm(self, line: BadLine, seed_offset: int = 0) -> bool:
        """Play the line in a fresh process, under the draws and the hash seed that gave it."""
        self._watch.begin(f"as {self._side}, replaying a bad line")
        draws = line.draws or recorded_draws(line, self._walk.strategy)
        seed, game = self._settings.seed + seed_offset, self._engine.game
        with self._engine.pool(seed) as fresh:
            again = replay(
                partial(fresh.play, self._side), game, self._side, line.start, line.moves, draws
            )
        if again.failure and not again.doubt:
            self._failures.append(again.failure._replace(seed=seed))
            return True
        if again.doubt:
            self._obstacles.append(f"{again.doubt} So its {line.kind} may not be its own fault.")
        elif not self._obstacles:
            self._unstable = True
            board = boards_along(line.start, again.moves)[-1]
            first = self._walk.strategy.get(board)
            if first and again.answer and not first.draws:
                self._obstacles.append(
                    str(hidden_state.changed(board, first, again.answer, "in a fresh process"))
                )
            else:
                self._obstacles.append(
                    f"Some draws lead to a {line.kind} ({' '.join(map(str, line.moves))}), "
                    "but the engine did not repeat it. "
                    "A generator seeded at load (or in a closure) may never make them. "
                    "Verify a file that leaves it unseeded, or return the set of moves."
                )
        return False

    def _ask_again(self) -> None:
        self._watch.begin(f"as {self._side}, asking again")
        strategy = self._walk.strategy
        self._slow = hidden_state.ask_again(self._live, strategy, self._asked, self._watch)
        if not self._engine.ours:
            hidden_state.soak(self._engine, self._live, strategy, self._asked, self._settings.seed)

    def _play(self, board: str, draws: str) -> Answer:
        """A slow answer is taken once from the live process; the rest are asked every time."""
        answer = self._slow.get(board) or self._live.play(self._side, board, draws)
        if answer.slow and not answer.draws:
            self._slow[board] = answer
        return answer

    def _games(self) -> Check:
        self._watch.begin(f"as {self._side}, playing random games")
        from ttt._checks.games import VERSION, Mismatch, play_games

        walk, scope = self._walk, self._scope
        played, finding = play_games(
            walk.game,
            self._side,
            self._play,
            walk.strategy,
            scope.starts,
            self._settings.seed,
            scope.admits,
        )
        if isinstance(finding, Mismatch):
            raise hidden_state.changed(*finding, "in a live game")
        if finding and walk.finished and not walk.bad_line and not self._obstacles:
            raise Disagreement(
                f"A game ended in {finding}, which the walk missed. Please report it."
            )
        log = "\n".join(" ".join(map(str, moves)) for moves in played)
        if not finding:
            return Check("unrefuted", f"{len(played)} random games", log=log, solver=VERSION)
        detail = f"{finding.kind} after {' '.join(map(str, finding.moves)) or 'no moves'}"
        confirmed = self._confirm(finding, seed_offset=1)
        return Check("refuted" if confirmed else "inconclusive", detail, log=log, solver=VERSION)

    def _z3(self) -> Check:
        if self._settings.shard:
            return Check("skipped", "it runs on the whole record, in ttt merge")
        self._watch.begin(f"as {self._side}, asking Z3")
        return self._held_to_engine(*ask_z3(self._walk))

    def _hunt(self) -> None:
        self._watch.begin(f"as {self._side}, hunting for a live loss")
        if found := hidden_state.hunt(
            self._engine, self._side, self._scope.starts, self._settings.seed
        ):
            self._failures.append(found)
            self._checks["games"] = Check("refuted", f"{found.kind} in a live game")

    def _verdict(self) -> Side:
        walk, checks, shard = self._walk, self._checks, self._settings.shard
        complete = [name for name, check in checks.items() if check.status == "proved"]
        if not complete and not self._failures and not self._obstacles:
            self._obstacles.append(
                f"Z3 gave no proof: {checks['z3'].detail}. Add exhaustive to --checks."
            )
        clean: Verdict = "partial" if shard else "proved"
        verdict: Verdict = (
            "refuted" if self._failures else "inconclusive" if self._obstacles else clean
        )
        for name in complete:
            if verdict != clean:
                checks[name] = checks[name]._replace(
                    status="inconclusive",
                    detail="no bad line, but the record may not be the engine's",
                )
            elif shard:
                checks[name] = checks[name]._replace(status="partial")
        faithful = (
            walk.finished
            and not self._unstable
            and not any(a.gap for a in walk.strategy.packed.values())
        )
        whole = faithful and not shard and verdict != "inconclusive"
        shortest = min(self._failures, key=lambda found: len(found.moves), default=None)
        is_minimax = self._engine.ours and self._engine.subject.name == "minimax"  # it wastes none
        return Side(
            verdict,
            positions=len(walk.strategy),
            lines=walk.lines if faithful else None,
            checks=checks,
            counterexample=shortest and commentary.with_blunder(shortest, walk.game, self._side),
            reason=self._obstacles[0] if self._obstacles else "",
            notes=tuple(commentary.wasted_wins(walk.strategy)) if whole and not is_minimax else (),
            odds=odds_against_random(walk) if whole and self._settings.start == "start" else None,
            strategy=walk.strategy if faithful else None,
        )
