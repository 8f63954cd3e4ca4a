import json
from fractions import Fraction

import pytest

from media_jobs.common.errors import Invalid
from storyboards import limits
from storyboards.importers.timeline import read_timeline


def document(value=48, rate=24, clips=1, depth=1):
    time = {"duration": {"value": value, "rate": rate}, "start_time": {"value": 0, "rate": 24}}
    children = [{"OTIO_SCHEMA": "Clip.99", "name": "Café", "source_range": time}] * clips
    for _ in range(depth):
        children = [{"OTIO_SCHEMA": "Track.1", "children": children}]
    return json.dumps({"OTIO_SCHEMA": "Timeline.1", "tracks": children[0]}, ensure_ascii=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_any_encoding_and_a_newer_schema(encoding):
    (clip,) = read_timeline(document().encode(encoding)).clips
    assert (clip.name, clip.end) == ("Café", 2)


@pytest.mark.parametrize("rate", [23.976, 23.98, 24000 / 1001])
def test_a_rounded_rate_stands_for_the_exact_one(rate):
    assert read_timeline(document(240_000, rate).encode()).clips[0].end == Fraction(10010)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a timeline"),
        ("TITLE: An EDL", "no events"),
        ("PK\3\4", "Unpack it"),
        ("[1]", "not an OpenTimelineIO timeline"),
        (document()[:-9], "cut short"),
        ("[" * 100_000, "damaged"),
        (document(depth=30), "nested"),
        (document(rate=0), "impossible"),
        (document(value=float("nan")), "impossible"),
        (document(value=10**400), "impossible"),
        (document(value=-1), "negative"),
        (document(value="48"), "no number"),
        ('{"OTIO_SCHEMA": "SerializableCollection.1", "children": []}', "0 timelines"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_timeline(text.encode())


def test_too_many_clips_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "TIMELINE_CLIPS", 2)
    with pytest.raises(Invalid, match="limit of 2 clips"):
        read_timeline(document(clips=3).encode())
