"""A guest's comments and verdicts, as they and the studio see them, and the limits on them."""

import pytest
from django.db.models.functions import Now

from storyboards import limits
from storyboards.guests import rates
from storyboards.guests.showing import TEXT_FIELDS
from storyboards.models import Comment, GuestTally, Review, Shot
from storyboards.records.editing import edit
from storyboards.rendering.verdicts import READ_FIELDS
from storyboards.review.comments import add_comment
from tests.guests import Browser, guest_of
from tests.storyboards.exporters.boards import export, give_picture, pages_of, rows_of


def on_the_board(api, shot):
    return api.get(f"/api/v1/shots/{shot.pk}/").json()["start_frame"]["review"]


def test_a_comment_is_on_the_versions_take_and_the_studio_can_answer(sam, api, wide, takes):
    give_picture(wide.start_frame_id, 9)
    first = sam.comment(wide, marks=[{"type": "stroke", "points": [[0, 0], [1, 1]]}]).json()
    path = f"/api/v1/shots/{wide.pk}/comments/"
    [seen] = api.get(path).json()["results"]
    assert (seen["author"], seen["take"], seen["internal"]) == ("Sam (guest)", str(takes[0].pk), False)
    api.post(path, {"text": "Ignore them.", "parent": first["id"]})
    api.post(path, {"text": "Thank you.", "parent": first["id"], "internal": False})
    sam.comment(wide, "Welcome.", parent=first["id"])
    assert sam.comments() == [
        ("Sam (guest)", "Lovely."),
        ("The studio", "Thank you."),
        ("Sam (guest)", "Welcome."),
    ]


def test_a_member_can_start_a_thread_on_what_was_sent(sam, owner, wide, chase):
    for record in (wide, chase):
        add_comment(type(record), record.pk, by=owner, text="Look here.", internal=False)
    assert sam.comments() == [("The studio", "Look here.")] * 2


def test_only_its_author_edits_or_deletes_a_comment_whatever_name_is_given(sam, wide):
    path = f"{sam.root}comments/{sam.comment(wide).json()['id']}/"
    namesake = Browser(f"/guest/{sam.id}/#{sam.token}")
    namesake.enter("Sam")
    assert [each["mine"] for each in namesake.get("feedback/").json()["comments"]] == [False]
    assert namesake.client.delete(path).status_code == 404
    assert sam.client.patch(path, {"text": "Fine."}).json()["text"] == "Fine."
    assert (sam.client.delete(path).status_code, sam.comments()) == (204, [])


def test_sending_twice_adds_one(sam, wide, takes):
    for _ in range(2):
        sam.client.post(
            f"{sam.root}comments/", {"target": wide.pk, "text": "Hm."}, headers={"Idempotency-Key": "k"}
        )
        sam.review("approved", takes[0], takes[0])
    assert (Comment.objects.count(), Review.objects.count()) == (1, 1)


def test_verdicts_reach_the_board(sam, api, wide, close, takes):
    sam.review("approved", *takes)
    assert sam.review("retake", takes[1]).json()[str(takes[1].pk)]["by"] == "Sam (guest)"
    assert [on_the_board(api, shot) for shot in (wide, close)] == ["approved", "retake"]


def test_once_the_board_has_moved_on_an_approval_is_outdated_but_not_for_the_guest(
    sam, api, wide, close, takes
):
    edit(Shot, wide.pk, {"description": "They walk."})
    give_picture(close.start_frame_id, 9)
    sam.review("approved", *takes)
    assert [on_the_board(api, shot) for shot in (wide, close)] == ["outdated", "outdated"]
    assert [sam.state(take) for take in takes] == ["approved", "approved"]


def test_of_the_studios_verdicts_a_guest_sees_only_an_approval(sam, api, takes):
    api.post(f"/api/v1/takes/{takes[0].pk}/approve/")
    api.post(f"/api/v1/takes/{takes[1].pk}/retake/")
    assert sam.get("feedback/").json()["verdicts"] == {
        str(takes[0].pk): {"state": "none", "by": None, "at": None, "approved_by_studio": True}
    }


@pytest.mark.parametrize(
    ("name", "cause"), [("n" * 81, "80 characters"), (" ", "Give your name"), ("\u202ea", "control")]
)
def test_a_bad_name_is_refused_with_its_cause(sam, name, cause):
    refusal = sam.enter(name)
    assert (refusal.status_code, cause in refusal.text) == (400, True)


def test_the_largest_comment_fits_and_a_larger_one_is_told_the_limit(sam, wide):
    stroke = {"type": "stroke", "points": [[1 / 3, 1 / 3]] * limits.POINTS_PER_COMMENT}
    assert sam.comment(wide, "\U0001f327" * limits.COMMENT_LENGTH, marks=[stroke]).status_code == 201
    long, huge = (sam.comment(wide, "x" * size) for size in (limits.COMMENT_LENGTH + 1, 300_000))
    assert (long.status_code, "5,000 characters" in long.text) == (400, True)
    assert (huge.status_code, "256 KB" in huge.text) == (413, True)


def test_a_new_name_does_not_lift_the_rate_limit_but_time_does(sam, version, wide):
    assert {sam.comment(wide, "").status_code for _ in range(rates.COMMENTS.a_minute)} == {400}
    sam.enter("Kim")
    refusal = sam.comment(wide)
    assert (refusal.status_code, "more than 30 comments in a minute" in refusal.text) == (429, True)
    assert 0 < int(refusal["Retry-After"]) <= 60
    assert (sam.get("feedback/").status_code, guest_of(version).comment(wide).status_code) == (200, 201)
    GuestTally.objects.update(until=Now())
    assert sam.comment(wide).status_code == 201


def test_a_link_has_a_daily_limit_from_all_addresses_together(sam):
    rate = rates.Rate("comments", a_minute=5, a_day=2)
    for address in ("192.0.2.1", "192.0.2.2"):
        rates.count_request(rate, link_id=sam.id, address=address)
    with pytest.raises(rates.TooFast, match="in 24 h"):
        rates.count_request(rate, link_id=sam.id, address="192.0.2.3")


def test_a_guest_is_shown_all_that_their_approval_covers():
    assert set(TEXT_FIELDS) == set(READ_FIELDS)


def test_a_guests_markup_is_text_in_the_csv_and_the_pdf(issue, version, wide, takes, tmp_path):
    name, text = "=1+1 <b>**Sam**</b>", '@SUM(A1) <img src=x> "dark",\n) Tj /JS (x'
    guest = guest_of(version, name)
    guest.comment(wide, text)
    guest.review("approved", takes[0])
    export(issue, path := tmp_path / "notes.csv", "comments-csv")
    assert [(row["Author"], row["Comment"]) for row in rows_of(path)] == [(f"'{name} (guest)", f"'{text}")]

    # A PDF has a guest's verdict, and their name only if a member gives it as the client's.
    export(issue, path := tmp_path / "board.pdf", version=version.pk, review_states=True)
    printed = "".join(pages_of(path))
    assert [each in printed for each in ("APPROVED", "Sam", "dark")] == [True, False, False]
    export(issue, path := tmp_path / "theirs.pdf", version=version.pk, client=name)
    assert f"For {name}" in pages_of(path)[0]
