"""What a model learns from held-back rows once its weights are fixed."""
