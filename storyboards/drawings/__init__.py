"""Putting drawings and Storyboarder projects on a board."""
