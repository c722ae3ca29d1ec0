"""A class beside its submissions alone, a second run with one changed, and memory at two sizes:
python -m benchmarks.classes [SIZE].

SIZE is 30 by default. The submissions are quick console games: as a file, a folder, a notebook and
an archive, in Python and in C. To keep it short, only the walk is run.
"""

import json
import sys
import tempfile
from itertools import cycle
from pathlib import Path
from zipfile import ZipFile

from benchmarks.measure import Cost, run, table

IN_PYTHON = """\
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
board = [str(number) for number in range(1, 10)]
def wins(mark):
    return any(all(board[int(cell)] == mark for cell in line) for line in LINES)
for turn in range(5):
    board[next(int(cell) for cell in "ORDER" if board[int(cell)].isdigit())] = "X"
    print("\\n".join(" | ".join(board[row : row + 3]) for row in (0, 3, 6)))
    if wins("X") or turn == 4:
        break
    while (typed := input("Your move (1-9): ")) not in board or not typed.isdigit():
        print("Try again.")
    board[int(typed) - 1] = "O"
    if wins("O"):
        break
print("I win." if wins("X") else "You win." if wins("O") else "A draw.")
"""
IN_C = """\
#include <stdio.h>
char b[] = "123456789";
int wins(char m) {
  for (const char *l = "012345678036147258048246"; *l; l += 3)
    if (b[l[0] - '0'] == m && b[l[1] - '0'] == m && b[l[2] - '0'] == m) return 1;
  return 0;
}
int main(void) {
  for (int turn = 0, typed; !wins('O'); turn++) {
    const char *cell = "ORDER";
    while (b[*cell - '0'] > '9') cell++;
    b[*cell - '0'] = 'X';
    for (int i = 0; i < 9; i++) printf(i % 3 == 2 ? "%c\\n" : "%c | ", b[i]);
    if (wins('X') || turn == 4) break;
    do {
      printf("Your move (1-9): ");
      if (scanf("%d", &typed) != 1) return 0;
    } while (typed < 1 || typed > 9 || b[typed - 1] > '9');
    b[typed - 1] = 'O';
  }
  puts(wins('X') ? "I win." : wins('O') ? "You win." : "A draw.");
}
"""
ORDERS = ("402681357", "012345678", "487621350")
FORMS = (".py", "/game.c", ".ipynb", "/game.py", ".zip")
REFUTED = 1


def hand_in(folder, size):
    for number, form, order in zip(range(size), cycle(FORMS), cycle(ORDERS)):
        path = folder / f"student{number:03}{form}"
        path.parent.mkdir(parents=True, exist_ok=True)
        code = (IN_C if form.endswith(".c") else IN_PYTHON).replace("ORDER", order)
        if form == ".zip":
            with ZipFile(path, "w") as archive:
                archive.writestr("game.py", code)
        elif form == ".ipynb":
            path.write_text(json.dumps({"cells": [{"cell_type": "code", "source": code}]}))
        else:
            path.write_text(code)
    return folder


def verify(*arguments, every=None):
    how = ["--checks", "exhaustive"]
    return run("-m", "ttt", "verify", *arguments, *how, exits=(REFUTED,), every=every)


def compare(heading, unit, *rows):
    (_, first), (_, second) = rows
    figures = [[name, f"{figure:.1f} {unit}"] for name, figure in rows]
    table(["class", heading], *figures, ["ratio", f"{second / first:.2f}"])


def main(work, size):
    course, out = hand_in(work / "class", size), work / "graded"
    each = [
        verify(entry, "--jobs", 1, "--out", work / "alone" / entry.name)
        for entry in course.iterdir()
    ]
    alone = Cost(*map(sum, zip(*each, strict=True)))
    first = verify("--class", course, "--out", out)
    with (course / "student000.py").open("a") as file:
        file.write("# handed in again\n")
    again = verify("--class", course, "--out", out)
    together = f"{size} on every core", first.seconds
    compare("time", "s", (f"{size} alone, with --jobs 1", alone.seconds), together)
    compare("time", "s", together, ("again, with one changed", again.seconds))

    sizes = max(size // 3, len(FORMS)), size
    folders = [hand_in(work / f"of{n}" / "class", n) for n in sizes]
    costs = [verify("--class", each, "--out", each.with_name("out"), every=0.5) for each in folders]
    rows = [(f"{n} engines", cost.megabytes) for n, cost in zip(sizes, costs, strict=True)]
    compare("memory", "MB", *rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), int(sys.argv[1]) if len(sys.argv) > 1 else 30)
