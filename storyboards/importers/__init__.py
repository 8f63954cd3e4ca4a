"""Readers that turn a writer's file into plain data. They touch no database."""

from storyboards.importers.comic import read_comic, read_comic_page
from storyboards.importers.files import read_file
from storyboards.importers.scenes import read_screenplay

__all__ = ["read_comic", "read_comic_page", "read_file", "read_screenplay"]
