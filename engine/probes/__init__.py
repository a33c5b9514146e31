"""Instruments that read a run without disturbing it."""
