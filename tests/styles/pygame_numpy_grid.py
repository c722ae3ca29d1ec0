import sys
import numpy as np
import pygame

pygame.init()
SIZE = 300
CELL = SIZE // 3
screen = pygame.display.set_mode((SIZE, SIZE))
board = np.zeros((3, 3))
seen = {}

def mark_square(row, col, player):
    board[row][col] = player

def check_win(player):
    m = board == player
    return m.all(axis=0).any() or m.all(axis=1).any() or m.diagonal().all() or m.T.diagonal().all()

def minimax(depth, is_maximizing):
    key = (board.tobytes(), is_maximizing)
    if key not in seen:
        if check_win(2):
            seen[key] = 1
        elif check_win(1):
            seen[key] = -1
        elif board.all():
            seen[key] = 0
        else:
            scores = []
            for r, c in np.argwhere(board == 0):
                board[r][c] = 2 if is_maximizing else 1
                scores.append(minimax(depth + 1, not is_maximizing))
                board[r][c] = 0
            seen[key] = max(scores) if is_maximizing else min(scores)
    return seen[key]

def best_move():
    best, move = -1000, None
    for r, c in np.argwhere(board == 0):
        board[r][c] = 2
        score = minimax(0, False)
        board[r][c] = 0
        if score > best:
            best, move = score, (r, c)
    if move is None:
        return False
    mark_square(move[0], move[1], 2)
    return True

while True:
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            sys.exit()
        if event.type == pygame.MOUSEBUTTONDOWN and not check_win(2):
            row, col = event.pos[1] // CELL, event.pos[0] // CELL
            if board[row][col] == 0:
                mark_square(row, col, 1)
                if not check_win(1):
                    best_move()
    for r, c in np.argwhere(board != 0):
        colour = "red" if board[r][c] == 1 else "blue"
        pygame.draw.circle(screen, colour, (c * CELL + 50, r * CELL + 50), 35)
    pygame.display.update()
