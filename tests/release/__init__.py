"""Holds the code to each release. This folder imports Shotlock by the paths that were released."""
