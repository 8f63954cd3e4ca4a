"""Turning an issue into files for other people and other programs: the writers, and the job that runs one."""
