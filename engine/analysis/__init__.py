"""The manual's names for sweeps. The code is in engine/runs."""
