"""The commands. Only opening the window imports Qt."""
