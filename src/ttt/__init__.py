"""Prove that a tic-tac-toe engine can never lose, or see the shortest game that beats it."""
