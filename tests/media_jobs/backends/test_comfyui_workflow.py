import json
import os

import pytest

from media_jobs.backends.comfyui import ComfyUIBackend
from media_jobs.backends.comfyui.workflow import WORKFLOW_BYTES, BadWorkflow, read_workflow
from tests.generators.comfyui_workflows import clip, node, still
from tests.generators.orders import image_order


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.json"


def read(path, content, encoding="utf-8"):
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode(encoding))
    return read_workflow(path, needs_start_image=False)


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ({"nodes": [], "links": [], "version": 0.4}, r"editor's format: .* Export \(API\)"),
        (b"{\n,", "not JSON .line 2"),
        (b"", "not JSON"),
        (b"\x89PNG\r\n", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b" " * (WORKFLOW_BYTES + 1), "over 8 MB"),
        ([], "holds no nodes"),
        ({"1": {"inputs": {}}}, "no class_type and inputs under '1'"),
        ({"1": node("CLIPTextEncode", text="")}, r"marks no \$prompt"),
        ({"1": node("CLIPTextEncode", "$promt", text="")}, r"unknown mark \$promt on node 1"),
        ({"1": node("Encoder", "$prompt", text=["2", 0], text_g="")}, r"write \$prompt=NAME.*\(text_g\)"),
        (clip(from_image=True), r"marks a \$start_image"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_gets_advice(path, content, advice):
    with pytest.raises(BadWorkflow, match=f"the workflow mine.json .*{advice}"):
        read(path, content)


def test_a_workflow_for_start_images_must_mark_one(path):
    read(path, still())
    with pytest.raises(BadWorkflow, match=r"marks no \$start_image"):
        read_workflow(path, needs_start_image=True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_reads_the_same(path, encoding):
    graph = still()
    assert read(path, graph, encoding) == read(path, graph)


def test_a_mark_can_name_its_inputs_and_fill_several(path):
    workflow = read(path, {"1": node("Encoder", "Both $prompt=text_g $prompt=text_l", text_g="", text_l="")})
    filled = workflow.fill({"prompt": "rain"}, filename_prefix="x")
    assert filled["1"]["inputs"] == {"text_g": "rain", "text_l": "rain"}
    assert workflow.graph["1"]["inputs"] == {"text_g": "", "text_l": ""}


def test_what_a_request_leaves_out_keeps_the_files_value(path):
    workflow = read(path, {"1": node("Node", "$prompt $steps", text="", steps=8)})
    assert workflow.fill({"prompt": "rain", "steps": None}, filename_prefix="x")["1"]["inputs"]["steps"] == 8


def test_a_bad_workflow_is_refused_at_enqueue_until_it_is_mended(path, comfyui):
    backend = ComfyUIBackend(url=comfyui.url, workflows={"text_to_image": str(path)})
    assert "can't be read" in backend.refusal(image_order())
    read(path, still())
    assert backend.refusal(image_order()) is None
    assert "marks no $model" in backend.refusal(image_order(model="other"))
    path.write_text('{"nodes": []}')
    os.utime(path, (1, 1))
    assert "Export (API)" in backend.refusal(image_order())
    assert not comfyui.requests
