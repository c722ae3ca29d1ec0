"""The records that the other layers pass to each other. They are frozen, and do no I/O."""
