"""Losses, optimisers and schedules, the trainer that uses them, and its thread."""
