"""What becomes of series, universes and issues, sound or not."""

import json
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pipeline.portos.importer import arrivals
from storyboards.models import Character, Cover, Issue, Page, Panel, Place, Scene, Season, Series, Shot
from storyboards.prompts.bible import Bible
from storyboards.records.audit import audit
from storyboards.records.deletion import restore
from tests.pipeline.portos.importer.installs import new_id, notes, run, scene, shot


@pytest.fixture
def universe(install):
    install.series[0] |= {"universeId": "u", "styleNotes": "heavy blacks", "titleLogo": "Rope letters"}
    install.universes.append({"id": "u", "influences": {"embrace": ["ink", "teal"], "avoid": ["neon", "3D"]}})
    return install.universes[0]


@pytest.mark.parametrize(
    ("mode", "override", "style"),
    [
        (None, "noir", "noir. ink, teal. heavy blacks"),
        ("append", "noir", "ink, teal. noir. heavy blacks"),
        ("override", "noir", "noir. heavy blacks"),
        ("override", "", "ink, teal. heavy blacks"),
    ],
)
def test_the_style_is_folded_by_its_mode_and_its_parts_are_kept(install, universe, mode, override, style):
    install.series[0] |= {"stylePromptOverride": override, "stylePromptOverrideMode": mode}
    install.run()
    series = Series.objects.get()
    assert (series.style, series.negative_prompt, series.masthead) == (style, "neon, 3D", "Rope letters")
    assert (series.extra["styleNotes"], series.extra["universeId"]) == ("heavy blacks", "u")
    assert series.extra["universe"] == universe


def test_each_series_of_a_universe_gets_its_characters_and_places(install, universe):
    universe["characters"] = [
        {"id": "c", "name": "Ada", "aliases": ["the pilot"], "physicalDescription": "Tall."}
    ]
    universe["places"] = [
        {"name": "Bridge", "slugline": "INT. WHEELHOUSE - DAY", "description": "Brass", "era": "1920"}
    ]
    install.series.append({"id": "ser-2", "name": "Sequel", "universeId": "u"})
    install.run()
    for bible in map(Bible, Series.objects.all()):
        assert bible.character("The Pilot").description == "Tall."
        assert bible.place("INT. WHEELHOUSE - NIGHT").description == "Brass. Era: 1920"
    assert Character.objects.count() == Place.objects.count() == 2


def test_two_characters_of_one_name_both_arrive(install, universe):
    universe["characters"] = [{"name": "Ada"}, None, {"name": "ADA"}]
    assert len(notes(install.run(), "repaired")) == 2
    assert sorted(Character.objects.values_list("name", "extra")) == [
        ("ADA (2)", {"name": "ADA"}),
        ("Ada", {}),
    ]


def test_a_universe_that_could_not_be_read_is_added_by_a_later_run(install, universe):
    universe["characters"] = [{"name": "Ada"}]
    install.write()
    (install.path / "universes/u/index.json").write_text("{")
    assert run(install.path).failures == 1
    install.run()
    assert Character.objects.get().series.style == "ink, teal. heavy blacks"


def test_the_oldest_spellings_are_read(install):
    install.series[0] |= {"worldId": "w", "characters": [{"name": "Ada"}], "settings": [{"name": "Quay"}]}
    worlds = {"worlds": [{"id": "w", "influences": {"embrace": ["ink"]}}]}
    (install.path / "world-builder.json").write_text(json.dumps(worlds))
    install.issue(stages={"tvScript": {"output": "FADE IN"}})
    install.run()
    assert (Character.objects.get().name, Place.objects.get().name) == ("Ada", "Quay")
    assert (Series.objects.get().style, Series.objects.get().extra["universeId"]) == ("ink", "w")
    assert Issue.objects.get().stages == {"teleplay": {"output": "FADE IN"}}


def test_an_issue_keeps_its_times_its_other_stages_and_its_unknown_keys(install):
    issue = install.issue(scene("Quay"), arcRole="pilot", updatedAt="2025-02-03T04:05:06.789Z")
    issue["stages"] |= {"prose": {"output": "Once."}, "mood": 3}
    issue["stages"]["storyboards"] |= {"status": "edited", "pages": [], "cover": None}
    install.run()
    found = Issue.objects.get()
    assert found.stages == {"prose": {"output": "Once."}, "mood": 3, "storyboards": {"status": "edited"}}
    assert (found.alias, found.extra) == ("iss-1", {"arcRole": "pilot"})
    assert found.updated_at.isoformat() == "2025-02-03T04:05:06.789000+00:00"


def test_restoring_a_deleted_series_brings_back_all_but_what_was_deleted_on_its_own(install):
    install.series[0] |= {
        "deleted": True,
        "seasons": [{"id": "sea-1", "number": 1, "cover": {"script": "Sea."}}],
    }
    install.issue(scene("Quay", shot("A rope.")))
    install.issue(scene("Cut"), deleted=True, deletedAt="2025-01-01T00:00:00.000Z")
    install.run()
    assert not any(model.objects.live() for model in (Series, Season, Cover, Issue, Scene, Shot))
    restore(Series, Series.objects.get().pk)
    assert [model.objects.live().count() for model in (Season, Cover, Issue, Scene, Shot)] == [1] * 5
    assert audit() == []


