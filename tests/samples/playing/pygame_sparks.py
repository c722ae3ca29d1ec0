import random, sys
import pygame
import brain
pygame.init()
screen = pygame.display.set_mode((300, 300))
font = pygame.font.Font(None, 80)
b, sparks = [" "] * 9, []

while True:
    for event in pygame.event.get():
        if event.type == pygame.QUIT: sys.exit()
        if event.type == pygame.MOUSEBUTTONDOWN and not brain.over(b):
            i = event.pos[1] // 100 * 3 + event.pos[0] // 100
            if b[i] == " ":
                b[i] = "X"
                if not brain.over(b): b[brain.best(b)] = "O"
                sparks = [(random.uniform(0, 300), random.uniform(0, 4)) for _ in range(20)]
    screen.fill("white")
    for i, m in enumerate(b):
        pygame.draw.rect(screen, "grey", (i % 3 * 100, i // 3 * 100, 100, 100), 2)
        screen.blit(font.render(m, True, "black"), (i % 3 * 100 + 30, i // 3 * 100 + 25))
    for spark in sparks: pygame.draw.circle(screen, "gold", spark, 2)
    pygame.display.flip()
