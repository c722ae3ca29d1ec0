"""What runs inside an engine's process, once for each language."""

from pathlib import Path

RUNTIMES = Path(__file__).parent
