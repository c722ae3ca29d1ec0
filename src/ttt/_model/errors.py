"""The ways a run can end early, each with its exit code."""

from threading import get_ident


class TttError(Exception):
    """Carries a message for the user: the cause, then the next step."""

    exit_code = 3


class BadInput(TttError, ValueError):
    """Bad usage, or an engine or file that cannot be loaded."""

    exit_code = 2


class BadSyntax(BadInput):
    """The engine's source is not valid, so it would fail on any machine."""


class Disagreement(TttError):
    """A fault in ttt itself, such as two complete checks that judge one strategy differently."""

    def __str__(self) -> str:
        return f"{super().__str__()} This is a fault in ttt; please report it."


class GaveUp(TttError):
    """A time-out or a limit was reached, so nothing is proved and nothing refuted."""

    exit_code = 4

    def __init__(self, message: str, board: str | None = None) -> None:
        """`board` is the one that the engine was working on, where that is known."""
        super().__init__(message)
        self.board = board


class Hung(GaveUp):
    """The engine took longer than --timeout."""

    def __init__(self, message: str, board: str | None = None) -> None:
        advice = "An endless loop is a likely cause. If it is only slow, raise --timeout."
        super().__init__(f"{message} {advice}", board)
        self._thread: int | None = get_ident()

    def say_when(self, words: str) -> None:
        """Only the game that hung may, though all the games of one browser get this error."""
        if self._thread == get_ident():
            self._thread, self.args = None, (f"{words} {self}",)
