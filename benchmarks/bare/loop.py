"""Plays every game of a Python program: it forks at each choice but the last, and at each roll.

It knows that the keys are 1 to 9, and reads the program's variable `board`.
"""

import builtins
import os
import random
import runpy
import sys


def choose(options):
    *others, last = options
    for option in others:
        if os.fork() == 0:
            return option
        os.wait()
    return last


def keyboard(prompt):
    if "(y/n)" in prompt:
        return choose("yn")
    board = sys._getframe(1).f_globals["board"]
    return choose([str(cell + 1) for cell in range(9) if board[cell] == " "])


builtins.input, random.choice = keyboard, choose
runpy.run_path(sys.argv[1], run_name="__main__")
os.write(2, b".")  # one for each game
os._exit(0)
