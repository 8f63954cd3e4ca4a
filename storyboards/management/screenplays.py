"""Reading the screenplay that a command is given."""

from pathlib import Path

from django.core.management.base import BaseCommand

from storyboards.importers import read_file, read_screenplay
from storyboards.importers.kinds import ScriptKind, script_kind
from storyboards.importers.lists import Layout
from storyboards.importers.screenplay import Screenplay


def screenplay_at(
    path: Path, command: BaseCommand, *, encoding: str, layout: Layout | None = None
) -> Screenplay:
    """A comic script with scene headings passes for a screenplay, so the command warns of one."""
    data = read_file(path)
    if script_kind(data, encoding=encoding) == ScriptKind.COMIC:
        command.stderr.write(
            f"{path.name} looks like a comic script, but this command reads it as a screenplay. "
            "To get its pages and panels, use New issue in the web app.",
            command.style.WARNING,
        )
    return read_screenplay(data, name=path.name, encoding=encoding, layout=layout)
