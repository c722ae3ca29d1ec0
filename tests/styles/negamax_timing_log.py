"""Assignment 2: negamax with alpha-beta pruning."""
import logging
import math
import time

logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
nodes = 0

def line_sums(grid):
    yield from map(sum, grid)
    yield from map(sum, zip(*grid))
    yield grid[0][0] + grid[1][1] + grid[2][2]
    yield grid[0][2] + grid[1][1] + grid[2][0]

def blanks(grid):
    return [(r, c) for r in range(3) for c in range(3) if grid[r][c] == 0]

def negamax(grid, depth, alpha, beta, color):
    global nodes
    nodes += 1
    if -3 * color in line_sums(grid):
        return -1 - depth, None
    if depth == 0 or not blanks(grid):
        return 0, None
    best, best_cell = -math.inf, None
    for r, c in blanks(grid):
        grid[r][c] = color
        value = -negamax(grid, depth - 1, -beta, -alpha, -color)[0]
        grid[r][c] = 0
        if value > best:
            best, best_cell = value, (r, c)
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return best, best_cell

if __name__ == "__main__":
    grid = [[0] * 3 for _ in range(3)]
    color = 1
    while blanks(grid) and not {3, -3} & set(line_sums(grid)):
        if color == 1:
            r, c = map(int, input("row col: ").split())
        else:
            start = time.perf_counter()
            _, (r, c) = negamax(grid, 9, -math.inf, math.inf, color)
            logging.info("%d nodes in %.3fs", nodes, time.perf_counter() - start)
        grid[r][c] = color
        print("\n".join(" ".join(".XO"[v] for v in row) for row in grid))
        color = -color
