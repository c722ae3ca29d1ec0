"""`result.json`, which is also what `--json` prints: its schema, its writer and its reader."""
