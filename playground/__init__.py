"""The MLP Playground window and command line."""
