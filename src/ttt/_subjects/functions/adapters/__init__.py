"""Writes an adapter: a few lines of native `move` that make one call of the user's function.

The host runs it with a few names set: `engine`, the user's file; `game`; `assign`, which sets one
of the file's variables; and for JavaScript `finished`, which waits for a call's timers.
"""
