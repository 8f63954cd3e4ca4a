"""The nodes that the ComfyUI stand-in knows, how it validates a graph, and the files that it makes."""

import json
from fractions import Fraction
from io import BytesIO

import av
from PIL import Image

from tests.generators.server import png

SAVERS = {"SaveImage": ("images", "png"), "SaveVideo": ("video", "mp4")}
LOADERS = {
    "CheckpointLoaderSimple": "ckpt_name",
    "UNETLoader": "unet_name",
    "CLIPLoader": "clip_name",
    "VAELoader": "vae_name",
    "LoraLoader": "lora_name",
    "LoraLoaderModelOnly": "lora_name",
}
FOLDERS = {
    "checkpoints": "ckpt_name",
    "diffusion_models": "unet_name",
    "text_encoders": "clip_name",
    "vae": "vae_name",
    "loras": "lora_name",
}
PLAIN = """CLIPTextEncode CreateVideo EmptyImage EmptyLatentImage ImageBlur ImageFromBatch KSampler LoadImage
PrimitiveString RepeatImageBatch RepeatLatentBatch VAEDecode VAEEncode Wan22ImageToVideoLatent
EmptySD3LatentImage ModelSamplingAuraFlow TextEncodeQwenImageEditPlus"""
KNOWN = {*SAVERS, *LOADERS, *PLAIN.split()}
MINIMUM = {"width": 1, "height": 1, "seed": 0}
#: A clip brightens by this much a frame. Like a model's motion, that pays no heed to the rate it is saved at.
GREY_PER_FRAME = 10


def fault(kind, message, details=""):
    return {"type": kind, "message": message, "details": details, "extra_info": {}}


def upstream(graph, node_id):
    """The ids that a node needs, in running order, ending with its own."""
    wired = [value[0] for value in graph[node_id]["inputs"].values() if isinstance(value, list)]
    return list(dict.fromkeys([*(found for wire in wired for found in upstream(graph, wire)), node_id]))


def signature(graph, node_id):
    """All that goes into a node. While that stays the same, ComfyUI doesn't run it again."""
    return json.dumps([(graph[n]["class_type"], graph[n]["inputs"]) for n in upstream(graph, node_id)])


def inputs_of(graph, saver):
    return {name: value for node in upstream(graph, saver) for name, value in graph[node]["inputs"].items()}


def batch_size(graph, saver):
    """How many files a node saves. A clip's batch is its frames."""
    inputs = inputs_of(graph, saver)
    is_still = graph[saver]["class_type"] == "SaveImage"
    return inputs.get("batch_size", 1) * inputs.get("amount", 1) if is_still else 1


def validate(graph, models, uploads, known=KNOWN):
    """Returns the error, if there is one, the output nodes that can run, and the faults by node."""
    for node_id, node in graph.items():
        if node["class_type"] not in known:
            message = f"Cannot execute because node {node['class_type']} does not exist."
            return fault("invalid_prompt", message, f"Node ID '#{node_id}'"), [], {}
    savers = [node_id for node_id, node in graph.items() if node["class_type"] in SAVERS]
    if not savers:
        return fault("prompt_no_outputs", "Prompt has no outputs"), [], {}
    faults = {
        node_id: {"errors": found, "dependent_outputs": [saver], "class_type": graph[node_id]["class_type"]}
        for saver in savers
        for node_id in upstream(graph, saver)
        if (found := list(_faults(graph[node_id], models, uploads)))
    }
    good = [saver for saver in savers if not faults.keys() & upstream(graph, saver)]
    error = None if good else fault("prompt_outputs_failed_validation", "Prompt outputs failed validation")
    return error, good, faults


def _faults(node, models, uploads):
    kind, inputs = node["class_type"], node["inputs"]
    for name, least in MINIMUM.items():
        if inputs.get(name, least) < least:
            yield fault("value_smaller_than_min", f"Value {inputs[name]} smaller than min of {least}", name)
    if kind in SAVERS and SAVERS[kind][0] not in inputs:
        yield fault("required_input_missing", "Required input is missing", SAVERS[kind][0])
    if (name := LOADERS.get(kind)) and inputs[name] not in models[name]:
        yield fault(
            "value_not_in_list", "Value not in list", f"{name}: {inputs[name]!r} not in {models[name]}"
        )
    if kind == "LoadImage" and inputs["image"] not in uploads:
        details = f"image - Invalid image file: {inputs['image']}"
        yield fault("custom_validation_failed", "Custom validation failed for node", details)


def weighed(text, weight=1.0):
    """The runs of words that a text encoder reads, each with its weight."""
    text, pieces, depth = text.replace(r"\(", "\1").replace(r"\)", "\2"), [""], 0
    for letter in text:
        pieces += [""] * (letter == "(" and depth == 0)
        pieces[-1] += letter
        depth += (letter == "(") - (letter == ")")
        pieces += [""] * (letter == ")" and depth == 0)
    runs = []
    for piece in filter(None, pieces):
        if piece[0] + piece[-1] != "()":
            runs.append((piece.replace("\1", "(").replace("\2", ")"), weight))
            continue
        words, _, number = piece[1:-1].rpartition(":")
        try:
            runs += weighed(words, float(number if words else ""))
        except ValueError:
            runs += weighed(piece[1:-1], weight * 1.1)
    return runs


def make_file(graph, saver, uploads):
    """A flat picture or clip, of the size and length that the graph asks for."""
    inputs = inputs_of(graph, saver)
    loaded = [node["inputs"]["image"] for node in graph.values() if node["class_type"] == "LoadImage"]
    size = (
        (inputs["width"], inputs["height"])
        if "width" in inputs
        else Image.open(BytesIO(uploads[loaded[0]])).size
    )
    if graph[saver]["class_type"] == "SaveImage":
        return png(*size)
    if size[0] % 2 or size[1] % 2:
        raise ValueError(f"width not divisible by 2 ({size[0]}x{size[1]})")
    file, rate = BytesIO(), Fraction(round(inputs["fps"] * 1000), 1000)
    with av.open(file, "w", format="mp4") as container:
        stream = container.add_stream("h264", rate=rate, width=size[0], height=size[1])
        for index in range(min(inputs.get("length") or inputs.get("amount") or inputs["batch_size"], 200)):
            picture = Image.new("RGB", size, (index * GREY_PER_FRAME % 256,) * 3)
            container.mux(stream.encode(av.VideoFrame.from_image(picture)))
        container.mux(stream.encode())
    return file.getvalue()
