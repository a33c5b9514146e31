"""Fixing and comparing, stored runs and sweeps."""
