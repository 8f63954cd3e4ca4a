"""Writes PortOS installs for tests, in each generation of its storage."""

import io
import json
import uuid
from contextlib import contextmanager

import psycopg
from PIL import Image, PngImagePlugin
from psycopg.types.json import Jsonb

from media_jobs.models import Job, Slot, Take
from pipeline.portos.importer.run import import_install
from pipeline.portos.models import ImportedFile, ImportedRecord
from pipeline.portos.reader.folder import Folder
from storyboards.models import (
    Character,
    Cover,
    Issue,
    Member,
    Page,
    Panel,
    Place,
    Scene,
    Season,
    Series,
    Shot,
)

FOLDERS = {"series": "pipeline-series", "universes": "universes", "issues": "pipeline-issues"}
FILES = {"series": "pipeline-series", "universes": "universe-builder", "issues": "pipeline-issues"}
TABLES = {"series": "pipeline_series", "universes": "universes", "issues": "pipeline_issues"}
MODELS = (Series, Season, Character, Place, Member, Issue, Scene, Shot, Page, Panel, Cover, Slot, Job, Take)


class Install:
    """Starts with the series `ser-1`. Change its lists freely: each `run` writes them out again."""

    def __init__(self, path):
        self.path = path
        self.series = [{"id": "ser-1", "name": "Night Ferry"}]
        self.universes, self.issues, self.jobs = [], [], []
        for name in ("images", "videos"):
            (path / name).mkdir(parents=True)

    def issue(self, *scenes, comic=None, **fields):
        number = len(self.issues) + 1
        stages = {"storyboards": {"scenes": list(scenes)}, "comicPages": comic or {}}
        fixed = {"id": f"iss-{number}", "seriesId": "ser-1", "number": number, "title": f"Part {number}"}
        self.issues.append({**fixed, "stages": stages, **fields})
        return self.issues[-1]

    def job(self, place, *, status="queued", prompt="An old prompt.", params=None, **fields):
        """`place` ends an owner string of `iss-1`. Each job is a minute younger than the last."""
        is_video = place.startswith("storyboards:scene") and ":shot" not in place
        job = {
            "id": new_id(),
            "kind": "video" if is_video else "image",
            "owner": f"pipeline:iss-1:{place}",
            "status": status,
            "queuedAt": f"2026-03-01T10:{len(self.jobs):02}:00.000Z",
            "params": {"prompt": prompt, **(params or {})},
        }
        self.jobs.append(job | fields)
        return self.jobs[-1]["id"]

    def image(self, stem=None, colour="teal"):
        stem = stem or new_id()
        (self.path / "images" / f"{stem}.png").write_bytes(png(colour))
        return stem

    def write(self):
        for collection, name in FOLDERS.items():
            for record in getattr(self, collection):
                folder = self.path / name / record["id"]
                folder.mkdir(parents=True, exist_ok=True)
                (folder / "index.json").write_text(json.dumps(record))
        (self.path / "media-jobs.json").write_text(json.dumps({"jobs": self.jobs}))

    def run(self, **options):
        self.write()
        return run(self.path, **options)


def run(path, source=None, **options):
    folder = Folder(path)
    return import_install(folder, source or folder, **options)


def new_id():
    return str(uuid.uuid4())


def png(colour):
    buffer = io.BytesIO()
    text = PngImagePlugin.PngInfo()
    text.add_text("prompt", colour)  # The scripted back end reads this from a start image.
    Image.new("RGB", (8, 6), colour).save(buffer, "PNG", pnginfo=text)
    return buffer.getvalue()


def scene(description, *shots, **fields):
    return {"description": description, "shots": list(shots), **fields}


def shot(description, **fields):
    return {"description": description, **fields}


def notes(report, outcome):
    return [f"{note.record} {note.message}" for note in report.notes if note.outcome == outcome]


def snapshot():
    """Every row. `changed_in` is among the columns, so even a write that changes nothing shows."""
    return [list(model.objects.order_by("pk").values()) for model in (*MODELS, ImportedRecord, ImportedFile)]


def records_in(data):
    return {
        collection: [json.loads(path.read_bytes()) for path in sorted((data / name).glob("*/index.json"))]
        for collection, name in FOLDERS.items()
    }


def write_single_files(path, records, encoding="utf-8"):
    for collection, entries in records.items():
        (path / f"{FILES[collection]}.json").write_text(json.dumps({collection: entries}), encoding)


@contextmanager
def portos_database(stack, records):
    """The URL of a new database on the test run's own server."""
    name = f"portos_{uuid.uuid4().hex}"
    with psycopg.connect(stack.postgres.url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} ENCODING 'UTF8' TEMPLATE template0")
        try:
            with psycopg.connect(stack.postgres.url_of(name)) as connection:
                for collection, entries in records.items():
                    table = TABLES[collection]
                    connection.execute(
                        f"CREATE TABLE {table} (id text PRIMARY KEY, data jsonb, deleted bool)"
                    )
                    for entry in entries:
                        row = (entry["id"], Jsonb(entry), entry.get("deleted", False))
                        connection.execute(f"INSERT INTO {table} VALUES (%s, %s, %s)", row)
            yield stack.postgres.url_of(name)
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
