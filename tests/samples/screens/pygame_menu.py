"""A drawn menu, sound, a hover colour, a timer, and a banner in the same frame as the last move."""
import sys

import pygame

WINS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
pygame.init()
pygame.mixer.init()
beep = pygame.mixer.Sound(buffer=bytes(64))
screen = pygame.display.set_mode((300, 260))
font = pygame.font.SysFont(None, 30)
board = [""] * 9
tiles = [pygame.Rect(45 + i % 3 * 70, 30 + i // 3 * 70, 62, 62) for i in range(9)]


def over():
    return "" not in board or any(board[a] == board[b] == board[c] != "" for a, b, c in WINS)


def write(words, middle, colour="black"):
    picture = font.render(words, True, colour)
    return screen.blit(picture, picture.get_rect(center=middle))


screen.fill("white")
button = write("Play", (150, 60))
write("Press C and I begin", (150, 160))
pygame.display.update()
while True:
    event = pygame.event.wait()
    if event.type == pygame.MOUSEBUTTONUP and button.collidepoint(event.pos):
        break
    if event.type == pygame.KEYDOWN and event.key == pygame.K_c:
        board[0] = "O"
        break

clock = pygame.time.Clock()
thinking = False
while True:
    for event in pygame.event.get():
        if event.type == pygame.USEREVENT:
            board[board.index("")] = "O"
            thinking = False
            beep.play()
    screen.fill("white")
    for i, tile in enumerate(tiles):
        hovered = tile.collidepoint(pygame.mouse.get_pos())
        if hovered and pygame.mouse.get_pressed()[0] and not board[i] and not thinking:
            board[i] = "X"
            thinking = not over()
            pygame.time.set_timer(pygame.USEREVENT, 2500 * thinking, loops=1)
        pygame.draw.rect(screen, "yellow" if hovered else "grey", tile)
        write(board[i], tile.center)
    if over():
        shade = pygame.Surface((300, 260), pygame.SRCALPHA)
        shade.fill((0, 0, 80, 220))
        screen.blit(shade, (0, 0))
        write("Game over", (150, 130), "white")
        pygame.display.flip()
        pygame.time.wait(3000)
        while pygame.mixer.get_busy():
            pass
        pygame.quit()
        sys.exit()
    pygame.display.flip()
    clock.tick(60)
