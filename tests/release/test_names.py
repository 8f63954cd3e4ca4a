"""A program that imports from a release keeps working."""

import pytest

from tests.release import names, signatures
from tests.release.pins import hold, read_lines


def test_modules_names_and_signatures_are_kept(release):
    hold(release, names.broken(read_lines(release / "names.txt")))


@pytest.mark.parametrize(
    ("pinned", "function", "fault"),
    [
        ("(a, *, b=...)", lambda a, c=1, *, d=1, b=2: None, None),
        ("(a, *, b)", lambda a=1, b=2: None, None),
        ("(a, /)", lambda b: None, None),
        ("(a, b)", lambda b, a: None, "moved a, moved b"),
        ("(a, b=...)", lambda a, c=1, b=1: None, "moved b"),
        ("(a)", lambda *, a: None, "moved a"),
        ("(a)", lambda b: None, "lost a, requires b"),
        ("(*, a=...)", lambda **options: None, "lost a"),
        ("(a=...)", lambda a: None, "requires a"),
        ("(*rows, **options)", lambda: None, "lost *rows, lost **options"),
        ("(*rows)", lambda a=1, *rows: None, "puts a before the starred arguments"),
    ],
)
def test_a_signature_may_only_grow(pinned, function, fault):
    faults = [change.partition(":")[0] for change in signatures.changes(pinned, function)]
    assert faults == ([fault] if fault else [])


def test_each_break_is_named_once():
    assert names.broken(
        [
            "media_jobs.lost module",
            "media_jobs.lost:LIMIT value",
            "media_jobs.errors:Lost class",
            "media_jobs.errors:Lost.code value",
            "media_jobs.errors:Invalid class < media_jobs.errors:Conflict",
            "media_jobs.errors:Invalid.code function ()",
            "media_jobs.models:Status.QUEUED member 'waiting'",
            "storyboards.surfaces:Surface.slot value",
        ]
    ) == [
        "media_jobs.lost is gone (No module named 'media_jobs.lost')",
        "media_jobs.errors:Lost is gone (no 'Lost')",
        "media_jobs.errors:Invalid is not a subclass of media_jobs.errors:Conflict",
        "media_jobs.errors:Invalid.code can't be called",
        "media_jobs.models:Status.QUEUED was 'waiting', and is 'queued'",
        "storyboards.surfaces:Surface.slot was an attribute, and is a method",
    ]
