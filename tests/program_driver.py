"""A console that runs a Python program inside the test, so that the learner needs no process."""

import io
import traceback
from types import SimpleNamespace

from ttt._model.game import Game
from ttt._model.results import EngineLabel
from ttt._model.settings import Settings
from ttt._processes.watch import Watch
from ttt._run import open_claims
from ttt._subjects.consoles.console import ConsoleScreen, ConsoleSession
from ttt._subjects.consoles.prompts import literals_in
from ttt._subjects.programs.opening import open_program
from ttt._subjects.programs.screen import Rolls as RollsTaken
from ttt._subjects.programs.screen import Seen
from ttt._subjects.runtimes.python.chance.rolls import Rolls
from ttt._verifying.run import verify_subject


class _WantsInput(BaseException):
    pass


class _Session(ConsoleSession):
    """It runs the program again from the top for each action. Only `random.choice` is forced."""

    def __init__(self, screen, script):
        super().__init__(screen.literals)
        screen.starts += 1
        self._code, self._start = screen.code, screen.starts
        self._inputs = []
        self.act("", script)

    def act(self, action, script):
        if self.seen.state != "waiting":
            return self.after_the_end()
        self._inputs.append((action, script))
        waiting = iter(self._inputs)
        now = SimpleNamespace()

        def read(prompt=""):
            try:
                typed, script = next(waiting)
            except StopIteration:
                now.output.write(prompt)
                raise _WantsInput from None
            now.output, now.rolls = io.StringIO(), Rolls(script, 10_000)
            return typed

        read()
        names = {
            "input": read,
            "print": lambda *words, **how: print(*words, **how, file=now.output),
            "choice": lambda options: options[now.rolls.below(len(options))],
            "START": self._start,  # stands for chance that ttt cannot see
        }
        seen = Seen("ended")
        try:
            exec(self._code, names)
        except _WantsInput:
            seen = Seen("waiting")
        except SystemExit as stop:
            if stop.code:  # as a terminal tells of it
                seen = Seen("crashed", error=f"status {stop.code}", only_a_status=True)
        except Exception:
            seen = Seen("crashed", error=traceback.format_exc(limit=0))
        rolls = RollsTaken(tuple(now.rolls.widths), now.rolls.replay_script(), now.rolls.capped)
        return self.record(seen._replace(text=now.output.getvalue(), rolls=rolls))

    def close(self):
        pass


class InProcess(ConsoleScreen):
    def __init__(self, source):
        super().__init__(literals_in(source))
        self.code = compile(source.replace("random.choice", "choice"), "game.py", "exec")
        self.starts = 0

    def start(self, script, keypad=None, faithful=False):
        return _Session(self, script)


def opened(screen, menu=(), claims=("never-loses",)):
    """The program as a subject, once its menus and keys have been learned."""
    watch, settings = Watch(lambda _: None, 2000), Settings(jobs=1, claims=claims)
    return open_program(screen, EngineLabel("game.py"), tuple(menu), watch, settings)


def play(source, menu=(), on_failure=lambda *_: None, **settings):
    """What `ttt verify --program` finds. Only the walk is run, unless `checks` says otherwise."""
    screen = InProcess(source) if isinstance(source, str) else source
    settings = Settings(**{"checks": ("exhaustive",), "jobs": 1, **settings})
    with (
        opened(screen, menu, settings.claims) as subject,
        open_claims(settings, Game(), 9) as claims,
    ):
        subject = subject._replace(claims=claims)
        return verify_subject(subject, settings, Watch(lambda _: None, 2000, on_failure))


def counts(result):
    return {mark: side.lines and side.lines[:3] for mark, side in result.sides.items()}


def levels(result):
    return {choice.menu: choice.verdict for choice in result.settings}


def obstacles_of(side):
    return {type(obstacle).__name__ for obstacle in side.obstacles}


def notes_of(result):
    return {note.kind for side in result.sides.values() for note in side.notes}


def paths_of(source):
    """The answers and the side of each game that is found. None of them is walked."""
    with opened(InProcess(source)) as subject:
        return [(player.menu, player.side) for player in subject.players]


def obstacles_before_any_game(source, menu=()):
    """Those that the menus alone put in the way of the first game that is found."""
    with opened(InProcess(source), menu) as subject:
        first, *_ = subject.players
        return [str(obstacle) for obstacle in first.obstacles()]
