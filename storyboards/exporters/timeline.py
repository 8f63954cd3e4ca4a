"""Timelines for an editor, through OpenTimelineIO, with a folder of media beside them.

An editing program keeps little of a clip's metadata but always its file's name, so both tell the shot and
its scene.
"""

import hashlib
import shutil
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any
from uuid import UUID
from xml.etree import ElementTree

import opentimelineio as otio

from storyboards import limits
from storyboards.exporters.cautions import warn_of_stale_videos
from storyboards.exporters.markers import as_locator, as_otio, markers_of
from storyboards.exporters.monitor import Monitor, tracked, warn_of
from storyboards.exporters.names import ascii_stem, file_url, one_line, to_ascii
from storyboards.exporters.options import ExportOptions, Format
from storyboards.exporters.pictures import open_media, placeholder, reading_pictures
from storyboards.exporters.snapshot import Board, BoardScene, BoardShot
from storyboards.exporters.timecode import is_drop_frame
from storyboards.exporters.timeline_sound import Lane, as_otio_track, as_xml_tracks, write_lanes
from storyboards.exporters.timeline_transitions import (
    handle_of,
    name_the_black,
    with_transitions,
    without_repeats,
)
from storyboards.importers.timeline import scene_key

EDL_EVENTS = 999
_EDL_TITLE_LENGTH = 70
#: How long a picture is said to last, since an editor can't draw a clip out past the end of its media.
_STILL_FRAMES = limits.SHOT_FRAMES


def write(board: Board, path: Path, options: ExportOptions, monitor: Monitor) -> None:
    folder = path.with_name(f"{ascii_stem(path.stem) or 'board'}-media")
    timeline = _timeline(board, _write_media(board, folder, monitor))
    if options.format == Format.EDL:
        path.write_text(_edl(timeline, board, monitor), "ascii", newline="\r\n")
        if board.sounds:
            monitor.warn("The EDL has the pictures alone. For the sound too, use xml or otio.")
    elif options.format == Format.XML:
        lanes = write_lanes(board, folder, monitor)
        path.write_text(_final_cut_xml(timeline, board, lanes, options.location), "utf-8")
    else:
        timeline.tracks.extend(
            as_otio_track(lane, board.rate) for lane in write_lanes(board, folder, monitor)
        )
        path.write_text(otio.core.serialize_json_to_string(timeline), "utf-8")
    board.remarks.warn(monitor)


def _write_media(board: Board, folder: Path, monitor: Monitor) -> dict[UUID, str]:
    """Returns each shot's relative path. A name tells its content, so exports can share a folder."""
    folder.mkdir()
    paths = {}
    scenes = {shot.id: scene_key(scene.id) for scene in board.scenes for shot in scene.shots}
    with reading_pictures(monitor) as pictures:
        for shot in tracked(board.shots, monitor):
            picture = pictures.of_shot(shot) or placeholder(board.frame_size(720), shot.label)
            extension, data = picture.portable()
            name = _media_name(shot, f"s{scenes[shot.id]}_{hashlib.sha256(data).hexdigest()[:8]}", extension)
            (folder / name).write_bytes(data)
            paths[shot.id] = f"{folder.name}/{name}"
    items: list[BoardScene | BoardShot] = [*board.scenes, *board.shots]
    for item in items:
        monitor.check()
        if item.video and (video := open_media(item.video)):
            name = _media_name(
                item, item.video.take_id.hex[:8], item.video.content_type.removeprefix("video/")
            )
            with video, (folder / name).open("wb") as copy:
                shutil.copyfileobj(video, copy)
    warn_of_stale_videos(board, monitor)
    return paths


def _media_name(item: BoardShot | BoardScene, version: str, extension: str) -> str:
    # It ends in a letter, or editors would take files whose numbers run on for one image sequence.
    return f"{ascii_stem(item.label) or 'shot'}_{item.id}_{version}v.{extension}"


def _timeline(board: Board, paths: Mapping[UUID, str]) -> Any:
    def span(start: int, frames: int) -> Any:
        rate = float(board.rate)
        return otio.opentime.TimeRange(
            otio.opentime.RationalTime(start, rate), otio.opentime.RationalTime(frames, rate)
        )

    track = otio.schema.Track("V1", kind=otio.schema.TrackKind.Video)
    timeline = otio.schema.Timeline(one_line(board.title), [track], global_start_time=span(0, 0).start_time)
    timeline.metadata["shotlock"] = {
        "issue": str(board.id),
        "frame_rate": str(board.rate),
        "scenes": [str(pk) for pk in board.scene_order],
        "shots": [str(shot.id) for shot in board.shots],
        "frames": [shot.frames for shot in board.shots],
    }
    edges = {str(shot.id): astuple(shot.edges)[:3] for shot in board.shots}
    if edges := {pk: frames for pk, frames in edges.items() if any(frames)}:
        timeline.metadata["shotlock"]["edges"] = edges
    for scene in board.scenes:
        timeline.tracks.markers.append(
            otio.schema.Marker(one_line(scene.heading), span(scene.shots[0].start, 0))
        )
        for shot in scene.shots:
            clip = otio.schema.Clip(
                one_line(shot.label),
                otio.schema.ExternalReference(paths[shot.id], span(0, _STILL_FRAMES)),
                span(handle_of(shot), shot.frames),
            )
            clip.metadata["shotlock"] = {
                "shot": str(shot.id),
                "scene": str(scene.id),
                "heading": scene.slugline,
                "action": shot.action,
                "dialogue": [str(speech) for speech in shot.dialogue],
            }
            for marker in markers_of(board, scene, shot):
                clip.markers.append(as_otio(replace(marker, frame=handle_of(shot) + marker.frame), board))
            track.extend(with_transitions(clip, shot, float(board.rate)))
    return timeline


