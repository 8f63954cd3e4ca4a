"""A client, script or deployment that was written against a release keeps working."""

import copy

import pytest
import yaml

from tests.release import answers, content, interfaces, openapi, shapes
from tests.release.pins import RELEASES, hold, read_lines


def read_schema(release):
    return yaml.load((release / "openapi.yaml").read_bytes(), yaml.CSafeLoader)


@pytest.mark.parametrize("kind", interfaces.FACTS)
def test_nothing_is_taken_away(release, kind):
    hold(release, interfaces.broken(read_lines(release / f"{kind}.txt"), interfaces.FACTS[kind]()))


def test_the_schema_keeps_its_fields(release):
    hold(release, openapi.broken(read_schema(release), openapi.describe()))


def test_answers_keep_their_status_code_and_fields(release, transactional_db):
    hold(release, shapes.broken(read_lines(release / "answers.txt"), answers.describe(content.build())))


def test_a_command_may_gain_options_and_drop_needs():
    pinned = ["a", "a --old", "a needs ARG1"]
    current = ["a", "a --new", "a needs --new", "b", "b needs ARG1"]
    assert list(interfaces.broken(pinned, current)) == ["gone: a --old", "new: a needs --new"]


def test_an_answer_may_gain_fields_and_fill_in_nulls():
    pinned = ["GET / | . | id:string job:null size:number take:null"]
    current = ["GET / | . | id:string job:object more:string size:string"]
    assert list(shapes.broken(pinned, current)) == ["GET / | . lacks size:number take:null"]


def test_a_schema_may_gain_only_what_no_client_has_to_heed():
    pinned = read_schema(RELEASES[0])
    pinned["operations"] = {name: pinned["operations"][name] for name in ["POST /api/v1/scenes/{}/shots/"]}
    current = copy.deepcopy(pinned)
    sent, given = (current["components"][name] for name in ("NewShotRequest", "Shot"))
    sent["properties"]["lens"] = given["properties"]["lens"] = {"type": "string"}
    assert list(openapi.broken(pinned, current)) == []

    sent["required"] = ["lens"]
    sent["properties"]["label"]["maxLength"] = 4
    given["properties"]["label"] = {"type": "integer", "nullable": True}
    del current["components"]["Take"]["properties"]["seed"]
    assert {problem.partition(": ")[2] for problem in openapi.broken(pinned, current)} == {
        ".lens is required",
        ".label had a maxLength of 40, and has 4",
        ".label was of type string, and is integer",
        ".label may be null",
        ".start_frame .take .seed is gone",
    }
