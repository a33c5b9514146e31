"""The network as an immutable graph: its edits, its shapes and counts, and its problems."""
