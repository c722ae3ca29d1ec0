"""Finds the file that the user named."""

import os
from pathlib import Path

from ttt._model.errors import BadInput
from ttt._subjects.archives import place_of
from ttt._subjects.functions.loading.built_in import BUILT_IN


def existing_file(text: str) -> Path:
    path = Path(text).expanduser() if os.path.exists(text) else place_of(text)
    if not os.path.isfile(path):
        what = "is a folder" if os.path.isdir(path) else "does not exist"
        raise BadInput(
            f"{text} {what}. Give a program, a .py, .js, strategy or learned file, "
            f"package.module:NAME, --cmd, or one of: {', '.join(BUILT_IN)}."
        )
    return path.absolute()