def _clips(timeline: Any, board: Board) -> list[tuple[Any, BoardScene, BoardShot]]:
    shots = [(scene, shot) for scene in board.scenes for shot in scene.shots]
    clips = (item for item in timeline.tracks[0] if isinstance(item, otio.schema.Clip))
    return [(clip, scene, shot) for clip, (scene, shot) in zip(clips, shots, strict=True)]


def _edl(timeline: Any, board: Board, monitor: Monitor) -> str:
    simplified = []
    for clip, scene, shot in _clips(timeline, board):
        clip.name = clip.media_reference.target_url.rpartition("/")[2]  # Editors relink by this name.
        comments = [f"SHOT: {to_ascii(shot.label)}", f"SHOTLOCK ID: {shot.id}"]
        for marker in markers_of(board, scene, shot):
            comments += as_locator(marker, board, shot)
        if not all(marker.comment.isascii() for marker in clip.markers):
            simplified.append(shot.label)
        while clip.markers:
            clip.markers.pop()
        clip.metadata["cmx_3600"] = {"reel": "AX", "comments": comments}
    names = [board.title, *(shot.label for shot in board.shots)]
    warn_of(monitor, "An EDL is ASCII, so these names are simplified", [n for n in names if not n.isascii()])
    warn_of(monitor, "An EDL is ASCII, so the comments on these shots are simplified", simplified)
    count = len(timeline.tracks[0].find_children(otio.core.Item))
    if count > EDL_EVENTS:
        monitor.warn(
            f"The EDL has {count:,} events, and strict CMX 3600 readers stop at {EDL_EVENTS}. "
            "If yours does, use xml or otio, or export a range of scenes at a time."
        )
    timeline.name = ""  # The adapter's heading would not say whether the timecode is drop-frame.
    name_the_black(timeline.tracks[0])
    events = without_repeats(otio.adapters.write_to_string(timeline, "cmx_3600", rate=float(board.rate)))
    title = to_ascii(board.title).strip("? ")[:_EDL_TITLE_LENGTH] or "Storyboard"
    return f"TITLE: {title}\nFCM: {'DROP' if is_drop_frame(board.rate) else 'NON-DROP'} FRAME\n\n{events}"


def _final_cut_xml(timeline: Any, board: Board, lanes: Sequence[Lane], location: str) -> str:
    """The adapter turns what is under `fcp_xml` into elements, and drops all other metadata."""
    width, height = board.frame_size(720)
    shape = {"width": str(width), "height": str(height), "pixelaspectratio": "square"}
    display = {"displayformat": "DF" if is_drop_frame(board.rate) else "NDF"}
    video = {"format": {"samplecharacteristics": shape}}
    timeline.metadata["fcp_xml"] = {"timecode": display, "media": {"video": video}}
    for clip, scene, shot in _clips(timeline, board):
        for marker in clip.markers:
            marker.metadata["fcp_xml"] = {"comment": marker.comment}
        log = {"description": shot.action, "scene": scene.heading, "shottake": shot.label}
        clip.metadata["fcp_xml"] = {
            "enabled": "TRUE",
            "stillframe": "TRUE",
            "logginginfo": {name: one_line(text) for name, text in log.items()},
            "comments": {"mastercomment1": str(shot.id)},
        }
        # The format has no relative paths. Where the place isn't known, the editor relinks by name.
        clip.media_reference.target_url = file_url(location or "/", clip.media_reference.target_url)
        # Left to itself, the adapter says that the picture has sound.
        clip.media_reference.metadata["fcp_xml"] = {"media": {"video": {"duration": str(_STILL_FRAMES)}}}
    root = ElementTree.fromstring(otio.adapters.write_to_string(timeline, "fcp_xml"))
    _mend_rates(root)
    # The adapter would write a stereo clip as one of its channels, and no level.
    [audio], [rate] = root.findall(".//sequence/media/audio"), root.findall(".//sequence/rate")
    audio.extend(list(as_xml_tracks(lanes, rate, location)))
    ElementTree.indent(root)
    body = ElementTree.tostring(root, "unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE xmeml>\n{body}\n'


def _mend_rates(root: ElementTree.Element) -> None:
    """The adapter gives each clip its rate twice, and the sequence's format none."""
    for clip in root.iter("clipitem"):
        for rate in clip.findall("rate")[1:]:
            clip.remove(rate)
    for sequence in root.iter("sequence"):
        for shape in sequence.findall("media/video/format/samplecharacteristics"):
            shape.extend(map(deepcopy, sequence.findall("rate")))
