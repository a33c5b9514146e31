"""The Layers tab: each layer's statistics through the run."""
