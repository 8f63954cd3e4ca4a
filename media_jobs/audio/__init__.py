"""Reads, measures and writes sound. Import all but `containers` late: PyAV and NumPy add 60 MB."""
