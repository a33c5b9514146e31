"""The node-graph editor, and the other pictures of a design."""
