"""What the model is given: the script's words at their own weight, and video at its own rate."""

import random
from fractions import Fraction
from io import BytesIO
from uuid import uuid4

import av
import pytest

from media_jobs.backends.comfyui import ComfyUIBackend
from media_jobs.backends.comfyui.workflow import read_workflow
from media_jobs.backends.orders import Medium
from storyboards.models import Issue, Shot
from storyboards.records.editing import edit
from storyboards.rendering.renders import request_render
from storyboards.rendering.surfaces import SCENE_VIDEO
from tests.generators.comfyui_nodes import GREY_PER_FRAME, weighed
from tests.generators.comfyui_workflows import clip, node, save, still
from tests.generators.orders import image_order, video_order
from tests.generators.server import png
from tests.jobs import run
from tests.media_jobs.backends.control import FakeControl
from tests.storyboards.exporters.boards import export

PICTURES = (Medium.IMAGE, Medium.VIDEO)

SLOT = uuid4()


@pytest.fixture
def workflow(tmp_path):
    def read(graph):
        return read_workflow(tmp_path / save(tmp_path, graph), needs_start_image=False)

    return read


@pytest.fixture
def heard(workflow):
    """The words and weights that a text encoder makes of a prompt."""
    encoder = workflow({"1": node("CLIPTextEncode", "$prompt", text="")})
    return lambda text: weighed(encoder.fill({"prompt": text}, filename_prefix="")["1"]["inputs"]["text"])


@pytest.fixture
def render(comfyui, tmp_path):
    """The result and the warnings of an order, on the shipped workflows or on these."""

    def render(order, **graphs):
        backend = ComfyUIBackend(url=comfyui.url, workflows={k: save(tmp_path, graphs[k]) for k in graphs})
        control = FakeControl(pictures={SLOT: png()})
        return backend.render(order, control).data, control.warnings

    return render


def unmarked(graph, *node_ids):
    return graph | {node_id: graph[node_id] | {"_meta": {}} for node_id in node_ids}


def timing(video):
    with av.open(BytesIO(video)) as container:
        return container.streams.video[0].frames, container.streams.video[0].average_rate


@pytest.mark.parametrize(
    "text",
    [
        "MARA (age: 34) waits",
        "A wide frame (16:9)",
        "Scope (2.39:1), flat (1:1.85), a lead (of 2:1)",
        "The door (room:101) in frost (outside: -12)",
        "MARA (height: 1.8)",
        "A lens (focus: infinity), a fee (cost:1_000), a name (gran:Nan)",
        "MARA (born (at 10:30), age: 34)",
        "(unclosed, and MARA (age: 34)",
        "1) MARA 2) JUN (age: 9)",
    ],
)
def test_a_scripts_numbers_are_not_read_as_weights(heard, text):
    assert heard(text) == [(text, 1)]


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("(rain:1.2)(score_9:.5)(in 1920:2)", [("rain", 1.2), ("score_9", 0.5), ("in 1920", 2)]),
        ("(MARA (age: 34):1.3)", [("MARA (age: 34)", 1.3)]),
        ("1) (rain:1.2)", [("1) ", 1), ("rain", 1.2)]),
        ("((rain))", [("rain", pytest.approx(1.21))]),
        (r"MARA \(age: 34\)", [("MARA (age: 34)", 1)]),
    ],
)
def test_a_weight_that_was_meant_stays(heard, text, runs):
    assert heard(text) == runs


def test_no_mix_of_brackets_and_numbers_outweighs_the_rest_or_loses_a_number(heard):
    chance = random.Random(11)
    for _ in range(2000):
        text = "".join(chance.choices(["(", ")", ":", " ", "age", "34", r"\(", r"\)"], k=10))
        runs = heard(text)
        assert all(weight < 2 for _, weight in runs), text
        assert "".join(words for words, _ in runs).count("34") == text.count("34"), text


