"""Speech on the worker's own CPU, with Piper. That is under the GPL, so it is an optional extra."""

import io
import re
import wave
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from media_jobs.backends.base import BackendError, Control, Finding
from media_jobs.backends.orders import Order
from media_jobs.backends.speech.base import SpeechBackend, voices_of
from media_jobs.backends.speech.piper_voices import DEFAULTS, VoiceFiles

if TYPE_CHECKING:
    from piper import PiperVoice

INSTALL = (
    "Start Shotlock with `SHOTLOCK_SPEECH_BACKEND=piper ./run serve`, which installs it, "
    'or run `pip install ".[piper]"` in its folder and environment.'
)
NO_EXTRA = "this machine lacks Shotlock's `piper` extra"
#: Voices that a process keeps loaded.
LOADED = 4
#: Piper peaks at full scale, which would leave no room for music.
VOLUME = 0.7
#: Seconds between two sentences of a line.
BREATH = 0.15


class PiperBackend(SpeechBackend):
    """A voice is a model's name, such as en_US-john-medium. NAME:SPEAKER picks among a model's speakers."""

    paid = False
    #: A sentence is spoken in one go, in memory that grows with its length.
    longest_text = 400

    def __init__(self, *, folder: str = "", voices: Sequence[str] = ()) -> None:
        super().__init__()
        self.files = VoiceFiles(folder)
        self._voices = list(voices)
        self._loaded = lru_cache(LOADED)(self._load)

    def default_voices(self) -> list[str]:
        return self._voices or list(self.files.in_folder() or DEFAULTS)

    def voices(self) -> list[str]:
        return list(dict.fromkeys([*self.default_voices(), *self.files.in_folder()]))

    def setup_problem(self) -> str | None:
        if not (find_spec("piper") and find_spec("huggingface_hub")):
            return NO_EXTRA
        if self.files.folder and not self.files.in_folder():
            return "SHOTLOCK_PIPER_FOLDER holds no voice, which is NAME.onnx beside NAME.onnx.json"
        return None

    def refusal(self, order: Order) -> str | None:
        problem = super().refusal(order) or self.setup_problem() or self._unknown_among(voices_of(order))
        return f"{problem}. {INSTALL}" if problem == NO_EXTRA else problem

    def _unknown_among(self, voices: Sequence[str]) -> str | None:
        for voice in voices:
            if not self.files.may_have(voice.partition(":")[0]):
                return f"it has no voice called {voice!r}. Its names look like {self.default_voices()[0]}"
        return None

    def model_of(self, order: Order) -> str:
        return ", ".join(voices_of(order))

    def say(self, text: str, voice: str, order: Order, control: Control) -> bytes:
        from piper import SynthesisConfig

        name, _, speaker = voice.partition(":")
        model = self._loaded(name)
        options = SynthesisConfig(speaker_id=_speaker_id(model, name, speaker), volume=VOLUME)
        rate, file = model.config.sample_rate, io.BytesIO()
        with wave.open(file, "wb") as writer:
            writer.setparams((1, 2, rate, 0, "NONE", ""))
            # Piper would read [[this]] as phonemes.
            for sentence in model.synthesize(re.sub(r"[\[\]]", " ", text), options):
                control.check()
                if writer.getnframes():
                    writer.writeframes(bytes(2 * round(BREATH * rate)))
                writer.writeframes(sentence.audio_int16_bytes)
            if not writer.getnframes():
                control.warn(f"The voice {name} can't pronounce a line, and left a pause.")
                writer.writeframes(bytes(2 * round(BREATH * rate)))
        return file.getvalue()

    def _load(self, name: str) -> "PiperVoice":
        from piper import PiperVoice

        model, settings = self.files.fetch(name)
        try:
            return PiperVoice.load(model, settings)
        except Exception as error:  # ONNX Runtime's have no class in common.
            message = f"The files of the voice {name} can't be loaded ({type(error).__name__}). Replace them."
            raise BackendError(message, permanent=True) from error

    def diagnose(self) -> list[Finding]:
        if problem := self.setup_problem():
            remedy = INSTALL if problem == NO_EXTRA else "Correct SHOTLOCK_PIPER_FOLDER."
            return [Finding(False, f"Piper can't speak: {problem}.", remedy)]
        if problem := self._unknown_among(self.default_voices()):
            return [Finding(False, f"Piper can't speak: {problem}.", "Correct SHOTLOCK_SPEECH_VOICES.")]
        return [Finding(True, f"Piper's default voices are {', '.join(self.default_voices())}.")]


def _speaker_id(model: "PiperVoice", name: str, speaker: str) -> int | None:
    """By the speaker's name, or else by number."""
    if not speaker:
        return None
    count = model.config.num_speakers
    known = {str(number): number for number in range(count)} | dict(model.config.speaker_id_map)
    if speaker not in known:
        message = f"The voice {name} has no speaker {speaker!r}. Its speakers are 0 to {count - 1}."
        raise BackendError(message, permanent=True)
    return known[speaker] if count > 1 else None
