"""Merging a writer's new draft into a storyboard or a comic. The merge itself works on plain data."""
