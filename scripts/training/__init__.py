"""Trains, exports and measures Satin's denoising networks. docs/networks.md describes the result.

What an engine must reproduce needs only NumPy: design, network_file, integer_layers, reference and samples.
The other modules use PyTorch or OpenCV.
"""
