"""Webhooks. The sweeper turns new events into delivery rows, and a Celery worker sends those."""
