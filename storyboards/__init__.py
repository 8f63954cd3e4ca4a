"""Series, issues, scenes, shots and comics, and every way to change them."""

from media_jobs.moved import keep_old_paths

keep_old_paths()
