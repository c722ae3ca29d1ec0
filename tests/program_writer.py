"""Writes console programs as people do, around engines whose counts are known."""

from typing import NamedTuple

from hypothesis import strategies as st

# Lines won, drawn and lost, as X and as O.
COUNTS = {
    "minimax": {"X": (71, 2, 0), "O": (386, 183, 0)},
    "first-free": {"X": (83, 16, 58), "O": (200, 36, 429)},
}
BEST = "engine.move(board, engine.to_move(board))"
ENGINES = {
    "minimax": BEST,
    "first-free": "board.index('.')",
}

# Each reads one move, and may raise ValueError.
KEYS = {
    "phone": "return int(input('Your move (1-9): ')) - 1",
    "number pad": "return [7, 8, 9, 4, 5, 6, 1, 2, 3].index(int(input('Zug? ')))",
    "from 0": "return int(input('Pick a square, 0-9: '))",
    "A1": "r, c = input('Square: ').upper(); return 'ABC'.index(r) * 3 + '123'.index(c)",
    "1a": "r, c = input('> '); return '123'.index(r) * 3 + 'abc'.index(c)",
    "one line": "r, c = input('Fila y columna: ').split(); "
    "return '012'.index(r) * 3 + '012'.index(c)",
    "comma": "r, c = input('row,col: ').split(','); return '123'.index(r) * 3 + '123'.index(c)",
    "two prompts": "r, c = int(input('Row: ')), int(input('Column: ')); "
    "return [1, 2, 3].index(r) * 3 + [1, 2, 3].index(c)",
}

# Each prints `rows`, three lists of three strings.
LAYOUTS = {
    "bars": r"print('\n---+---+---\n'.join(' ' + ' | '.join(row) for row in rows))",
    "spaces": r"print('\n'.join(' '.join(row) for row in rows) + '\n')",
    "labels": "print('   1   2   3'); "
    "[print(n + '  ' + ' | '.join(r)) for n, r in zip('ABC', rows)]",
    "box": r"print('┌───┬───┬───┐\n' + '\n├───┼───┼───┤\n'.join('│ ' + ' │ '.join(row) + ' │' "
    r"for row in rows) + '\n└───┴───┴───┘')",
    "padded": r"print('\n-----------\n'.join('   |   |\n ' + ' | '.join(row) + '\n   |   |' "
    "for row in rows))",
    "brackets": "[print(''.join(f'[{c}]' for c in row)) for row in rows]",
    "long labels": "[print(f'Row {n}:', *('    ' + (c.strip() or '*') for c in row)) "
    "for n, row in enumerate(rows)]",
    "one line": "print(str([c.strip() or None for c in cells]).replace('None', 'null'))",
    "lists": "[print(row) for row in rows]",
    "beside a key": "[print(' | '.join(row), '     ', "
    "' | '.join(str(3 * n + i) for i in (1, 2, 3))) "
    "for n, row in enumerate(rows)]",
    "coloured": r"[print('|'.join(f'\x1b[31m {c} \x1b[0m' for c in row)) for row in rows]",
}
MARKS = {"letters": ("X", "O"), "lower case": ("x", "o"), "emoji": ("❌", "⭕")}
EMPTIES = {
    "blank": "' '",
    "dot": "'.'",
    "underscores above": "'_ '[cell // 6]",
    "digit": "str(cell + 1)",
    "keycap": r"f'{cell + 1}\ufe0f\u20e3'",
}

MENUS = {
    "name": "name = input('What is your name? '); print('Hello,', name)",
    "pause": "print('Get three in a row. Use the keys 1-9.'); input('Press Enter to begin')",
    "mark": """
while (mark := input('X o O? ').upper()) not in ('X', 'O'):
    pass
if mark == 'O':
    marks.reverse()""",
    "players": """
print('1. One player\\n2. Two players\\n3. Quit')
while (players := input('Choice: ')) not in ('1', '2', '3'):
    print('No such choice.')
if players == '3':
    raise SystemExit
two_players = players == '2'""",
}
STARTERS = {
    "person": "",
    "program": "program_starts = True",
    "asks": "program_starts = not input('Do you want to go first? (y/n) ').lower().startswith('y')",
    "random": "program_starts = random.choice([False, True])",
}
SIDES = {"person": "O", "program": "X", "asks": "XO", "random": "XO"}

