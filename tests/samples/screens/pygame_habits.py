import pygame

from habits import HABITS, Game

pygame.init()
screen = pygame.display.set_mode((310, 310))
font, game = pygame.font.Font(None, 28), None


def middle(i):
    return i % 3 * 103 + 52, i // 3 * 103 + 52


while True:
    for event in pygame.event.get(pygame.MOUSEBUTTONDOWN):
        x, y = event.pos
        if game:
            game.click(y // 104 * 3 + x // 104)
        else:
            game = Game(HABITS[y // 31])
    screen.fill("white")
    for row, habit in enumerate([] if game else HABITS):
        screen.blit(font.render(habit, True, "black"), (10, row * 31 + 5))
    for i, mark in enumerate(game.board if game else []):
        x, y = middle(i)
        if mark == "X":
            pygame.draw.line(screen, "black", (x - 30, y - 30), (x + 30, y + 30), 8)
            pygame.draw.line(screen, "black", (x + 30, y - 30), (x - 30, y + 30), 8)
        if mark == "O":
            pygame.draw.circle(screen, "black", (x, y), 34, 7)
    if game and game.line():
        pygame.draw.line(screen, "red", middle(game.line()[0]), middle(game.line()[2]), 6)
    if game and game.result():
        screen.blit(font.render(game.result(), True, "blue"), (10, 140))
    pygame.display.flip()
    if game and game.result() and game.habit == "resets later":
        pygame.time.wait(2000)
        game = Game(game.habit)
