"""A test to paste. It is offered only once it has been seen to fail."""

import sys

from ttt._explaining.case import Case
from ttt._explaining.commands import replay_words
from ttt._model.claims import NEVER_LOSES
from ttt._model.game import Game
from ttt._processes.process_tree import run_to_end

_SECONDS = 120


def failing_test(case: Case, board: str) -> str:
    """It asks a function about the board, or else replays the game. Empty if neither fails."""
    result = case.result
    at_board = ["explain", *result.label.arguments, "--at", board]
    at_board += ["--game", str(result.game)] if result.game != Game() else []
    at_board += ["--claim", case.claim.name] if case.claim != NEVER_LOSES else []
    tests = {} if case.is_a_program else {"holds_on_this_board": at_board}
    tests["holds_in_this_game"] = replay_words(result, case.side, case.failure)
    for name, words in tests.items():
        if run_to_end([sys.executable, "-P", "-m", "ttt", *words], timeout=_SECONDS).status == 1:
            return (
                f"import subprocess\nimport sys\n\ndef test_{name}():\n    command = {words!r}\n"
                '    ttt = [sys.executable, "-P", "-m", "ttt"]\n'
                "    assert subprocess.run([*ttt, *command]).returncode == 0"
            )
    return ""
