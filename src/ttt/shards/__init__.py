"""The walk as pytest tests: `pytest --pyargs ttt.shards -n auto --ttt-engine=ENGINE`."""
