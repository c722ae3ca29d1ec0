"""`search` against `greedy.py` on 15x15:5: python -m benchmarks.gomoku [GAMES]."""

import random
import runpy
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from ttt import engine
from ttt._model.game import Game
from ttt._players import search

GOMOKU = Game(15, 15, 5)
GREEDY = runpy.run_path(str(Path(__file__).parent.parent / "examples/engines/greedy.py"))["move"]
MIDDLE = [row * 15 + column for row in range(4, 11) for column in range(4, 11)]


def opening(seed):
    """Two marks each, anywhere in the middle seven rows and columns."""
    board = "." * GOMOKU.cells
    for cell in random.Random(seed).sample(MIDDLE, 4):
        board = engine.play(board, cell)
    return board


def play(board, side):
    """The result for `search` playing `side`, and the CPU seconds of each of its moves."""
    seconds = []
    while not engine.is_over(board, GOMOKU):
        player = engine.to_move(board)
        started = time.process_time()
        cell = (search.move if player == side else GREEDY)(board, player, GOMOKU)
        if player == side:
            seconds.append(time.process_time() - started)
        assert board[cell] == "."
        board = engine.play(board, cell)
    return {side: "won", None: "drawn"}.get(engine.winner(board, GOMOKU), "lost"), seconds


def row(name, games):
    results = Counter(result for result, _ in games)
    seconds = [move for _, moves in games for move in moves]
    return (
        f"| {name} | {len(games)} | {results['won']} | {results['drawn']} | {results['lost']} "
        f"| {len(seconds):,} | {statistics.mean(seconds):.2f} s | {max(seconds):.2f} s |"
    )


def main(count=100):
    # Each opening is played from both sides, so that a lucky one favours neither engine.
    games = [play(opening(number // 2), "XO"[number % 2]) for number in range(max(count, 2))]
    print("| `search` as | games | won | drawn | lost | moves | mean move | slowest move |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    print(row("X", games[::2]), row("O", games[1::2]), row("both", games), sep="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
