"""Transcribes an animatic with Whisper, and gives the word error rate against its script's dialogue.

    ./run board --example --out out --speak
    python -m benchmarks.speech out/animatic.mp4

It needs `torch` and `transformers` beside Shotlock's own libraries. Whisper hears the MP4's whole sound
track, silences and all, with no prompt. Both texts go through Whisper's own English normaliser.
"""

import argparse
import os
from pathlib import Path

import django
import numpy as np
from rapidfuzz.distance import Levenshtein

from media_jobs.audio.decoding import decode

RATE = 16_000
EXAMPLE = Path(__file__).parents[1] / "pipeline" / "example.fountain"


def dialogue_in(script: Path) -> str:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pipeline.settings")
    django.setup()
    from storyboards.importers import read_screenplay
    from storyboards.prompts.speech import spoken

    shots = (shot for scene in read_screenplay(script.read_bytes()).scenes for shot in scene.shots)
    return " ".join(spoken(speech.line) for shot in shots for speech in shot.dialogue)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("video", type=Path)
    parser.add_argument("--script", type=Path, default=EXAMPLE)
    parser.add_argument("--model", default="openai/whisper-base")
    options = parser.parse_args()
    from transformers import pipeline

    with options.video.open("rb") as file:
        samples = np.concatenate(list(decode(file, rate=RATE, channels=1)), axis=1)[0]
    whisper = pipeline("automatic-speech-recognition", model=options.model, device="cpu")
    greedy = {"language": "en", "task": "transcribe", "num_beams": 1, "temperature": 0.0}
    transcript = whisper(samples, return_timestamps=True, generate_kwargs=greedy)["text"]

    said, heard = (
        whisper.tokenizer.normalize(text).split() for text in (dialogue_in(options.script), transcript)
    )
    print(f"Heard in {len(samples) / RATE:.0f} s:{transcript}\n")
    for step in Levenshtein.opcodes(said, heard):
        if step.tag != "equal":
            was, now = said[step.src_start : step.src_end], heard[step.dest_start : step.dest_end]
            print(f"  {step.tag}: {' '.join(was)!r} -> {' '.join(now)!r}")
    errors = Levenshtein.distance(said, heard)
    print(f"Word error rate: {errors / len(said):.1%} ({errors} of {len(said)} words)")


if __name__ == "__main__":
    main()
