"""The part of a workspace that runs in the engine's own process."""
