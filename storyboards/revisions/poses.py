"""What a dialogue shot borrows from the action before it. Only a change to that action renews it."""

from collections.abc import Mapping
from typing import Any

from storyboards.importers.shots import lone_speaker
from storyboards.revisions.board import Entry
from storyboards.revisions.merging import merge_guesses
from storyboards.revisions.typography import same


def merge_pose(shot: Entry, draft: Mapping[str, Any]) -> bool:
    """Returns whether it changed. A shot from before there were poses gets one only when it is rewritten."""
    before = shot.values.get("pose")
    if "pose" in shot.script and "pose" in draft:
        merge_guesses(shot, {"pose": draft["pose"]})
    return bool(shot.values.get("pose") != before)


def with_same_listener(shot: Entry, draft: Mapping[str, Any]) -> Mapping[str, Any]:
    """An earlier release may have guessed otherwise at who listens, which is no change of the writer's."""
    was = shot.script.get("description", "")
    speaker = lone_speaker(was)
    if (
        speaker
        and speaker == lone_speaker(draft["description"])
        and same(shot.script["dialogue"], draft["dialogue"])
    ):
        return {**draft, "description": was}
    return draft
