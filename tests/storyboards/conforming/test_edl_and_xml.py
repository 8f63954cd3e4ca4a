"""Final Cut XML and EDLs come back: our own, and ones laid out as Premiere and Resolve write theirs."""

import io
from fractions import Fraction
from uuid import UUID

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.conforming.timelines import import_timeline
from storyboards.importers.timeline import read_timeline
from storyboards.models import Issue, Shot
from storyboards.records.editing import edit
from storyboards.records.ordering import move
from tests.storyboards.exporters.boards import export, fill
from tests.storyboards.shots.test_playing import DIRECTED, direct, stored

A, B, C = (f"{n}_{UUID(int=n)}_s{'0' * 12}_0000abcdv.png" for n in (1, 2, 3))

PREMIERE_EDL = f"""TITLE: Sequence 01
FCM: NON-DROP FRAME

001  BL       V     C        00:00:00:00 00:00:00:00 00:00:00:00 00:00:00:00
FCM: NON-DROP FRAME
001  AX       V     D    006 01:00:00:00 01:00:02:00 00:00:00:00 00:00:02:00
EFFECTS NAME IS CROSS DISSOLVE
* FROM CLIP NAME: BL
* TO CLIP NAME: {B}

002  AX       AA    C        00:00:00:00 00:00:09:00 00:00:00:00 00:00:09:00
* FROM CLIP NAME: {C}

003  AX       V     C        01:00:02:00 01:00:02:00 00:00:02:00 00:00:02:00
FCM: DROP FRAME
004  AX       V     D    010 01:00:00:00 01:00:01:00 00:00:02:00 00:00:03:00
EFFECTS NAME IS CROSS DISSOLVE
* FROM CLIP NAME: {B}
* TO CLIP NAME: {A}

005  AX       NONE  C        00:00:00:00 00:00:01:00 00:00:03:00 00:00:04:00
* FROM CLIP NAME: {C}
AUD  3    4

006  AX       V     C        01:00:01:00 01:00:01:00 00:00:03:00 00:00:03:00
006  BL       V     D    012 00:00:00:00 00:00:00:12 00:00:03:00 00:00:03:12
* FROM CLIP NAME: {A}
* TO CLIP NAME: BL
"""
#: It starts at one hour, and gives a still one frame of source, frozen.
RESOLVE_EDL = f"""TITLE: Timeline 1
FCM: NON-DROP FRAME

001  BL       V     C        00:00:00:00 00:00:00:00 01:00:00:00 01:00:00:00
001  AX       V     D    006 00:00:00:00 00:00:00:01 01:00:00:00 01:00:02:00
M2   AX             000.0                00:00:00:00
* FROM CLIP NAME: {B}

002  AX       V     C        00:00:00:00 00:00:00:00 01:00:02:00 01:00:02:00
002  AX       V     D    010 00:00:00:00 00:00:00:01 01:00:02:00 01:00:03:00
M2   AX             000.0                00:00:00:00
* FROM CLIP NAME: {B}
* TO CLIP NAME: {A}

003  AX       V     C        00:00:00:00 00:00:00:00 01:00:03:00 01:00:03:00
003  BL       V     D    012 00:00:00:00 00:00:00:12 01:00:03:00 01:00:03:12
"""


def item(name, start, end, more=""):
    return f"<clipitem><name>{name}</name><start>{start}</start><end>{end}</end>{more}</clipitem>"


def transition(start, end, alignment, name="Cross Dissolve"):
    place = f"<start>{start}</start><end>{end}</end><alignment>{alignment}</alignment>"
    return f"<transitionitem>{place}<effect><name>{name}</name></effect></transitionitem>"


def sequence(*tracks, audio="", key="top", rate="<timebase>24</timebase><ntsc>FALSE</ntsc>"):
    video = "".join(f"<track>{track}</track>" for track in tracks)
    media = f"<media><video>{video}</video><audio><track>{audio}</track></audio></media>"
    return f'<sequence id="{key}"><rate>{rate}</rate>{media}</sequence>'


def xmeml(*parts):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE xmeml>\n<xmeml>{"".join(parts)}</xmeml>'


#: The clips have been renamed, and a file is written out only where it first appears.
PREMIERE_XML = xmeml(
    sequence(
        transition(0, 6, "start-black")
        + item(
            "Café", -1, -1, f'<file id="b"><pathurl>file://localhost/D%3a/{UUID(int=3)}/{B}</pathurl></file>'
        )
        + transition(48, 58, "start")
        + item("Later", -1, -1, '<file id="a"/>')
        + transition(72, 84, "end-black"),
        audio=item(C, 0, 200) + item("", 0, 9, f'<file id="a"><name>{A}</name></file>'),
    )
)


def seen(text, rate=24, encoding="utf-8"):
    """Each clip's shot, and in frames its start, end, fade in, fade out and dissolve."""
    return [
        (
            c.ids[0].int if c.ids else c.name,
            *(t * rate for t in (c.start, c.end, c.fade_in, c.fade_out, c.dissolve)),
        )
        for c in read_timeline(text.encode(encoding), rate=Fraction(rate)).clips
        if c.enabled
    ]


@pytest.mark.parametrize("text", [PREMIERE_EDL, RESOLVE_EDL, PREMIERE_XML], ids=["edl", "resolve", "xml"])
@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_an_editors_file_gives_its_pictures_and_none_of_its_sound(text, encoding, line_end):
    text = f"\n{text}".replace("\n", line_end)
    assert seen(text, encoding=encoding) == [(2, 0, 53, 6, 0, 10), (1, 53, 84, 0, 12, 0)]


