"""The open project, its undo history and its run: all that the views observe."""
