"""A Piper voice of a few hundred bytes. It hums for as long as the text is, at a pitch of its own."""

import json

import pytest

RATE = 22_050
GRAPH = """
<ir_version: 8, opset_import: ["" : 17]>
voice (int64[1, n] input, int64[1] input_lengths, float[3] scales {speaker}) => (float[1, m] output) {{
    zero = Constant <value = float {{0}}> ()
    one = Constant <value = float {{1}}> ()
    samples = Constant <value = float {{100}}> ()
    step = Constant <value = float {{{step}}}> ()
    axes = Constant <value = int64[1] {{0}}> ()
    length = Cast <to = 1> (input_lengths)
    phonemes = Squeeze (length)
    end = Mul (phonemes, samples)
    clock = Range (zero, end, one)
    {shift}
    harmonic = Add (shift, one)
    speed = Mul (step, harmonic)
    phase = Mul (clock, speed)
    wave = Sin (phase)
    output = Unsqueeze (wave, axes)
}}
"""


def build_tiny_voice(folder, name, *, pitch=440, speakers=()):
    """Each further speaker's pitch is the next multiple of the first's."""
    pytest.importorskip("piper")
    onnx = pytest.importorskip("onnx")
    from piper.phoneme_ids import DEFAULT_PHONEME_ID_MAP

    graph = GRAPH.format(
        step=6.283185 * pitch / RATE,
        speaker=", int64[1] sid" if speakers else "",
        shift="shift = Cast <to = 1> (sid)" if speakers else "shift = Identity (zero)",
    )
    onnx.save(onnx.parser.parse_model(graph), folder / f"{name}.onnx")
    settings = {
        "audio": {"sample_rate": RATE},
        "espeak": {"voice": "en-us"},
        "num_symbols": 256,
        "num_speakers": len(speakers) or 1,
        "speaker_id_map": {speaker: number for number, speaker in enumerate(speakers)},
        "phoneme_id_map": DEFAULT_PHONEME_ID_MAP,
    }
    (folder / f"{name}.onnx.json").write_text(json.dumps(settings))
