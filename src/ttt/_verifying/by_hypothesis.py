"""The evidence of random games against the live engine."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from ttt._boards import boards_along
from ttt._checks.games import Games, Mismatch, Play, free_cells, play_games
from ttt._checks.hunting import VERSION
from ttt._checks.opponent import Punisher
from ttt._model.claims import Claim
from ttt._model.errors import Disagreement
from ttt._model.evidence import Evidence
from ttt._model.obstacles.of_functions import AnswerChanged
from ttt._model.results import BadLine, Check
from ttt._model.strategy import Answer
from ttt._model.subject import LIVE_SEED, LiveGame
from ttt._model.text import counted, line_text
from ttt._verifying.confirming import confirmed_check
from ttt._verifying.side_run import SideRun

_GAMES_OF_A_PROGRAM = 100  # fewer than of a function, since each may cost a fresh start


def gather(run: SideRun, so_far: Evidence) -> Evidence:
    if not run.starts:
        return Evidence({"games": Check("skipped", "this shard has no position to start from")})
    if run.log.obstacles:
        return Evidence({"games": Check("skipped", "ttt played sampled games of its own instead")})
    run.announce("playing random games", "games")
    hunt = _against_a_function if run.subject.function else _against_a_program
    evidence, unbroken = Evidence(), list(run.claims)
    while unbroken:  # one hunt serves all the claims, and begins again whenever it breaks some
        try:
            games = hunt(run, so_far, unbroken)
        except _LostTrack:
            lost = Check("inconclusive", "a game could not be followed")
            return evidence.joined(Evidence({"games": lost}))
        check, finding = check_of(games), games.finding
        if not isinstance(finding, BadLine):
            changed = (AnswerChanged(*finding, "in a random game"),) if finding else ()
            return evidence.joined(Evidence({"games": check}, obstacles=changed))
        for claim in [claim for claim in unbroken if claim.is_broken_by(finding)]:
            unbroken.remove(claim)
            _require_no_proof(so_far.about(claim), finding)
            found = confirmed_check(run, claim, "games", check, finding, LIVE_SEED)
            evidence = evidence.joined(found)
    return evidence


def _require_no_proof(so_far: Evidence, finding: BadLine) -> None:
    if so_far.has_check("proved") and not so_far.obstacles:
        raise Disagreement(f"A game ended in {finding.text}, which a complete check missed.")


def check_of(games: Games) -> Check:
    """What the games say, before the engine is asked to repeat a bad line."""
    log = "\n".join(line_text(game.start, game.moves) for game in games.played)
    if games.finding is None:
        detail = counted(len(games.played), "distinct game")
        return Check("unrefuted", detail, log=log, solver=VERSION)
    if isinstance(games.finding, Mismatch):
        return Check("inconclusive", "an answer changed", log=log, solver=VERSION)
    return Check("refuted", games.finding.text, log=log, solver=VERSION)


def _play(run: SideRun, play: Play, count: int | None, claims: Sequence[Claim]) -> Games:
    seeks_a_loss = any(claim.judge is None for claim in claims)
    return play_games(
        run.game,
        run.side,
        play,
        run.record,
        run.starts,
        run.settings.seed,
        run.admits,
        count=count,
        opponent=Punisher(run.game) if seeks_a_loss else free_cells,
        claims=claims,
    )


def _against_a_function(run: SideRun, so_far: Evidence, claims: Sequence[Claim]) -> Games:
    """All in one process. A slow answer is not asked for over and over."""
    slow: dict[tuple[str, str], Answer] = {}
    if so_far.cross_checked and not run.has_every_game:
        entries = run.record.entries()
        slow = {(board, ""): each for board, each in entries if each.slow and not each.rolls}

    def play(board: str, rolls: str) -> Answer:
        known = slow.get((board, "")) or slow.get((board, rolls))
        answer = known or run.function.live.play(run.side, board, rolls)
        if answer.slow and not run.has_every_game:  # or it remembers, and must see every move
            slow[board, rolls if answer.rolls else ""] = answer
        return answer

    return _play(run, play, run.settings.games, claims)


def _against_a_program(run: SideRun, so_far: Evidence, claims: Sequence[Claim]) -> Games:
    with closing(_Program(run)) as program:
        games = _play(run, program, run.settings.games or _GAMES_OF_A_PROGRAM, claims)
    if isinstance(games.finding, BadLine):
        draws = "/".join(program.exact_rolls(games.finding)).split("/")
        return games._replace(finding=games.finding._replace(rolls=tuple(draws)))
    return games


class _LostTrack(Exception):
    """The game could not be followed. An obstacle in the log says why."""


class _Program:
    """Answers the boards of one game after another, each game from a fresh start."""

    def __init__(self, run: SideRun) -> None:
        self._run = run
        self._game: LiveGame | None = None
        self._exact: dict[tuple[str, str], str] = {}

    def __call__(self, board: str, script: str) -> Answer:
        if self._game is None or self._run.side not in board:
            self.close()
            self._run.watch(1)
            self._game = self._run.player.start(LIVE_SEED)
        turn = self._game.play(board, script)
        if obstacle := turn.obstacle or turn.answer.unenumerated:
            self._run.log.add_obstacle(obstacle)
            raise _LostTrack
        self._exact[board, script] = turn.rolls
        return turn.answer

    def exact_rolls(self, line: BadLine) -> Iterator[str]:
        first_turn = 0 if self._run.side == "X" else 1
        boards = boards_along(line.start, line.moves)[first_turn::2]
        return (self._exact[turn] for turn in zip(boards, line.rolls, strict=False))

    def close(self) -> None:
        if self._game:
            self._game.close()
