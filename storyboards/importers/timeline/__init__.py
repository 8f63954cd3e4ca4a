"""Reads where each picture clip lies in an editor's timeline: OpenTimelineIO, Final Cut 7 XML or an EDL.

OpenTimelineIO's own adapters are not used. They were not written for uploads, and refuse or misplace some
of what Premiere and Resolve write.
"""

from fractions import Fraction

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.decoding import decode_guessing
from storyboards.importers.timeline.clips import Clip, Timeline, scene_key
from storyboards.importers.timeline.edl import read_edl
from storyboards.importers.timeline.final_cut import read_final_cut
from storyboards.importers.timeline.otio import Node, read_otio

__all__ = ["Clip", "Node", "Timeline", "read_timeline", "scene_key"]

#: White space, byte-order marks, and the other half of a letter in UTF-16.
_BEFORE_THE_TEXT = b" \t\r\n\xef\xbb\xbf\xfe\xff\0"


def read_timeline(data: bytes, *, rate: Fraction | None = None) -> Timeline:
    """Its content tells its kind. Only an EDL needs the `rate`, since it states none."""
    if len(data) > limits.TIMELINE_BYTES:
        raise Invalid(f"The file is larger than the limit of {limits.TIMELINE_BYTES / 2**20:g} MB.")
    if data.startswith(b"PK"):
        raise Invalid("This is a ZIP or an .otioz bundle. Unpack it, and import the timeline inside.")
    first = data.lstrip(_BEFORE_THE_TEXT)[:1]
    if first in (b"{", b"["):
        return read_otio(data)
    text, _ = decode_guessing(data)  # A wrong guess spoils only the names of clips.
    return read_final_cut(text) if first == b"<" else read_edl(text, rate)
