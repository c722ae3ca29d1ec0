"""Shows that the suite notices faults: `python -m faults.mutate` and `python -m faults.fuzz`."""
