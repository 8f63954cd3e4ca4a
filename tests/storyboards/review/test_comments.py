"""The rules of comments, through their services."""

from storyboards.models import Comment, Shot
from storyboards.review.comments import add_comment, delete_comment, edit_comment, resolve_comment
from storyboards.review.comments_authors import Guest
from tests.events import logged


def test_a_thread_from_start_to_end(wide, owner):
    sam = Guest("Sam", key="a")
    first = add_comment(Shot, wide.pk, by=sam, text="Too dark, @Owner.")
    add_comment(Shot, wide.pk, by=owner, text="He is right", parent_id=first.pk)
    assert list(first.mentions.all()) == [owner]
    assert [comment.author for comment in Comment.objects.shared()] == ["Sam (guest)"]
    edit_comment(first.pk, by=sam, text="Far too dark")
    resolve_comment(first.pk, actor=owner)
    delete_comment(first.pk, by=sam)
    assert list(Comment.objects.shared()) == []
    assert logged("comment.") == [
        ("comment.created", "Sam (guest)"),
        ("comment.created", "owner"),
        ("comment.edited", "Sam (guest)"),
        ("comment.resolved", "owner"),
        ("comment.deleted", "Sam (guest)"),
    ]
