"""An upgrade makes no take stale."""

from tests.release import content, fingerprints
from tests.release.pins import hold, read_lines
from tests.release.upgrade import as_upgraded


def test_every_surface_keeps_its_fingerprints(release, db):
    pinned = read_lines(release / "fingerprints.txt")
    assert len({line.split()[0] for line in pinned}) >= 8
    records = content.build()
    if release.name == "1":
        as_upgraded()
    hold(release, fingerprints.broken(pinned, fingerprints.describe(records)))
