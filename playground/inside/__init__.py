"""Views of a network's inside: its layers, its neurons, and one row's way through it."""
