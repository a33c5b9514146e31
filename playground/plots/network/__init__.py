"""The picture of a network, and of the data as its layers see it. Both draw an engine's `Look`."""
