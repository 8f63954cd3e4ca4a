"""Workflows that need no model, so that the same tests run on the stand-in and on a real ComfyUI."""

import json
import random
from uuid import uuid4

import httpx

from tests.processes import wait_until


def node(kind, title="", **inputs):
    return {"class_type": kind, "_meta": {"title": title}, "inputs": inputs}


def still(*, blurs=0, **canvas):
    """With 12 blurs it takes a real server some seconds. The colour keeps that from being cached."""
    canvas = {"width": 768, "height": 768, "batch_size": 1, "color": random.randrange(2**24)} | canvas
    graph = {
        "text": node("PrimitiveString", "$prompt", value=""),
        "seed": node("PrimitiveString", "$seed", value=""),
        "0": node("EmptyImage", "" if blurs or canvas["width"] < 1 else "$width $height", **canvas),
    }
    for n in range(blurs):
        graph[str(n + 1)] = node("ImageBlur", image=[str(n), 0], blur_radius=20, sigma=5.0)
    return graph | {"save": node("SaveImage", images=[str(blurs), 0], filename_prefix="tests/still")}


def clip(*, from_image=False):
    first = node("LoadImage", "$start_image", image="") if from_image else still()["0"]
    return still() | {
        "0": first,
        "hold": node("RepeatImageBatch", "$frames", image=["0", 0], amount=1),
        "clip": node("CreateVideo", "$fps", images=["hold", 0], fps=24),
        "save": node(
            "SaveVideo", video=["clip", 0], filename_prefix="tests/clip", format="mp4", codec="h264"
        ),
    }


def save(folder, graph):
    path = folder / f"{uuid4().hex[:8]}.json"
    path.write_text(json.dumps(graph))
    return str(path)


class Onlooker:
    """Another client of the same server."""

    def __init__(self, url):
        self.url = url
        self._http = httpx.Client(
            base_url=url, timeout=60, verify=False, limits=httpx.Limits(max_keepalive_connections=0)
        )

    def submit(self, graph):
        return self._http.post("/prompt", json={"prompt": graph, "client_id": "onlooker"}).json()

    def queue(self, which):
        return [item[1] for item in self._http.get("/queue").json()[f"queue_{which}"]]

    def record(self, prompt_id):
        return self._http.get(f"/history/{prompt_id}").json().get(str(prompt_id))

    def ending(self, prompt_id):
        """Waits for the prompt to end, and returns the name of its last message."""
        return wait_until(lambda: self.record(prompt_id), 120)["status"]["messages"][-1][0]

    def ticket(self):
        """The server numbers every submission, so two tickets tell how many came between them."""
        return self.submit(still(width=8, height=8))["number"]


def kontext():
    """FLUX.1 Kontext with a chain of three references, and a LoRA loader as the pattern for `$loras`."""
    graph = {
        "model": node("UNETLoader", unet_name="flux1-kontext-dev.safetensors", weight_dtype="default"),
        "lora": node("LoraLoaderModelOnly", "$loras", model=["model", 0], lora_name="any", strength_model=1),
        "clip": node("CLIPLoader", clip_name="t5xxl_fp16.safetensors", type="sd3"),
        "vae": node("VAELoader", vae_name="ae.safetensors"),
        "with0": node("CLIPTextEncode", "$prompt", clip=["clip", 0], text=""),
        "avoid": node("ConditioningZeroOut", conditioning=["with0", 0]),
    }
    for n in (3, 1, 2):
        graph |= {
            f"load{n}": node("LoadImage", f"Picture {n} $reference", image=""),
            f"scale{n}": node("FluxKontextImageScale", image=[f"load{n}", 0]),
            f"encode{n}": node("VAEEncode", pixels=[f"scale{n}", 0], vae=["vae", 0]),
            f"with{n}": node("ReferenceLatent", conditioning=[f"with{n - 1}", 0], latent=[f"encode{n}", 0]),
        }
    wires = {"model": ["lora", 0], "positive": ["with3", 0], "negative": ["avoid", 0]}
    settings = {
        "seed": 0,
        "steps": 20,
        "cfg": 1,
        "sampler_name": "euler",
        "scheduler": "simple",
        "denoise": 1,
    }
    return graph | {
        "canvas": node("EmptySD3LatentImage", "$width $height", width=1024, height=1024, batch_size=1),
        "sample": node("KSampler", "$seed", **wires, latent_image=["canvas", 0], **settings),
        "decode": node("VAEDecode", samples=["sample", 0], vae=["vae", 0]),
        "save": node("SaveImage", images=["decode", 0], filename_prefix="tests/kontext"),
    }
