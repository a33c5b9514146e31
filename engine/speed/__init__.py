"""Threads, kept out of the way of the maths."""
