# Three numbers in a line of the magic square always add up to 15.
from itertools import combinations

MAGIC = [2, 7, 6,
         9, 5, 1,
         4, 3, 8]

def has_fifteen(numbers):
    return any(sum(three) == 15 for three in combinations(numbers, 3))

def computer_choice(computer_moves, player_moves):
    left = [n for n in range(1, 10) if n not in computer_moves + player_moves]
    for owner in (player_moves, computer_moves):
        for n in left:
            if has_fifteen(owner + [n]):
                return n
    for n in (5, 2, 4, 6, 8, 1, 3, 7, 9):
        if n in left:
            return n

def draw(computer_moves, player_moves):
    for i, n in enumerate(MAGIC):
        print("O" if n in computer_moves else "X" if n in player_moves else n, end="\n" if i % 3 == 2 else " ")

mine, yours = [], []
while len(mine) + len(yours) < 9:
    draw(mine, yours)
    yours.append(int(input("Your number: ")))
    if has_fifteen(yours):
        print("You won")
        break
    if len(yours) < 5:
        mine.append(computer_choice(mine, yours))
        if has_fifteen(mine):
            print("I won")
            break
