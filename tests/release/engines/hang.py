"""Never answers. It leaves a file to show that it was asked."""

import select
from pathlib import Path


def move(board, player):
    Path("asked").touch()
    select.select([], [], [])
