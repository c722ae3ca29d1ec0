"""Speaks the line protocol. Its argument says how it answers, and it logs each question."""

import sys

print("a line for the log", file=sys.stderr, flush=True)
for question in sys.stdin:
    with open("questions.txt", "a") as log:
        log.write(question)
    game, board, player = question.split()
    free = [str(cell) for cell, mark in enumerate(board) if mark == "."]
    answers = {"first": free[0], "all": " ".join(free), "nonsense": "pass"}
    if sys.argv[1] != "silent":
        print(answers[sys.argv[1]], flush=True)
