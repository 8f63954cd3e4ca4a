"""How each back end hands references and LoRAs to its model."""

import json
from io import BytesIO
from uuid import uuid4

import pytest
from PIL import Image

from media_jobs.backends.base import BackendError, Capacity
from media_jobs.backends.comfyui import ComfyUIBackend
from media_jobs.backends.comfyui.likeness import capacity_of, with_loras, with_references
from media_jobs.backends.comfyui.values import values_for
from media_jobs.backends.comfyui.workflow import BadWorkflow, parse_workflow
from media_jobs.backends.diffusers import DiffusersBackend
from media_jobs.backends.openai import OpenAIEditingBackend
from media_jobs.backends.orders import Lora
from tests.generators import openai
from tests.generators.comfyui_nodes import upstream
from tests.generators.comfyui_workflows import clip, kontext, node
from tests.generators.orders import colour_of, image_order, references_in, video_order
from tests.generators.server import png
from tests.generators.tiny_families import build_family
from tests.media_jobs.backends.control import FakeControl

COLOURS = ("red", "green", "blue")
LORAS = (Lora(name="ada.safetensors", strength=0.8), Lora(name="bo.safetensors"))
START = uuid4()


def parsed(graph):
    return parse_workflow(json.dumps(graph), name="test", needs_start_image=False)


def render(backend, *colours, control=None, **changes):
    references, pictures = references_in(*colours)
    control = control or FakeControl()
    control.pictures = pictures | {START: png()}
    return backend.render(image_order(references=references, **changes), control)


def submitted(comfyui):
    return [
        each.json["prompt"] for each in comfyui.requests if (each.method, each.path) == ("POST", "/prompt")
    ]


@pytest.fixture
def qwen(comfyui):
    comfyui.install_qwen()
    return ComfyUIBackend(url=comfyui.url, workflows={"text_to_image": "qwen", "image_to_image": "qwen"})


@pytest.mark.parametrize("start_from", [None, START], ids=["text", "image"])
@pytest.mark.parametrize("count", [0, 1, 3])
def test_qwen_gets_the_pictures_in_order_and_no_spare_loader(qwen, comfyui, count, start_from):
    render(qwen, *COLOURS[:count], start_from=start_from)

    [graph] = submitted(comfyui)
    for encoder in ("5", "6"):
        wires = {name: wire for name, wire in graph[encoder]["inputs"].items() if name.startswith("image")}
        files = {name: comfyui.uploads[graph[key]["inputs"]["image"]] for name, (key, _) in wires.items()}
        assert {name: colour_of(data) for name, data in files.items()} == {
            f"image{number}": colour for number, colour in enumerate(COLOURS[:count], start=1)
        }
        assert all(Image.open(BytesIO(data)).size == (96, 160) for data in files.values())
    assert set(upstream(graph, "10")) == set(graph)


def test_doctor_asks_for_no_reference_file(qwen):
    assert all(finding.ok for finding in qwen.diagnose())


def test_an_earlier_prompt_is_adopted_only_if_it_has_the_same_references(qwen, comfyui):
    job_id = uuid4()
    for attempt, colours in enumerate([("red", "green"), ("red", "green"), ("red", "blue")], start=1):
        render(qwen, *colours, control=FakeControl(job_id=job_id, attempt=attempt))
    assert len(submitted(comfyui)) == 2


def test_loras_are_chained_after_the_checkpoint_for_every_candidate(comfyui):
    comfyui.models["lora_name"] = [lora.name for lora in LORAS]
    render(ComfyUIBackend(url=comfyui.url), loras=LORAS, count=2)

    [graph] = submitted(comfyui)
    first, second = graph["1+lora1"]["inputs"], graph["1+lora2"]["inputs"]
    assert first == {"model": ["1", 0], "clip": ["1", 1], "lora_name": "ada.safetensors"} | {
        "strength_model": 0.8,
        "strength_clip": 0.8,
    }
    assert (second["model"], second["clip"]) == (["1+lora1", 0], ["1+lora1", 1])
    assert graph["5"]["inputs"]["model"] == graph["5+1"]["inputs"]["model"] == ["1+lora2", 0]
    assert (graph["2"]["inputs"]["clip"], graph["6"]["inputs"]["vae"]) == (["1+lora2", 1], ["1", 2])


@pytest.mark.parametrize("count", [0, 1, 2, 3])
def test_a_chain_of_references_is_cut_to_length(count):
    workflow = with_loras(with_references(parsed(kontext()), count), ())
    graph = workflow.fill({"reference": list(COLOURS[:count])}, filename_prefix="")

    assert graph["sample"]["inputs"]["positive"] == [f"with{count}", 0]
    assert graph["sample"]["inputs"]["model"] == ["model", 0]
    assert [graph[f"load{n + 1}"]["inputs"]["image"] for n in range(count)] == list(COLOURS[:count])
    assert set(upstream(graph, "save")) == set(graph)


