"""Holds a Python engine's chance and time: it forces each roll, and notices every other source.

installing.install()
rolls = watcher.begin("e2,0", most_branches=10_000)
...  # run the engine
numpy_generators.check()
rolls.widths, watcher.source
"""
