"""Imports a PortOS install. `run.import_install` is the way in.

Each step commits alone and can tell whether it has been done, so a run can be cut off anywhere and repeated:
a record with all of its rows, then each slot's takes and finished jobs, and last each job that was in flight.
"""
