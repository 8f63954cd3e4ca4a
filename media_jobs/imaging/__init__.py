"""Pictures, video and type. Nothing here knows of jobs."""
