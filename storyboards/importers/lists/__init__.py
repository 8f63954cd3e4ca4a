"""Shot lists: CSV, TSV and workbooks."""

from storyboards.importers.lists.reading import is_list_text, read_text_list, read_workbook_list
from storyboards.importers.lists.tables import Layout
from storyboards.importers.lists.workbooks import is_workbook

__all__ = ["Layout", "is_list_text", "is_workbook", "read_text_list", "read_workbook_list"]
