"""`shotlock board`, with its real workers."""

import json
import signal
from uuid import uuid4

import pytest
from django.core.management import call_command

from media_jobs.common.errors import Invalid, NotFound
from media_jobs.models import Batch, Job, Status
from storyboards.models import Issue, Member, Scene, Series, Shot
from storyboards.records.creation import create_issue, create_series
from storyboards.records.editing import edit
from storyboards.rendering.takes import upload_take
from storyboards.review.approvals import approve
from tests.jobs import slot
from tests.processes import is_alive, run_shotlock, wait_until
from tests.scripted import Script, png, prompt_in
from tests.sounds import heard, pitch_of


@pytest.fixture
def generator(tmp_path_factory):
    return Script(tmp_path_factory.mktemp("generator"))


def screenplay(folder, *actions):
    path = folder / "draft.fountain"
    path.write_text("".join(f"INT. ROOM {n} - DAY\n\n{action}\n\n" for n, action in enumerate(actions)))
    return path


@pytest.mark.slow
def test_the_bare_command_boards_the_example_in_a_new_home(tmp_path):
    (tmp_path / "storyboards").mkdir()  # A user's folder that happens to share our package's name.
    result = run_shotlock(home=tmp_path / "home", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    frames = list((tmp_path / "out" / "frames").iterdir())
    assert f"Shots: {len(frames)}. Rendered: {len(frames)}. Failed: 0." in result.stdout
    assert (tmp_path / "out" / "index.html").read_text().count("<img") == len(frames) > 10
    assert (tmp_path / "out" / "board.pdf").read_bytes().count(b"/Subtype /Image") >= len(frames)


@pytest.mark.slow
def test_each_frame_is_its_own_shots_and_a_failure_is_reported(shotlock, generator, tmp_path):
    issue = create_issue(series_id=create_series(name="Pilot").pk, title="One")
    script = screenplay(tmp_path, "A kettle boils.", "A door [refuse] slams.", "A cat wakes.")
    options = ["--out", tmp_path / "out", "--json", "--issue", issue.pk, "--owner", "ana"]
    result = shotlock("board", script, *options, env=generator.env)

    counts = {"issue": str(issue.pk), "scenes": 3, "shots": 3, "rendered": 2, "failed": 1}
    assert (result.returncode, json.loads(result.stdout)) == (1, counts)
    assert "Shot 2A: The render failed. The generator refuses this prompt." in result.stderr
    first, last = (prompt_in(path.read_bytes()) for path in sorted((tmp_path / "out" / "frames").iterdir()))
    assert "kettle" in first
    assert "cat" in last
    assert Member.objects.get(series=issue.series).user.username == "ana"


@pytest.mark.slow
def test_a_new_draft_renders_only_what_changed_and_tells_of_conflicts(shotlock, generator, tmp_path):
    def board(*actions, options=()):
        script = screenplay(tmp_path, *actions)
        return shotlock("board", script, "--out", tmp_path / "out", "--json", *options, env=generator.env)

    issue = json.loads(board("A kettle boils.", "A door slams.", "A cat wakes.").stdout)["issue"]
    Scene.objects.filter(label="3").update(description="A ginger cat wakes.")
    result = board("A kettle boils.", "A door slams twice.", "A cat wakes up.", options=["--issue", issue])

    assert json.loads(result.stdout)["rendered"] == 2
    assert "Scenes added: 0, changed: 2, unchanged: 1, omitted: 0." in result.stderr
    assert "Scene 3: the script and the board both changed its description." in result.stderr


@pytest.mark.slow
def test_it_gives_up_on_a_generator_that_is_down(shotlock, generator, tmp_path):
    generator.set_down(True)
    script = screenplay(tmp_path, "Rain.", "Snow.")
    result = shotlock("board", script, "--out", tmp_path / "out", "--patience", "0", env=generator.env)
    assert result.returncode == 1
    assert "The generator is down." in result.stderr
    assert list(Job.objects.values_list("status", flat=True)) == [Status.FAILED] * 2


@pytest.mark.slow
def test_ctrl_c_cancels_its_jobs_and_stops_its_workers(start_shotlock, generator, tmp_path):
    script = screenplay(tmp_path, "Rain [hold] falls.", "Snow [hold] falls.")
    board = start_shotlock("board", script, "--out", tmp_path / "out", "--workers", "1", env=generator.env)
    wait_until(lambda: generator.started)
    family = board.descendants()
    board.signal_group(signal.SIGINT)

    assert board.process.wait(60) == 130
    assert list(Job.objects.values_list("status", flat=True)) == [Status.CANCELED] * 2
    assert str(Issue.objects.get().pk) in board.log
    assert "Traceback" not in board.log
    wait_until(lambda: not any(map(is_alive, family)))


def killed_board(start_shotlock, generator, *command):
    """Its fourth render is held when it dies."""
    board = start_shotlock(*command, env=generator.env | {"SHOTLOCK_LEASE_SECONDS": "3"})
    wait_until(lambda: len(generator.started) == 4)
    family = board.descendants()
    board.process.kill()
    wait_until(lambda: not any(map(is_alive, family)))
    generator.release()


@pytest.mark.slow
def test_a_killed_board_is_resumed_by_the_same_command_and_by_no_other(
    shotlock, start_shotlock, generator, tmp_path
):
    actions = [f"Bell {number} rings{' [hold]' * (number == 3)}." for number in range(40)]
    command = ["board", screenplay(tmp_path, *actions), "--out", tmp_path / "out", "--workers", "1", "--json"]
    killed_board(start_shotlock, generator, *command)
    issue = Issue.objects.get()

    (other := tmp_path / "other").mkdir()
    result = shotlock("board", screenplay(other, "Rain."), "--out", other / "out", env=generator.env)
    assert (result.returncode, len(generator.started)) == (0, 4 + 1)

    result = shotlock(*command, env=generator.env)
    counts = {"issue": str(issue.pk), "scenes": 40, "shots": 40, "rendered": 37, "failed": 0}
    assert (json.loads(result.stdout), len(generator.started)) == (counts, 4 + 1 + 37)
    assert "Resuming" in result.stderr
    assert not Batch.objects.exclude(run_key="").exists()


@pytest.mark.slow
def test_a_board_that_failed_is_resumed_unless_it_is_told_to_start_anew(shotlock, generator, tmp_path):
    script = screenplay(tmp_path, "Rain.", "Snow [refuse].")

    def board(*options):
        result = shotlock("board", script, "--out", tmp_path / "out", "--json", *options, env=generator.env)
        return json.loads(result.stdout)["issue"], len(generator.started), result.stderr

    issue, paid, _ = board()
    rain = Shot.objects.get(description="Rain.")
    drawing = upload_take(slot_id=rain.start_frame_id, data=png("by hand"))
    edit(Shot, rain.pk, {"size": "close"})
    resumed, paid_since, said = board()
    assert (resumed, paid_since - paid, slot(rain, "start_frame").take) == (issue, 1, drawing)
    assert "--replace-chosen renders them" in said
    approve(take_id=drawing.pk)
    said = board("--replace-chosen")[2]
    assert ("as they are approved: 1." in said, "--replace-chosen renders" in said) == (True, False)
    assert board("--new")[0] != issue


@pytest.mark.parametrize(
    ("script", "out", "cause"),
    [("absent.fountain", "out", "absent.fountain"), ("draft.fountain", "draft.fountain/out", "Can't write")],
)
@pytest.mark.slow
def test_a_bad_script_or_folder_stores_nothing(shotlock, tmp_path, script, out, cause):
    screenplay(tmp_path, "Rain.")
    result = shotlock("board", script, "--out", out, "--json", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr
    assert not Series.objects.exists()
    assert not (tmp_path / "out").exists()


def test_a_comic_script_is_warned_of(db, tmp_path, capsys):
    comic = tmp_path / "lamp.txt"
    comic.write_text("PAGE ONE\n\nPANEL 1\n\nINT. TOWER - NIGHT\n\nA lamp turns.\n")
    issue = create_issue(series_id=create_series(name="Pilot").pk, title="One")
    for script, warnings in ((comic, 1), (screenplay(tmp_path, "A kettle boils."), 0)):
        with pytest.raises(NotFound):  # Before any worker is started.
            call_command("board", script, out=tmp_path / "out", issue=uuid4())
        assert capsys.readouterr().err.count("looks like a comic script") == warnings
        call_command("import_script", issue.pk, script, dry_run=True)
        assert capsys.readouterr().err.count("looks like a comic script") == warnings


@pytest.mark.slow
def test_speak_fits_the_shots_to_their_readings_and_films_them(shotlock, generator, tmp_path):
    script = screenplay(tmp_path, "MARA\nIs anybody there at all?", "TOM\nNobody [refuse] but me.")
    result = shotlock("board", script, "--out", tmp_path / "out", "--json", "--speak", env=generator.env)

    counts = json.loads(result.stdout)
    assert (result.returncode, counts["spoken"], counts["unspoken"]) == (1, 1, 1)
    assert "Shot 2A: The reading failed. The generator refuses this prompt." in result.stderr
    assert Shot.objects.get(label="1A").duration_frames == 24
    assert pitch_of(heard((tmp_path / "out" / "animatic.mp4").read_bytes())) == pytest.approx(440, abs=10)


def test_speak_is_refused_before_any_work_if_nothing_can(db, settings, tmp_path):
    settings.SHOTLOCK_SPEECH_BACKEND = "openai-speech"
    with pytest.raises(Invalid, match="SHOTLOCK_SPEECH_URL is not set"):
        call_command("board", example=True, out=tmp_path, speak=True)
    assert not Issue.objects.exists()
