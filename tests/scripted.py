"""A back end for tests. It does what its prompt says, notes each start, and writes the prompt into its PNG.

[hold] waits for `release`, [fail] and [refuse] fail in passing and for good, [flaky] fails once, [garbage]
returns no image, [crash] raises, and [die] kills its process. [child] starts a program and notes
its process id, and with [wait] it waits for that and heeds nothing. While `down` is set it is unavailable.
"""

import io
import os
import signal
import subprocess
import tempfile
import time
from fractions import Fraction
from itertools import accumulate, pairwise
from pathlib import Path

from PIL import Image, PngImagePlugin

from media_jobs.backends.base import Backend, BackendError, BackendUnavailable, Rendered
from media_jobs.backends.orders import Medium
from media_jobs.imaging.video import write_video
from tests.sounds import tone


class Script:
    """The test's side. It goes through files, so that it reaches real workers too."""

    def __init__(self, folder):
        self.folder = Path(folder)

    @property
    def env(self):
        """Makes a `shotlock` process use this back end."""
        return {"DJANGO_SETTINGS_MODULE": "tests.settings", "SCRIPTED_FOLDER": str(self.folder)}

    @property
    def settings(self):
        entry = {"BACKEND": "tests.scripted.ScriptedBackend", "OPTIONS": {"folder": str(self.folder)}}
        return {"scripted": entry}

    def note(self, event, job_id):
        with (self.folder / event).open("a") as file:
            file.write(f"{job_id}\n")

    def noted(self, event):
        path = self.folder / event
        return path.read_text().split() if path.exists() else []

    @property
    def started(self):
        """The job id of each render that began, in order."""
        return self.noted("started")

    def release(self):
        (self.folder / "released").touch()

    def hang_on_stop(self):
        (self.folder / "hanging").touch()

    def set_down(self, down):
        (self.folder / "down").touch() if down else (self.folder / "down").unlink()


class ScriptedBackend(Backend):
    media = frozenset(Medium)
    takes_start_image = True

    def __init__(self, folder):
        self.script = Script(folder)
        #: Called in mid-render, for a test that runs the job in its own process.
        self.meanwhile = None

    def render(self, order, control):
        self.script.note("started", control.job_id)
        control.progress(0.5)
        if "[child]" in order.prompt:
            program = subprocess.Popen(["sleep", "120"])
            self.script.note("children", program.pid)
            if "[wait]" in order.prompt:
                raise subprocess.CalledProcessError(program.wait(), "sleep")
        if self.meanwhile:
            self.meanwhile(control)
        while "[hold]" in order.prompt and not (self.script.folder / "released").exists():
            control.sleep(0.02)
        self._misbehave(order.prompt, control.attempt)
        if "[garbage]" in order.prompt:
            return Rendered(b"<html>Bad gateway</html>", "scripted")
        if order.medium == Medium.AUDIO:
            return reading(order)
        if order.medium == Medium.VIDEO:
            return Rendered(mp4(), "scripted")
        start = prompt_in(control.picture(order.start_from)) if order.start_from else ""
        return Rendered(png(order.prompt + (start and f" FROM {start}")), "scripted")

    def default_voices(self):
        return ["ann", "bob", "cat"]

    def _misbehave(self, prompt, attempt):
        if (self.script.folder / "down").exists():
            raise BackendUnavailable("The generator is down.")
        if "[fail]" in prompt or ("[flaky]" in prompt and attempt == 1):
            raise BackendError("The generator hiccuped.")
        if "[refuse]" in prompt:
            raise BackendError("The generator refuses this prompt.", permanent=True)
        if "[crash]" in prompt:
            raise KeyError("a secret")
        if "[die]" in prompt:
            os.kill(os.getpid(), signal.SIGKILL)

    def stop(self, job_id):
        self.script.note("stopped", job_id)
        while (self.script.folder / "hanging").exists():
            time.sleep(0.1)


def png(prompt="", size=(64, 36)):
    info = PngImagePlugin.PngInfo()
    info.add_itxt("prompt", prompt)
    buffer = io.BytesIO()
    Image.new("RGB", size, "grey").save(buffer, "PNG", pnginfo=info)
    return buffer.getvalue()


def prompt_in(data):
    return str(Image.open(io.BytesIO(data)).text["prompt"])


def reading(order):
    """A tenth of a second for each line with words. Its title is the prompt, and its model the voices."""
    lines = order.layout.lines
    ends = [0, *accumulate(0.1 * bool(line.text) for line in lines)]
    voices = " ".join(line.voice for line in lines if line.text)
    return Rendered(tone(ends[-1], rate=8000, title=order.prompt), voices, lines=tuple(pairwise(ends)))


def mp4():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "clip.mp4"
        with write_video(path, size=(64, 36), frame_rate=Fraction(24)) as video:
            video.hold(Image.new("RGB", (64, 36), "grey"), 12)
        return path.read_bytes()
