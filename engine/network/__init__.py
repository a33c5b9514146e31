"""A design compiled to weights, buffers and operations."""
