"""All lasting state, and no widgets. The Workbench holds it together."""
