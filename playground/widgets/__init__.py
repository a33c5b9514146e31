"""The theme and the small controls that every panel uses."""
