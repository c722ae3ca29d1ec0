"""Reads back what `--out` wrote, and re-checks it without the engine."""
