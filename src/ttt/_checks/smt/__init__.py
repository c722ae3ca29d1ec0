"""The Z3 check: `encoding` writes the questions, and `solving` asks them."""
