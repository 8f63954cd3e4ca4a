"""Reads, measures and writes sound. Import it late in a web process: PyAV and NumPy add 60 MB."""
