from storyboards.models.accounts import Invitation, SeriesRestriction, SignInTally
from storyboards.models.base import Item, Peopled, Record
from storyboards.models.camera import Angle, Movement, Transition
from storyboards.models.canon import Canon, Character, Place, Prop
from storyboards.models.comics import Cover, Page, Panel, Side
from storyboards.models.comments import Comment
from storyboards.models.links import GuestLink, GuestTally
from storyboards.models.news import SeenEvent
from storyboards.models.references import Costume, Reference
from storyboards.models.refinements import Refinement
from storyboards.models.reviews import Review, Verdict
from storyboards.models.scenes import DEFAULT_SECONDS, Direction, Scene, Scripted, Shot, ShotSize, TimedBy
from storyboards.models.series import Issue, Member, Role, Season, Series
from storyboards.models.tracks import Track
from storyboards.models.versions import Version, VersionTake

__all__ = [
    "DEFAULT_SECONDS",
    "Angle",
    "Canon",
    "Character",
    "Comment",
    "Costume",
    "Cover",
    "Direction",
    "GuestLink",
    "GuestTally",
    "Invitation",
    "Issue",
    "Item",
    "Member",
    "Movement",
    "Page",
    "Panel",
    "Peopled",
    "Place",
    "Prop",
    "Record",
    "Reference",
    "Refinement",
    "Review",
    "Role",
    "Scene",
    "Scripted",
    "Season",
    "SeenEvent",
    "Series",
    "SeriesRestriction",
    "Shot",
    "ShotSize",
    "Side",
    "SignInTally",
    "TimedBy",
    "Track",
    "Transition",
    "Verdict",
    "Version",
    "VersionTake",
]
