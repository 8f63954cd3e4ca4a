"""Comments, as members and guests write them."""

import pytest

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.accounts.access import Forbidden
from storyboards.models import Comment, Issue, Season, Shot
from storyboards.records import creation
from storyboards.records.deletion import delete
from storyboards.rendering.takes import upload_take
from storyboards.review.comments import add_comment, delete_comment, edit_comment, resolve_comment
from storyboards.review.comments_authors import Guest
from tests.events import latest, logged
from tests.jobs import fresh
from tests.scripted import png

SAM = Guest("Sam", key="sam's browser")
PIN = {"type": "pin", "x": 0.5, "y": 1}


def draw(slot_id):
    return str(upload_take(slot_id=slot_id, data=png("by hand")).pk)


def say(client, record, key="", **body):
    path = f"/api/v1/{record._meta.verbose_name_plural}/{record.pk}/comments/"
    return client.post(path, {"text": "Closer.", **body}, headers={"Idempotency-Key": key})


def change(client, comment, **body):
    return client.patch(f"/api/v1/comments/{comment['id']}/", body)


def texts(client, path):
    return [comment["text"] for comment in client.get(f"/api/v1/{path}").json()["results"]]


def seen_by_guests():
    return [comment.text for comment in Comment.objects.shared()]


def test_a_viewer_comments_on_every_kind_of_target(api_as, series, issue, chase, wide):
    viewer, page = api_as("viewer"), creation.create_page(issue_id=issue.pk)
    season = creation.create_season(series_id=series.pk)
    covers = [creation.create_cover(*book, side="front") for book in ((Issue, issue.pk), (Season, season.pk))]
    for target in (chase, wide, page, creation.create_panel(page_id=page.pk), *covers):
        answer = say(viewer, target, text=f"On {target}")
        expected = {"author": "another-viewer", "take": None, "internal": True, "resolved": False}
        assert (answer.status_code, answer.json()["target"]) == (201, str(target.pk))
        assert answer.json().items() >= expected.items()
        assert texts(viewer, f"{target._meta.verbose_name_plural}/{target.pk}/comments/") == [f"On {target}"]
    assert len(texts(viewer, f"issues/{issue.pk}/comments/")) == 5


def test_it_is_tied_to_the_take_that_was_showing(api, issue, wide, close):
    earlier, current = draw(wide.start_frame_id), draw(wide.start_frame_id)
    assert say(api, wide).json()["take"] == current
    assert say(api, wide, take=earlier, marks=[PIN]).json()["take"] == earlier
    assert say(api, wide, take=None).json()["take"] is None
    assert say(api, close, take=current).json()["error"] == "take: This shot has no such take."
    assert say(api, close, marks=[PIN]).json()["error"] == "marks: There is no take to draw on."

    page = creation.create_page(issue_id=issue.pk)
    proof = draw(page.proof_id)
    assert say(api, page).json()["take"] == proof
    final = draw(page.final_id)
    assert say(api, page).json()["take"] == final
    assert say(api, page, take=proof).json()["slot"] == str(page.proof_id)


