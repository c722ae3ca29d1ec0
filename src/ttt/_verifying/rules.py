"""The claims about how a program keeps the rules. Known games are played again, under a referee.

A rule that is named is tried in every game. Any other is tried in a few, which cannot prove it.
"""

from collections.abc import Iterable, Sequence

from ttt._model.claims import ENDS_ON_TIME, NAMES_RESULT, REFUSES_TAKEN, RULES
from ttt._model.errors import GaveUp
from ttt._model.evidence import Evidence
from ttt._model.obstacle_kinds import CutShort, Obstacle
from ttt._model.obstacles.of_programs import RuleNotSettled
from ttt._model.referee import Breach, KnownGame, Referee, Trial
from ttt._model.results import Check, ClaimResult, Counterexample
from ttt._model.settings import Settings
from ttt._model.text import counted, one_line
from ttt._processes.threads import jobs_for, side_by_side
from ttt._processes.watch import Watch
from ttt._verifying.last_words import LastWords, winner_of
from ttt._verifying.rule_tables import EMPTY, Table, ToTry, one_for_each_ending, with_new_boards
from ttt._verifying.verdict import decide

NO_PROGRAM = RuleNotSettled("This is about a whole program. A function has no screen to judge.")
_NOT_EVERY_GAME = RuleNotSettled("Not every game was played to its end, so it was only tested.")
_NOT_REPEATED = RuleNotSettled("It seemed to break the rule, but not when it was started again.")
_MAY_BE_A_PICTURE = RuleNotSettled(
    "It has the same words for two outcomes, and ttt cannot judge a picture. Say it in words too."
)
_GAMES_AT_A_TIME = 16


def rules_not_tried(why: Obstacle) -> dict[str, ClaimResult]:
    return dict.fromkeys(RULES, ClaimResult("inconclusive", {}, obstacles=(why,)))


def judge_rules(
    tables: Iterable[Table], settings: Settings, watch: Watch
) -> dict[str, ClaimResult]:
    trials = _Trials(settings, watch)
    try:
        for table in tables:
            watch.begin("trying the rules", "games")
            trials.play_at(table)
    except GaveUp as error:
        trials.doubt(CutShort(str(error)))
    return {rule: trials.result_of(rule) for rule in RULES}


