"""Imported by a worker, for `naive.no_gate`."""

from media_jobs.execution import claims

claims.lock_slots = lambda ids: None
