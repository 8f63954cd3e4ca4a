"""The job queue. It knows slots, jobs and takes, and nothing about what they belong to."""

from media_jobs.moved import keep_old_paths

keep_old_paths()
