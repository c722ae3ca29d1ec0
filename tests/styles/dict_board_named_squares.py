import random
import time

board = {'top-L': ' ', 'top-M': ' ', 'top-R': ' ',
         'mid-L': ' ', 'mid-M': ' ', 'mid-R': ' ',
         'low-L': ' ', 'low-M': ' ', 'low-R': ' '}
ROWS, COLS = ['top', 'mid', 'low'], 'LMR'
TRIPLES = [[r + '-' + c for c in COLS] for r in ROWS] + [[r + '-' + c for r in ROWS] for c in COLS]
TRIPLES += [['top-L', 'mid-M', 'low-R'], ['top-R', 'mid-M', 'low-L']]
memo = {}

def winner(board):
    for a, b, c in TRIPLES:
        if board[a] == board[b] == board[c] != ' ':
            return board[a]

def outcome(board, space, letter):
    """How good it is for letter to take space."""
    after = {**board, space: letter}
    key = ''.join(after.values()) + letter
    if key not in memo:
        other = 'O' if letter == 'X' else 'X'
        if winner(after):
            memo[key] = 1
        else:
            memo[key] = -max((outcome(after, s, other) for s in after if after[s] == ' '), default=0)
    return memo[key]

def get_computer_move(board, letter):
    print('Thinking...')
    time.sleep(1)
    scores = {s: outcome(board, s, letter) for s in board if board[s] == ' '}
    top = max(scores.values())
    return random.choice([s for s in scores if scores[s] == top])

def main():
    human = input('X or O? ').upper()
    turn = 'X'
    while not winner(board) and ' ' in board.values():
        for r in ROWS:
            print('|'.join(board[r + '-' + c] for c in COLS))
        space = input('Which space? ') if turn == human else get_computer_move(board, turn)
        if board.get(space) == ' ':
            board[space] = turn
            turn = 'O' if turn == 'X' else 'X'
    print('Winner:', winner(board))

main()
