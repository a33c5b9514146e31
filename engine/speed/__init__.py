"""What makes the engine quick. None of it is needed to follow the maths."""
