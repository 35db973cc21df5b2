"""The two networks in PyTorch: their examples as arrays, their losses, and their export to ONNX."""
