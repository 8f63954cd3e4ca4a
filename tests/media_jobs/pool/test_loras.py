from media_jobs.backends.comfyui.backend import SHIPPED
from media_jobs.models import Status
from storyboards.models import Character, Shot
from storyboards.rendering.options import RenderOptions
from storyboards.rendering.surfaces import SHOT_FRAME
from storyboards.services import create_canon, create_preset, edit, request_render, upload_reference
from tests.generators.server import png
from tests.jobs import fresh


def test_a_job_goes_to_the_server_with_its_lora_and_its_references_are_uploaded_there(machine, series, wide):
    attic, cellar = machine("attic"), machine("cellar")
    for each in attic, cellar:
        each.gpu.install_qwen()
    cellar.gpu.models["lora_name"] = ["ada.safetensors"]
    ada = create_canon(Character, series_id=series.pk, name="ADA")
    upload_reference(Character, ada.pk, data=png())
    edit(Shot, wide.pk, {"characters": ["ADA"]})
    preset = create_preset(
        name="Qwen", backend="comfyui", workflow=(SHIPPED / "qwen_text_to_image.json").read_text()
    )
    plain = request_render(SHOT_FRAME, wide.pk, RenderOptions(preset=preset.pk))
    attic.tend()  # It can run that one, which must not make it look fit for the next.
    edit(Character, ada.pk, {"lora": "ada.safetensors"})

    job = request_render(SHOT_FRAME, wide.pk, RenderOptions(preset=preset.pk))
    attic.tend()
    assert (fresh(plain).server_id, fresh(job).server_id) == (attic.id, None)
    cellar.tend()

    assert cellar.run(job).status == Status.COMPLETED
    assert (len(attic.gpu.uploads), len(cellar.gpu.uploads)) == (0, 1)
