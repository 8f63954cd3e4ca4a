"""The job queue. It knows slots, jobs and takes, and nothing about what they belong to."""