def test_issues_whose_series_has_been_erased_get_a_stand_in(install):
    install.issue(scene("Quay"), seriesId="ser-swept", seasonId="sea-swept")
    assert len(notes(install.run(), "repaired")) == 2
    issue = Issue.objects.live().get()
    assert (issue.series.alias, issue.extra["seasonId"]) == ("ser-swept", "sea-swept")


def test_issues_wait_for_a_series_that_could_not_be_read(install):
    install.issue(scene("Quay"))
    install.write()
    (install.path / "pipeline-series/ser-1/index.json").write_text("")
    assert run(install.path).failures == 2
    install.run()
    assert Issue.objects.get().series.name == "Night Ferry"


def test_characters_that_postgres_refuses_are_replaced_reported_and_kept(install):
    job = install.job("storyboards:scene0:sida%00", prompt="Half \ud83d of it")
    install.issue(scene("A\0B \udc00 😀", id="a\0", sceneVideoJobId=job, **{"odd\0": float("nan")}))
    report = install.run()
    assert Scene.objects.get().description == "A\ufffdB \ufffd 😀"
    assert Scene.objects.get().video.job.prompt == "Half \ufffd of it"
    kept = Issue.objects.get().extra["portosOriginals"]["stages.storyboards.scenes[0].description"]
    assert json.loads(kept) == "A\0B \udc00 😀"
    assert len(notes(report, "repaired")) == 4


def test_a_document_cannot_choose_the_ids_of_its_rows(install):
    memo = {"id": new_id(), "fields": {"label": "X"}}
    install.issue(scene("Quay", shotlock=memo))
    install.run()
    found = Scene.objects.get()
    assert (str(found.pk) != memo["id"], found.label, found.extra) == (True, "1", {"shotlock": memo})


@pytest.mark.parametrize(
    "content", [b'{"id": "iss-1", "tit', b"null", b"", b'{"title": "caf\xe9"}', b"[" * 99_999]
)
def test_an_unreadable_issue_stops_no_other_and_keeps_its_jobs_for_later(install, content):
    job = install.job("storyboards:scene0")
    install.issue(scene("Quay", sceneVideoJobId=job))
    install.issue(scene("Roof"))
    install.write()
    (install.path / "pipeline-issues/iss-1/index.json").write_bytes(content)
    [failure] = notes(run(install.path), "failed")
    assert failure.startswith("pipeline-issues/iss-1/index.json")
    assert Issue.objects.get().alias == "iss-2"
    install.run()
    assert Scene.objects.get(description="Quay").video.job.is_live


def test_an_issue_that_the_database_refuses_leaves_nothing_and_stops_no_other(install, monkeypatch):
    def save(apps, plans, real=arrivals.plans.save):
        real(apps, plans)
        if plans[0].book.alias == "iss-1":
            real(apps, plans)

    monkeypatch.setattr(arrivals.plans, "save", save)
    install.issue(scene("Quay"))
    install.issue(scene("Roof"))
    report = install.run()
    assert notes(report, "failed")[0].startswith("iss-1 IntegrityError")
    assert (Scene.objects.get().description, report.added["issues"]) == ("Roof", 1)


JUNK = st.recursive(
    st.sampled_from(
        [None, True, 0, -1, 2.5, 10**30, "", " ", "4", "9" * 400, "a\0\ud800", "../x", "x" * 600]
    ),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["id", "line", "jobId"]), inner)
    ),
    max_leaves=3,
)


def junk(keys, **parts):
    optional = dict.fromkeys(keys.split(), JUNK) | {
        key: JUNK | st.lists(part | JUNK, max_size=3) for key, part in parts.items()
    }
    return st.fixed_dictionaries({}, optional=optional)


SHOTS = junk(
    "id description shotType durationSeconds continuityFromShotId startFrameJobId startFrameFilename"
)
SCENES = junk("id slugline description characters imageJobId sceneVideoJobId leftOut", shots=SHOTS)
PAGES = junk("sceneNumber sceneHeading proofImage filename", panels=junk("description dialogue sfx"))
STAGES = st.fixed_dictionaries(
    {"storyboards": junk("locked", scenes=SCENES), "comicPages": junk("cover backCover", pages=PAGES)}
)
SERIES = junk(
    "name author styleNotes stylePromptOverrideMode universeId deleted createdAt",
    seasons=junk("id number title cover"),
    characters=junk("id name aliases physicalDescription"),
    places=junk("id name slugline palette"),
)


@settings(
    max_examples=30, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(
    SERIES, junk("title number seasonId deleted deletedAt stages"), STAGES, junk("owner status params result")
)
def test_whatever_the_fields_hold_the_records_arrive_and_are_valid(install, series, issue, stages, job):
    name = new_id()
    for folder in install.path.glob("pipeline-*"):
        shutil.rmtree(folder)
    install.series = [{**series, "id": f"ser-{name}"}]
    install.issues = [{"stages": stages, **issue, "id": f"iss-{name}", "seriesId": f"ser-{name}"}]
    install.jobs = [{"id": name, "kind": "video", "owner": f"pipeline:iss-{name}:storyboards:scene0", **job}]
    assert notes(install.run(), "failed") == []
    found = Issue.objects.get(alias=f"iss-{name}")
    parts = [row for model in (Scene, Shot, Page, Panel) for row in model.objects.filter(issue=found)]
    for row in (found, found.series, *found.series.characters.all(), *found.series.places.all(), *parts):
        row.clean_fields(exclude={field.name for field in row._meta.fields if field.is_relation})
