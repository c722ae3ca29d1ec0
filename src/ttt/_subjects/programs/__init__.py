"""Plays a whole program as a person would: one learner, and a thin driver for each screen."""
