"""Where the camera stands, how it moves, and how one shot gives way to the next."""

from django.db import models


class Angle(models.TextChoices):
    EYE_LEVEL = "eye-level", "Eye level"
    HIGH = "high", "High angle"
    LOW = "low", "Low angle"
    OVERHEAD = "overhead", "Overhead"
    GROUND = "ground", "Ground level"
    DUTCH = "dutch", "Dutch angle"


class Movement(models.TextChoices):
    PAN_LEFT = "pan-left", "Pan left"
    PAN_RIGHT = "pan-right", "Pan right"
    TILT_UP = "tilt-up", "Tilt up"
    TILT_DOWN = "tilt-down", "Tilt down"
    PUSH_IN = "push-in", "Push in"
    PULL_OUT = "pull-out", "Pull out"
    ZOOM_IN = "zoom-in", "Zoom in"
    ZOOM_OUT = "zoom-out", "Zoom out"
    TRACK_LEFT = "track-left", "Track left"
    TRACK_RIGHT = "track-right", "Track right"
    CRANE_UP = "crane-up", "Crane up"
    CRANE_DOWN = "crane-down", "Crane down"
    # These have no direction, so they are named and not played.
    PAN = "pan", "Pan"
    TRACKING = "tracking", "Tracking"
    HANDHELD = "handheld", "Handheld"


class Transition(models.TextChoices):
    """How a shot ends. Blank is a plain cut."""

    DISSOLVE = "dissolve", "Dissolve"
    FADE_OUT = "fade-out", "Fade out"
    # These play as cuts.
    SMASH_CUT = "smash-cut", "Smash cut"
    MATCH_CUT = "match-cut", "Match cut"
    JUMP_CUT = "jump-cut", "Jump cut"
    CUT_TO_BLACK = "cut-to-black", "Cut to black"
    WIPE = "wipe", "Wipe"


#: What people call each choice, by the shot's field.
CHOICE_NAMES = {
    "angle": dict(Angle.choices),
    "movement": dict(Movement.choices),
    "transition": dict(Transition.choices),
}


def choice_name(field: str, value: str) -> str:
    return str(CHOICE_NAMES[field].get(value, value))
