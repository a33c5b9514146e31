"""The live PyTorch code."""
