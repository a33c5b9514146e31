"""A model in other forms: ONNX, PyTorch code and a report."""