TEMPLATE = """\
import os, random, time
from ttt import engine

marks, program_starts, two_players = list({marks}), False, False

def show(board):
    {clear}
    drawn = dict(zip('OX' if program_starts else 'XO', marks))
    cells = [drawn.get(mark) or {empty} for cell, mark in enumerate(board)]
    rows = [cells[0:3], cells[3:6], cells[6:9]]
    {layout}

def read_move():
    {keys}

def ask(board):
    while True:
        try:
            cell = read_move()
            if 0 <= cell < 9 and board[cell] == '.':
                return cell
        except ValueError:
            pass
        print('Try again.')

def choose(board):
    return {engine}

def play():
    board = '.' * 9
    while not engine.is_over(board):
        if (engine.to_move(board) == 'X') == program_starts and not two_players:
            {before_reply}
            board = engine.play(board, choose(board))
        else:
            show(board)
            board = engine.play(board, ask(board))
    show(board)
    print('Game over.')

{key_first}
{menus}
{starter}
play()
{again}
"""


class Style(NamedTuple):
    engine: str = "minimax"
    keys: str = "phone"
    layout: str = "bars"
    marks: str = "letters"
    empty: str = "blank"
    menus: tuple[str, ...] = ()
    starter: str = "person"
    key_first: bool = False
    clears: bool = False
    shows_both_moves: bool = False
    offers_another: bool = False

    @property
    def counts(self):
        return {side: COUNTS[self.engine][side] for side in SIDES[self.starter]}

    @property
    def source(self):
        return TEMPLATE.format(
            marks=MARKS[self.marks],
            clear=r"print('\x1b[H\x1b[2J', end='')" if self.clears else "pass",
            empty=EMPTIES[self.empty],
            layout=LAYOUTS[self.layout],
            keys=KEYS[self.keys],
            engine=ENGINES.get(self.engine, self.engine),
            before_reply="show(board); print('Thinking...')" if self.shows_both_moves else "pass",
            key_first=r"print(' 1 | 2 | 3\n---+---+---\n 4 | 5 | 6\n---+---+---\n 7 | 8 | 9\n')"
            * self.key_first,
            menus="\n".join(MENUS[menu] for menu in self.menus),
            starter=STARTERS[self.starter],
            again="while input('Again? (y/n) ') == 'y': play()" * self.offers_another,
        )


STARTS = Style(starter="program")  # as X it has only 73 lines
PROVED = {"X": COUNTS["minimax"]["X"]}
REPLY = "board = engine.play(board, choose(board))"
RARE = "board == 'XXO.O....'"  # minimax gets here as X, and must block at 6


def with_engine(engine):
    return STARTS._replace(engine=engine).source


def asking(question, style=STARTS):
    """The program asks this first. It plays badly if that sets `weak`."""
    source = style._replace(engine=f"board.index('.') if weak else {BEST}").source
    return source.replace("\nplay()", f"\nweak = False\n{question}\nplay()")


styles = st.builds(
    Style,
    engine=st.sampled_from(list(ENGINES)),
    keys=st.sampled_from(list(KEYS)),
    layout=st.sampled_from(list(LAYOUTS)),
    marks=st.sampled_from(list(MARKS)),
    empty=st.sampled_from(list(EMPTIES)),
    menus=st.lists(st.sampled_from(list(MENUS)), max_size=3, unique=True).map(tuple),
    starter=st.sampled_from(list(STARTERS)),
    key_first=st.booleans(),
    clears=st.booleans(),
    shows_both_moves=st.booleans(),
    offers_another=st.booleans(),
)
