"""Reads a PortOS install, one record at a time. Nothing here writes to it."""
