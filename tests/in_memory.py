"""A live game with no process behind it, for tests of the walk and the verifier.

An engine here is `reply(board, memory, roll)`. `memory` is a dict that lasts for one process, and
`roll(n)` gives a number below n. It returns a cell, a tuple of cells or a whole `Turn`.
"""

import copy
import random
from threading import Lock

from ttt import engine
from ttt._model.game import Game
from ttt._model.strategy import Answer
from ttt._model.subject import LiveGame, Player, Turn

THREE_BY_THREE = Game()


def perfect(board, memory=None, roll=None):
    return engine.move(board, engine.to_move(board))


def first_free(board, memory=None, roll=None):
    return board.index(".")


class Dice:
    def __init__(self, script):
        script = script.partition("/")[0]
        self.sampler = random.Random(script) if script.startswith("s") else None
        self.planned = [] if self.sampler else [int(n) for n in script.lstrip("e").split(",") if n]
        self.taken, self.widths = [], []

    def __call__(self, width):
        unplanned = self.sampler.randrange(width) if self.sampler else 0
        self.taken.append(self.planned.pop(0) if self.planned else unplanned)
        self.widths.append(width)
        return self.taken[-1]


class MemoryGame(LiveGame):
    def __init__(self, player, memory):
        self.player, self.side, self.memory = player, player.side, memory
        with player.lock:
            player.open_games.add(self)
            player.most_open = max(player.most_open, len(player.open_games))

    def play(self, board, script):
        assert self in self.player.open_games
        with self.player.lock:
            self.player.boards_played.append(board)
        if engine.is_over(board, self.player.game):
            return Turn(Answer(()))
        dice = Dice(script)
        reply = self.player.reply(board, self.memory, dice)
        if not isinstance(reply, Turn):
            reply = Turn(Answer(reply if isinstance(reply, tuple) else (reply,)))
        return reply._replace(rolls=",".join(map(str, dice.taken)), widths=tuple(dice.widths))

    def fork(self):
        assert self in self.player.open_games
        if not self.player.forks:
            return None
        self.player.copies += 1
        return MemoryGame(self.player, copy.deepcopy(self.memory))

    def close(self):
        with self.player.lock:
            self.player.open_games.discard(self)


class MemoryPlayer(Player):
    def __init__(self, reply, side="O", game=THREE_BY_THREE, forks=True, **attributes):
        self.reply, self.side, self.game, self.forks = reply, side, game, forks
        self.lock = Lock()
        self.open_games, self.most_open, self.boards_played = set(), 0, []
        self.starts = self.copies = 0
        vars(self).update(attributes)

    def start(self, seed=0, real=False):
        self.starts += 1
        return MemoryGame(self, {"seed": seed, "real": real, "start": self.starts, "game": 1})

    def games_in_a_row(self, seconds, real=False):
        with self.start(real=real) as game:
            while True:
                yield game
                game.memory["game"] += 1

    def can_fork(self):
        return self.forks
