from dataclasses import dataclass
from enum import Enum
from functools import cache

class Side(Enum):
    CROSS = "X"
    NOUGHT = "O"

MASKS = (0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)

@dataclass(frozen=True)
class Position:
    mover: int = 0
    waiter: int = 0
    side: Side = Side.CROSS

    def actions(self):
        return [i for i in range(9) if not (self.mover | self.waiter) >> i & 1]

    def apply(self, action):
        side = Side.NOUGHT if self.side is Side.CROSS else Side.CROSS
        return Position(self.waiter, self.mover | 1 << action, side)

    @property
    def lost(self):
        return any(self.waiter & m == m for m in MASKS)

@cache
def utility(state: Position) -> int:
    if state.lost:
        return -1
    return max((-utility(state.apply(a)) for a in state.actions()), default=0)

def choose_action(state: Position) -> int:
    return min(state.actions(), key=lambda a: utility(state.apply(a)))

if __name__ == "__main__":
    state = Position()
    while state.actions() and not state.lost:
        action = int(input("> ")) if state.side is Side.CROSS else choose_action(state)
        print(state.side.value, "takes", action)
        state = state.apply(action)
