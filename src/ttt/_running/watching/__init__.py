"""Runs in the same process as a Python engine: forces its rolls, and notices all other chance.

A whole program can run under it as well as a function:

    installing.install()
    watcher.begin(Rolls("e2,0", max_reruns=10_000))
    ...  # run the engine
    numpy_generators.check()
    watcher.rolls.widths, watcher.steered_by, watcher.decisions
"""
