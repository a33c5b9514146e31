"""Rivals side by side, sweeps and stored runs."""
