"""Queueing and canceling jobs: slots, the enqueue protocol and the broker."""