def test_stitched_pictures_fall_back_to_the_one_that_is_left():
    graph = {key: value for key, value in kontext().items() if key[-1] not in "23" or key == "load2"}
    graph["stitch"] = node("ImageStitch", image1=["load1", 0], image2=["load2", 0])
    graph["scale1"]["inputs"]["image"], graph["sample"]["inputs"]["positive"] = ["stitch", 0], ["with1", 0]

    assert with_references(parsed(graph), 1).graph["scale1"]["inputs"]["image"] == ["load1", 0]
    assert with_references(parsed(graph), 0).graph["sample"]["inputs"]["positive"] == ["with0", 0]


def test_a_workflow_that_draws_on_its_reference_is_refused_with_a_remedy():
    graph = kontext()
    graph["sample"]["inputs"]["latent_image"] = ["encode1", 0]
    with pytest.raises(BadWorkflow, match="empty latent"):
        with_references(parsed(graph), 0)


def test_a_title_says_which_number_the_model_gives_the_first_reference():
    graph = kontext()
    graph["load1"]["_meta"]["title"] = "A picture of the workflow's own"
    assert capacity_of(parsed(graph)) == Capacity(references=2, first_number=2, loras=True)


@pytest.mark.parametrize(("own", "given"), [(5.0, 1.5), (5, 2)])
def test_seconds_are_whole_where_the_workflow_has_them_so(own, given):
    graph = clip() | {"length": node("PrimitiveFloat", "$seconds", value=own)}
    graph["hold"]["_meta"]["title"] = ""
    values = values_for(video_order(frames=(36,)), parsed(graph), control := FakeControl(), max_frames=121)

    assert parsed(graph).fill(values, filename_prefix="")["length"]["inputs"]["value"] == given
    assert control.warnings == []


def test_openai_gets_the_start_image_and_then_the_references(openai_server):
    backend = OpenAIEditingBackend(url=openai_server.url, model="painter")
    assert backend.capacity(image_order(start_from=START)) == Capacity(references=15, first_number=2)

    render(backend, "red", "green", start_from=START)

    assert openai_server.requests[-1].path == "/v1/images/edits"
    assert list(map(colour_of, openai_server.drawn[0]["images"])) == ["teal", "red", "green"]


@pytest.mark.parametrize(
    ("dialect", "reader", "strength"),
    [("localai", openai.read_as_localai, None), ("sd.cpp", openai.read_as_sd_cpp, 1)],
)
def test_a_local_server_gets_references_once_it_is_said_to_take_them(
    openai_server, dialect, reader, strength
):
    options = {"url": openai_server.url, "model": "painter", "dialect": dialect}
    assert OpenAIEditingBackend(**options).capacity(image_order()) == Capacity()
    openai_server.reader = reader

    render(OpenAIEditingBackend(**options, references=2), "red", "green")

    [drawn] = openai_server.drawn
    assert (list(map(colour_of, drawn["images"])), drawn.get("strength")) == (["red", "green"], strength)


def test_an_unreadable_reference_fails_for_good_before_anything_is_sent(openai_server):
    references, pictures = references_in("red")
    backend = OpenAIEditingBackend(url=openai_server.url, model="painter")
    with pytest.raises(BackendError, match="Reference picture 1") as caught:
        backend.render(
            image_order(references=references), FakeControl(pictures=dict.fromkeys(pictures, b"?"))
        )
    assert (caught.value.permanent, openai_server.requests) == (True, [])


@pytest.mark.parametrize(("family", "room"), [("FluxKontext", 1), ("Flux2", 10)])
def test_a_diffusers_model_that_takes_references_heeds_them(tmp_path, family, room):
    backend = DiffusersBackend(models=[build_family(family, tmp_path)], device="cpu", steps=1)
    assert backend.capacity(image_order()).references == room

    others = ("green",)[: room - 1]
    plain, red, blue = (
        render(backend, *colours).data for colours in [(), ("red", *others), ("blue", *others)]
    )

    assert len({plain, red, blue}) == 3
    assert Image.open(BytesIO(red)).size == (128, 64)


def test_a_diffusers_lora_changes_only_the_renders_that_name_it(tiny_pipeline, tmp_path):
    peft = pytest.importorskip("peft")
    from diffusers import StableDiffusionPipeline

    unet = StableDiffusionPipeline.from_pretrained(tiny_pipeline).unet
    unet.add_adapter(peft.LoraConfig(r=2, target_modules=["to_q", "to_v"], init_lora_weights=False))
    layers = peft.get_peft_model_state_dict(unet)
    StableDiffusionPipeline.save_lora_weights(
        tmp_path, unet_lora_layers=layers, weight_name="ada.safetensors"
    )
    (tmp_path / "bo.safetensors").write_bytes(b"not a LoRA")
    backend = DiffusersBackend(models=[tiny_pipeline], device="cpu", steps=2, loras=str(tmp_path))

    plain = render(backend).data
    weak, strong = (render(backend, loras=(Lora(name="ada.safetensors", strength=n),)).data for n in (1, 4))
    for loras, message in [(LORAS, "can't be loaded"), ((Lora(name="cy.safetensors"),), "has no LoRA")]:
        with pytest.raises(BackendError, match=message):
            render(backend, loras=loras)

    assert len({plain, weak, strong}) == 3
    assert render(backend).data == plain
