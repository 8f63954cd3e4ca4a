"""Splitting, merging and duplicating shots, and changing many at once."""