@pytest.mark.parametrize(
    ("mode", "mark", "frames"), [("DROP", ":", 1800), ("NON-DROP", ";", 1800), ("NON-DROP", ":", 1802)]
)
def test_drop_frame_is_told_by_the_heading_or_by_a_semicolon(mode, mark, frames):
    event = f"001 AX V C 00:00:00:00 00:00:00:01 01:00:00{mark}00 01:01:00{mark}02\n* FROM CLIP NAME: {A}"
    assert seen(f"FCM: {mode} FRAME\n{event}", Fraction(30000, 1001)) == [(1, 0, frames, 0, 0, 0)]


def test_a_nested_sequence_shows_the_part_that_was_cut_in_at_its_own_rate():
    inner = sequence(item(A, 0, 100) + item(B, 100, 200), key="inner", rate="<timebase>50</timebase>")
    nest = item("Nest", 10, 58, '<in>50</in><out>150</out><sequence id="inner"/>')
    above = item(C, 0, 99) + "<enabled>FALSE</enabled>"
    project = f"<project><children><bin>{inner}</bin>{sequence(nest, above)}</children></project>"
    assert seen(xmeml(project)) == [(1, 10, 34, 0, 0, 0), (2, 34, 58, 0, 0, 0)]


def test_a_dip_to_black_is_two_fades_and_a_wipe_is_a_cut():
    track = item(A, 0, -1) + transition(20, 30, "center", "Dip to Color Dissolve") + item(B, -1, -1)
    text = xmeml(sequence(track + transition(40, 50, "end", "Edge Wipe") + item(C, -1, 60)))
    assert seen(text) == [(1, 0, 25, 0, 5, 0), (2, 25, 50, 5, 0, 0), (3, 50, 60, 0, 0, 0)]
    assert read_timeline(text.encode()).transitions == 1


_IN_ITSELF = item("", 0, 9, '<in>0</in><sequence id="loop"/>')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("INT. QUAY - NIGHT\n\n100 gulls.", "not a timeline"),
        ("TITLE: Empty\nFCM: DROP FRAME", "no events"),
        (RESOLVE_EDL[:-9], "Line 16: .* cut short"),
        (RESOLVE_EDL.replace("01:00:03:12", "01:00:03:24"), "no timecode 01:00:03:24 at 24 frames"),
        (RESOLVE_EDL.replace("NON-DROP", "DROP"), "no drop-frame timecode"),
        (RESOLVE_EDL.replace("01:00:03:12", "01:00:01:00"), "before it starts"),
        (PREMIERE_XML[:-30], "cut short, at line 3"),
        ("<fcpxml/>", "Final Cut Pro X"),
        ("<FinalDraft/>", "starts with <FinalDraft>"),
        ('<!DOCTYPE xmeml [<!ENTITY a "b">]><xmeml>&a;</xmeml>', "entities"),
        (xmeml(sequence(), sequence(key="other")), "2 timelines"),
        (xmeml(sequence(rate="")), "no frame rate"),
        (xmeml(sequence(rate="<timebase>0</timebase>")), "impossible frame rate"),
        (xmeml(sequence(item("Gull", "soon", 9))), "'Gull' has no frame number for its start"),
        (xmeml(sequence(item("Gull", -1, 9))), "impossible place"),
        (xmeml(sequence(_IN_ITSELF), sequence(_IN_ITSELF, key="loop")), "nested more than"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        seen(text)


@pytest.mark.parametrize(
    ("limit", "text"),
    [("TIMELINE_CLIPS", RESOLVE_EDL), ("TIMELINE_CLIPS", PREMIERE_XML), ("TIMELINE_TAGS", PREMIERE_XML)],
    ids=["events", "items", "tags"],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, text):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(Invalid, match="limit of 2 "):
        seen(text)


@pytest.mark.parametrize(("format", "rate"), [("edl", "24"), ("edl", "29.97"), ("xml", "23.976")])
def test_an_export_changes_nothing_and_then_undoes_every_change(issue, tmp_path, format, rate):
    issue = edit(Issue, issue.pk, {"frame_rate": rate})
    shots = fill(issue, [1, 1], [1] * 6)
    direct(shots, directed := [(20_000, None, "", None), *DIRECTED])
    export(issue, path := tmp_path / f"cut.{format}")
    timeline = read_timeline(path.read_bytes(), rate=issue.rate)
    report = import_timeline(issue_id=issue.pk, timeline=timeline)
    assert (report.matched, report.retimed, report.transitions, report.unknown) == (8, [], [], [])

    direct(shots, [(9, None, "", None)] * 8)
    move(Shot, shots[5].pk, after=shots[0].pk)
    import_timeline(issue_id=issue.pk, timeline=timeline)
    assert stored() == directed


def test_an_edl_is_read_at_the_issues_rate_unless_another_is_given(api, issue, tmp_path):
    [shot] = fill(issue, [5])
    text = f"001 AX V C 00:00:00:00 00:00:00:01 01:00:00:00 01:00:01:25\n* FROM CLIP NAME: {shot.pk}.png"

    def send(**body):
        body["file"] = SimpleUploadedFile("cut.edl", text.encode())
        return api.post(f"/api/v1/issues/{issue.pk}/timeline/", body, "multipart").json()

    assert "own frame rate" in send()["error"]
    assert "frame_rate" in send(frame_rate="fast")["error"]
    assert send(frame_rate="50")["retimed"][0]["to_frames"] == 36
    (path := tmp_path / "cut.edl").write_text(text)
    call_command("import_timeline", issue.pk, path, "--frame-rate", "30", stdout=io.StringIO())
    assert Shot.objects.get().duration_frames == 44
