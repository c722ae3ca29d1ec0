"""The three checks.

Each states the rules in its own terms, and so does `ttt.checker`. That repetition is deliberate:
checks are worth having only if they can disagree. None imports another, or `ttt.engine`.
"""
