"""Merging a writer's new draft into a storyboard. This works on plain data, and touches no database."""