class _Trials:
    def __init__(self, settings: Settings, watch: Watch) -> None:
        self._settings, self._watch, self._named = settings, watch, settings.rules
        self._evidence = dict.fromkeys(RULES, Evidence())
        self._tried = dict.fromkeys(RULES, 0)
        self._says: dict[str, str] = {}

    def play_at(self, table: Table) -> None:
        jobs, waiting = jobs_for(self._settings.jobs, table.referee.most_jobs), self._games(table)
        whole: dict[KnownGame, Trial] = {}
        while waiting and not all(map(self._is_broken, self._named or RULES)):
            now, waiting = waiting[:_GAMES_AT_A_TIME], waiting[_GAMES_AT_A_TIME:]
            if self._is_broken(REFUSES_TAKEN):
                now = [(game, frozenset()) for game, _ in now]
            played = side_by_side(lambda each: table.referee.trial(*each), now, jobs)
            self._watch(len(now))
            for (game, boards), trial in zip(now, played, strict=True):
                self._hear(trial, table.referee, (game, boards))
                if trial.breach and trial.breach.rule == REFUSES_TAKEN:
                    waiting.append((game, frozenset()))  # for the other rules
                elif trial.breach:  # it had no proper end, and may have stopped before some boards
                    untried = {NAMES_RESULT} if trial.moves == game.moves else set(RULES)
                    self.doubt(_NOT_EVERY_GAME, [rule for rule in self._named if rule in untried])
                elif trial.moves == game.moves and not trial.obstacle:
                    whole[game] = trial
        self._judge_last_words(table, whole)
        for obstacle in table.referee.obstacles():
            self.doubt(obstacle, self._named)
        if not table.has_every_board:
            self.doubt(_NOT_EVERY_GAME, self._named)

    def _games(self, table: Table) -> list[ToTry]:
        few = one_for_each_ending(table.games)
        first = [*with_new_boards(few[:1]), *((game, frozenset[str]()) for game in few[1:])]
        first += [(game, frozenset()) for game in table.stopped_early]
        if not self._named:
            return first
        everything = list(with_new_boards(table.games))
        if self._named == (REFUSES_TAKEN,):
            return first + [(game, boards) for game, boards in everything if boards]
        is_tried = REFUSES_TAKEN in self._named
        return first + [(game, boards if is_tried else frozenset()) for game, boards in everything]

    def _hear(self, trial: Trial, referee: Referee, tried: ToTry) -> None:
        self._tried[REFUSES_TAKEN] += trial.taken_cells_tried
        self._tried[ENDS_ON_TIME] += not trial.obstacle
        if trial.obstacle:
            self.doubt(trial.obstacle)
        if trial.breach and not self._is_broken(trial.breach.rule):
            again = referee.trial(*tried, real=True)
            is_repeated = again.breach and again.breach.rule == trial.breach.rule
            self._refute(trial.breach.rule, again, again.breach if is_repeated else None)

    def _judge_last_words(self, table: Table, whole: dict[KnownGame, Trial]) -> None:
        words = LastWords(list(whole.values()))
        self._tried[NAMES_RESULT] += len(whole)
        for winner, said in words.usual().items():
            self._says.setdefault(_outcome(winner, table.side), said)
        if self._is_broken(NAMES_RESULT) or not (pair := words.confusion()):
            return
        if not table.referee.shows_only_words and words.ways_to_end(pair[0]) == 1:
            self.doubt(_MAY_BE_A_PICTURE, [NAMES_RESULT])
            return
        games = {trial.moves: game for game, trial in whole.items()}
        odd, usual = (table.referee.trial(games[each.moves], (), real=True) for each in pair)
        is_followed = (odd.moves, usual.moves) == (pair[0].moves, pair[1].moves)
        is_repeated = is_followed and words.of(odd) == words.of(usual)
        said = one_line(" ".join(words.of(odd)))
        one, other = (_outcome(winner_of(each), table.side) for each in pair)
        what = (
            f"After {one} it says {repr(said) if said else 'nothing'}, just as after {other} "
            f"in the game {' '.join(map(str, usual.moves))}."
        )
        self._refute(NAMES_RESULT, odd, Breach(NAMES_RESULT, what) if is_repeated else None)

    def _refute(self, rule: str, real: Trial, breach: Breach | None) -> None:
        """`breach` is the one that real play has repeated."""
        if breach is None:
            self.doubt(_NOT_REPEATED, [rule])
            return
        failure = Counterexample("claim", EMPTY, real.moves, detail=breach.what, claim=rule)
        found = Evidence(confirmed_failures=(failure._replace(transcript=real.transcript),))
        self._evidence[rule] = self._evidence[rule].joined(found)

    def doubt(self, obstacle: Obstacle, rules: Sequence[str] = RULES) -> None:
        for rule in rules:
            if not self._evidence[rule].obstacles:
                self._evidence[rule] = self._evidence[rule]._replace(obstacles=(obstacle,))

    def _is_broken(self, rule: str) -> bool:
        return bool(self._evidence[rule].confirmed_failures)

    def result_of(self, rule: str) -> ClaimResult:
        tried, evidence = self._tried[rule], self._evidence[rule]
        detail = counted(tried, "taken cell" if rule == REFUSES_TAKEN else "game")
        if not tried:
            evidence = evidence.joined(Evidence(obstacles=(_NOT_EVERY_GAME,)))
        # The games are known ones, so each trial has tested one of them again.
        covered = Evidence({"exhaustive": Check("proved", detail)}, cross_checked=True)
        decision = decide(evidence.joined(covered))
        is_a_sample = decision.verdict == "proved" and rule not in self._named
        return ClaimResult(
            "unrefuted" if is_a_sample else decision.verdict,
            {"exhaustive": Check("unrefuted" if is_a_sample else decision.verdict, detail)},
            decision.counterexample,
            () if decision.counterexample else decision.obstacles,
            applied=tried,
            says=tuple(self._says.items()) if rule == NAMES_RESULT else (),
        )


def _outcome(winner: str | None, side: str) -> str:
    if winner is None:
        return "a draw"
    if side:
        return "a win of its own" if winner == side else "a loss"
    return f"a win of the {'first' if winner == 'X' else 'second'} player"
