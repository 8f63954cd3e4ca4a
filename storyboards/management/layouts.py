"""The options that correct how a shot list is read."""

from collections.abc import Mapping
from typing import Any

from django.core.management.base import CommandParser

from storyboards.importers.lists import Layout
from storyboards.importers.lists.columns import FIELDS
from storyboards.importers.lists.tables import corrections_in

LAYOUT_OPTIONS = ("column", "sheet", "header")


def add_layout_arguments(parser: CommandParser) -> None:
    group = parser.add_argument_group("shot lists")
    group.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="COLUMN=FIELD",
        help=f"Read the column with this name or letter as one of: {', '.join(FIELDS)}, none.",
    )
    group.add_argument("--sheet", default="", metavar="NAME", help="Read only this sheet.")
    group.add_argument("--header", type=int, metavar="ROW", help="The header's row, or 0. Default: find it.")


def layout_from(options: Mapping[str, Any]) -> Layout:
    return Layout(corrections_in(options.get("column", ())), options.get("sheet", ""), options.get("header"))
