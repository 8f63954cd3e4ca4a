"""Who writes a comment: a user, or a guest with no account."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User

from storyboards.models import Comment
from storyboards.review.comments_content import clean_guest_name


@dataclass(frozen=True)
class Guest:
    #: As they typed it.
    name: str
    #: The same on each of their requests, and unknown to other guests. Without one they can change nothing.
    key: str = ""
    #: The version that their link opens.
    version_id: UUID | None = None


Author = User | Guest


def identity_of(author: Author) -> dict[str, Any]:
    """The columns that are the same on all of an author's comments."""
    if isinstance(author, Guest):
        return {"guest": True, "guest_key": author.key, "version_key": author.version_id}
    return {"user_id": author.pk}


def signature_of(author: Author) -> dict[str, Any]:
    """The columns of a new comment that say who wrote it."""
    name = clean_guest_name(author.name) if isinstance(author, Guest) else author.get_username()
    return {**identity_of(author), "name": name}


def label_of(author: Author) -> str:
    """As a comment and the event log show them: mara, or Sam (guest)."""
    return Comment(**signature_of(author)).author


def wrote(author: Author, comment: Comment) -> bool:
    if isinstance(author, Guest) and not author.key:
        return False
    return all(getattr(comment, column) == value for column, value in identity_of(author).items())