def test_only_text_that_reaches_an_encoder_is_escaped(workflow):
    graph = {
        "string": node("PrimitiveStringMultiline", "$prompt", value=""),
        "joined": node("StringConcatenate", string_a=["string", 0], string_b="ink"),
        "loader": node("CheckpointLoaderSimple", "$model", ckpt_name=""),
        "encoder": node("CLIPTextEncode", text=["joined", 0], clip=["loader", 1]),
        "video": node("TextEncodeHunyuanVideo_ImageToVideo", "$negative_prompt", text=""),
        "caption": node("DrawText", "$prompt", text=""),
    }
    values = dict.fromkeys(["prompt", "negative_prompt", "model"], "(16:9)")
    filled = workflow(graph).fill(values, filename_prefix="")
    texts = [next(iter(filled[key]["inputs"].values())) for key in ("string", "video", "loader", "caption")]
    assert texts == [r"\(16:9\)", r"\(16:9\)", "(16:9)", "(16:9)"]


@pytest.mark.parametrize(
    ("order", "graphs", "marks"),
    [
        (image_order(), {"text_to_image": unmarked(still(), "0")}, "$width, $height"),
        (video_order(), {"text_to_video": unmarked(clip(), "hold")}, "$frames"),
        (video_order(), {"text_to_video": unmarked(clip(), "clip")}, "$fps"),
        (video_order(start_from=SLOT, strength=0.3), {"image_to_video": clip(from_image=True)}, "$strength"),
        (
            image_order(start_from=SLOT),
            {"image_to_image": unmarked(still(), "0") | {"in": node("LoadImage", "$start_image", image="")}},
            "$width, $height",
        ),
    ],
)
def test_a_value_with_no_mark_gets_a_warning(render, order, graphs, marks):
    _, [warning] = render(order, **graphs)
    assert f"marks no {marks}, so its own was used" in warning


@pytest.mark.parametrize("start_from", [None, SLOT], ids=["text", "image"])
def test_the_shipped_workflows_drop_nothing(render, start_from):
    asked = {"start_from": start_from, "negative_prompt": "text", "steps": 2, "guidance": 3}
    assert render(image_order(strength=0.3, **asked))[1] == render(video_order(**asked))[1] == []


@pytest.mark.parametrize(("frames", "rate"), [(24, (12, 1)), (120, (60, 1)), (48, (24000, 1001))])
def test_two_seconds_are_48_of_the_models_frames_at_any_rate_of_the_issue(render, frames, rate):
    assert timing(render(video_order(frames=(frames,), frame_rate=rate))[0]) == (48, 24)


@pytest.mark.parametrize(("own", "made"), [(16, (32, 16)), (12.5, (25, Fraction(25, 2))), (0, (50, 25))])
def test_a_workflows_own_rate_is_the_models(render, own, made):
    graph = clip()
    graph["clip"]["inputs"]["fps"] = own
    assert timing(render(video_order(frames=(50,), frame_rate=(25, 1)), text_to_video=graph)[0]) == made


def test_a_clip_keeps_its_speed_in_the_animatic_of_a_12_fps_issue(comfyui, settings, wide, issue, tmp_path):
    options = {"url": comfyui.url}
    settings.SHOTLOCK_BACKENDS = {"comfyui": settings.SHOTLOCK_BACKENDS["comfyui"] | {"OPTIONS": options}}
    settings.SHOTLOCK_VIDEO_BACKEND = "comfyui"
    edit(Issue, issue.pk, {"frame_rate": "12"})
    edit(Shot, wide.pk, {"duration_frames": 6})
    run(request_render(SCENE_VIDEO, wide.scene_id))

    assert export(issue, tmp_path / "cut.mp4") == []

    with av.open(tmp_path / "cut.mp4") as container:
        pictures = [frame.to_image() for frame in container.decode(video=0)]
    greys = [picture.getpixel((picture.width // 2, picture.height // 2))[1] for picture in pictures]
    assert [round(grey / GREY_PER_FRAME) for grey in greys] == [0, 2, 4, 6, 8, 10]


def test_a_size_for_stable_diffusion_15_leaves_video_alone():
    sizes = [ComfyUIBackend(megapixels=0.25).default_size(medium, 16 / 9) for medium in PICTURES]
    assert sizes == [(688, 384), (1280, 704)]


def test_video_has_a_size_of_its_own():
    sizes = [ComfyUIBackend(video_megapixels=0.25).default_size(medium, 16 / 9) for medium in PICTURES]
    assert sizes == [(1360, 768), (640, 352)]
