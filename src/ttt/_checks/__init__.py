"""The three checks: the walk (`exhaustive.py`), Hypothesis (`games.py`) and Z3 (`smt/`).

Each states the rules in its own terms, and so does `ttt.checker`. That repetition is deliberate:
checks are worth having only if they can disagree. None imports another, or `ttt.engine`.

`every_game.py` is the walk with no games merged, and `sampled_games.py` plays single ones.
"""
