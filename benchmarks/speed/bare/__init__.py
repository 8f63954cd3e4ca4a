"""The baselines: the least that DRF and Celery can do."""
