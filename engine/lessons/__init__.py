"""Lessons: data files of text, experiments and claims, and the means to test the claims."""
