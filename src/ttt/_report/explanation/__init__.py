"""What `ttt explain` found: as text, as JSON, and as a part of the report."""
