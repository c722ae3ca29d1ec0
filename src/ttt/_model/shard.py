"""Shards as people type them."""

import re

from ttt._model.errors import BadInput
from ttt._model.results import Shard

MAX_SHARDS = 10_000


def parse_shard(text: str) -> Shard:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]) <= MAX_SHARDS:
        raise BadInput(
            f"{text!r} is no shard. Write I/N with 1 <= I <= N <= {MAX_SHARDS}, as in 2/4."
        )
    return Shard(int(match[1]), int(match[2]))