def test_bad_content_is_refused_by_name_and_the_limits_are_exact(api, wide, monkeypatch):
    draw(wide.start_frame_id)
    half = {"type": "stroke", "points": [[0.123456, 0]] * (limits.POINTS_PER_COMMENT // 2)}
    bad_marks = [
        *({}, "", 7, [[]], [{"type": "arrow"}], [PIN | {"colour": "red"}]),
        *([PIN | {"x": x}] for x in (-0.1, 1.1, "0.5", True, None, 10**400)),
        *([{"type": "stroke", "points": points}] for points in ([], "ab", [[0]], [[0, 0, 0]], [0, 0])),
        [PIN] * (limits.MARKS_PER_COMMENT + 1),
        [half, half, {"type": "stroke", "points": [[0, 0]]}],
    ]
    bad_texts = (" \n", "a\0", "a" * (limits.COMMENT_LENGTH + 1), ["a"])
    for field, values in (("marks", bad_marks), ("text", bad_texts), ("parent", ["x", str(wide.pk)])):
        for value in values:
            answer = say(api, wide, **{field: value})
            assert (answer.status_code, answer.json()["error"].partition(":")[0]) == (400, field), value
    assert not Comment.objects.exists()

    full = [half, half, *[PIN] * (limits.MARKS_PER_COMMENT - 2)]
    assert say(api, wide, text="", marks=full).json()["marks"][0]["points"][0] == [0.1235, 0]
    assert say(api, wide, text="雨" * limits.COMMENT_LENGTH).status_code == 201
    monkeypatch.setattr(limits, "COMMENTS_PER_TARGET", 2)
    assert say(api, wide).json()["error"] == "A shot can have at most 2 comments."


def test_a_repeated_key_adds_one_comment_for_each_author(api, api_as, wide):
    first = say(api, wide, key="k").json()
    assert say(api_as("viewer"), wide, key="k").json()["id"] != first["id"]
    delete(Shot, wide.pk)
    assert say(api, wide, key="k").json() == first
    assert say(api, wide, key="another").json()["code"] == "PIPELINE_SHOT_STALE_TARGET"
    assert len(logged("comment.")) == Comment.objects.count() == 2


def test_who_may_change_what(api, api_as, issue, wide):
    viewer, editor = api_as("viewer"), api_as("editor")
    theirs, own = say(editor, wide).json(), say(viewer, wide, text="Wider.").json()
    reply = say(viewer, wide, text="Why?", parent=theirs["id"]).json()
    for client, comment, body in (
        (api, own, {"text": "Forged."}),
        (editor, own, {"internal": False, "resolved": True}),
        (viewer, theirs, {"resolved": True}),
        (viewer, reply, {"text": "Done.", "resolved": True}),
    ):
        assert change(client, comment, **body).status_code == 403, body
    assert editor.delete(f"/api/v1/comments/{own['id']}/").status_code == 403
    assert len(logged("comment.")) == 3

    edited = change(viewer, own, text="Much wider.", resolved=True).json()
    assert (edited["text"], edited["internal"], bool(edited["edited_at"])) == ("Much wider.", True, True)
    assert (latest("comment.edited").before, latest().action) == ({"text": "Wider."}, "comment.resolved")
    assert change(editor, own, resolved=False).json()["resolved"] is False
    assert change(editor, reply, resolved=True).json()["resolved_by"] == "another-editor"
    assert texts(api, f"shots/{wide.pk}/comments/?resolved=true") == ["Closer.", "Why?"]
    assert texts(api, f"issues/{issue.pk}/comments/?resolved=false") == ["Much wider."]
    assert api.delete(f"/api/v1/comments/{own['id']}/").status_code == 204
    assert change(viewer, own, text="Back.").json()["code"] == "PIPELINE_COMMENT_STALE_TARGET"


def test_a_deleted_comment_stays_blank_for_as_long_as_it_has_replies(api, wide, close):
    first = say(api, wide).json()
    reply = say(api, wide, text="Yes.", parent=first["id"]).json()
    deeper = say(api, wide, text="Done.", parent=reply["id"]).json()
    assert deeper["parent"] == first["id"]
    assert say(api, close, parent=first["id"]).status_code == 400
    for comment, left in ((first, ["", "Yes.", "Done."]), (reply, ["", "Done."]), (deeper, [])):
        api.delete(f"/api/v1/comments/{comment['id']}/")
        assert texts(api, f"shots/{wide.pk}/comments/") == left
    assert not Comment.objects.open().exists()


def test_nothing_internal_is_shared_through_a_thread(api, wide):
    guests = add_comment(Shot, wide.pk, by=SAM, text="Too dark.")
    aside = say(api, wide, text="He always says so.", parent=str(guests.pk)).json()
    say(api, wide, text="We will light it.", parent=aside["id"], internal=False)
    secret = say(api, wide, text="Over budget.").json()
    assert seen_by_guests() == ["Too dark.", "We will light it."]

    assert say(api, wide, parent=secret["id"], internal=False).status_code == 400
    assert change(api, say(api, wide, parent=secret["id"]).json(), internal=False).status_code == 400
    for hidden in (secret, aside):
        with pytest.raises(Invalid, match="no such comment"):
            add_comment(Shot, wide.pk, by=SAM, text="Oh?", parent_id=hidden["id"])

    change(api, secret, internal=False)
    add_comment(Shot, wide.pk, by=SAM, text="Is it?", parent_id=secret["id"])
    assert seen_by_guests()[2:] == ["Over budget.", "Is it?"]
    change(api, secret, internal=True)
    assert seen_by_guests() == ["Too dark.", "We will light it."]


def test_a_guests_own_thread(wide, owner):
    first = add_comment(Shot, wide.pk, by=SAM, text="Too dark.")
    add_comment(Shot, wide.pk, by=owner, text="He is right.", parent_id=first.pk)
    for other in (Guest("Sam", key="another browser"), Guest("Sam"), owner):
        with pytest.raises(Forbidden):
            edit_comment(first.pk, by=other, text="Lovely.")
    resolve_comment(first.pk, actor=owner)
    delete(Shot, wide.pk)  # It is still in their version.
    again = add_comment(Shot, wide.pk, by=SAM, text="Still too dark.", parent_id=first.pk)
    assert not fresh(first).resolved
    assert not edit_comment(first.pk, by=SAM, internal=True).internal
    for comment in (first, again):
        delete_comment(comment.pk, by=SAM)
    assert seen_by_guests() == []  # A blank comment would betray its internal reply.
    assert logged("comment.")[2:5] == [
        ("comment.resolved", "owner"),
        ("comment.created", "Sam (guest)"),
        ("comment.reopened", "Sam (guest)"),
    ]


def test_a_guest_cannot_pass_for_a_member(api, wide):
    comment = add_comment(Shot, wide.pk, by=Guest(" owner\n"), text="Approved.")
    shown = api.get(f"/api/v1/comments/{comment.pk}/").json()
    assert (shown["author"], shown["guest"], shown["mine"]) == ("owner (guest)", True, False)
    for name in ("", "\u200b", "owner\u202e", "a\x1b", "a" * (limits.GUEST_NAME_LENGTH + 1)):
        with pytest.raises(Invalid, match=r"^name: "):
            add_comment(Shot, wide.pk, by=Guest(name), text="Approved.")


def test_mentions_of_members_are_stored(api, api_as, wide, owner):
    api_as("viewer"), api_as("editor"), api_as(None)
    comment = say(api, wide, text="(@Owner.) Ask @another-viewer, @another-None or x@another-editor").json()
    assert comment["mentions"] == latest().after["mentions"] == ["another-viewer", "owner"]
    assert owner.mentioned_in.count() == 1
    assert change(api, comment, text="@another-editor?").json()["mentions"] == ["another-editor"]


def test_an_admin_reads_resolves_and_deletes(admin_client, wide):
    comment = add_comment(Shot, wide.pk, by=Guest("<b>Sam"), text="<script>")
    listing = "/admin/storyboards/comment/"
    for path in (listing, f"{listing}?q=script", f"{listing}{comment.pk}/change/"):
        assert "&lt;b&gt;Sam (guest)" in admin_client.get(path).text
    for action in ("resolve", "reopen", "remove"):
        admin_client.post(listing, {"action": action, "_selected_action": [comment.pk]})
    assert logged("comment.")[1:] == [(f"comment.{v}", "admin") for v in ("resolved", "reopened", "deleted")]
