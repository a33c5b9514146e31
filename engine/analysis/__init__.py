"""Looking at a network without disturbing it."""
