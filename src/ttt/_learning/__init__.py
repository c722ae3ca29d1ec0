"""A self-taught engine, and the verifier as its teacher. Neither knows what a board is worth."""
