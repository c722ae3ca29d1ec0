"""What pages and windows have in common: they are clicked, and then looked at."""
