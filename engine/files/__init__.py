"""Reading and writing projects and models."""
