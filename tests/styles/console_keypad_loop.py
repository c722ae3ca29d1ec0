# Tic Tac Toe - you are X, the computer is O. Squares follow the number pad.
from functools import lru_cache

WINS = [(7, 8, 9), (4, 5, 6), (1, 2, 3), (7, 4, 1), (8, 5, 2), (9, 6, 3), (7, 5, 3), (9, 5, 1)]
theBoard = [' '] * 10

def show(b):
    for r in (7, 4, 1):
        print(' ' + ' | '.join(b[r:r + 3]))

def won(b, letter):
    return any(b[i] == b[j] == b[k] == letter for i, j, k in WINS)

@lru_cache(maxsize=None)
def rate(b, turn):
    if won(b, 'O'):
        return 1
    if won(b, 'X'):
        return -1
    if ' ' not in b[1:]:
        return 0
    nxt = 'X' if turn == 'O' else 'O'
    scores = [rate(b[:i] + (turn,) + b[i + 1:], nxt) for i in range(1, 10) if b[i] == ' ']
    return max(scores) if turn == 'O' else min(scores)

def pickSquare(b):
    best, choice = -2, 0
    for i in range(1, 10):
        if b[i] == ' ':
            copy = b[:]
            copy[i] = 'O'
            s = rate(tuple(copy), 'X')
            if s > best:
                best, choice = s, i
    return choice

name = input('What is your name? ')
myTurn = input('Do you want to go first? (y/n) ').lower().startswith('y')
while True:
    if myTurn:
        show(theBoard)
        go = input(name + ', pick a square (1-9): ')
        if not go.isdigit() or not 1 <= int(go) <= 9 or theBoard[int(go)] != ' ':
            print('Try again.')
            continue
        theBoard[int(go)] = 'X'
    else:
        theBoard[pickSquare(theBoard)] = 'O'
    if won(theBoard, 'X') or won(theBoard, 'O'):
        print('You win!' if myTurn else 'I win!')
        break
    if ' ' not in theBoard[1:]:
        print('Tie!')
        break
    myTurn = not myTurn
