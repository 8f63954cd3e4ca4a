"""The work that is under way at the upgrade. It uses only routes that the first release has."""

from typing import Any

from benchmarks.processes import ROOT, wait_until
from tests.e2e.studio import Person
from tests.generators.comfyui_simulated import SimulatedComfyUI, noisy_png

Row = dict[str, Any]

#: The release's jobs at once: one prompt runs, and the others wait on the server.
WORKERS = 3


class Board:
    def __init__(self, admin: Person) -> None:
        self.admin = admin
        self.series = admin.post("series/", name="Lantern", style="Ink and wash.")["id"]
        self.issue = admin.post("issues/", series=self.series, title="Pilot")["id"]
        script = (ROOT / "examples/lantern.fountain").read_bytes()
        admin.upload(f"issues/{self.issue}/script/", "lantern.fountain", script)
        for kind, look in (("characters", "in a yellow oilskin"), ("places", "in salt and rust")):
            for record in admin.get(f"series/{self.series}/{kind}/")["results"]:
                admin.patch(f"{kind}/{record['id']}/", description=f"{record['name'].title()}, {look}.")

    def get_to_mid_batch(self, gpu: SimulatedComfyUI) -> None:
        """It leaves the GPU held in the middle of a prompt, so that nothing lands before the stop."""
        admin, batch = self.admin, f"issues/{self.issue}/render/"
        shots = [shot for scene in self.scenes() for shot in scene["shots"]]
        admin.patch(f"shots/{shots[-1]['id']}/", continues=shots[-2]["id"])
        admin.patch(f"shots/{shots[2]['id']}/", continues=shots[1]["id"])
        self._draw(shots[0])
        admin.post(batch, surface="scene.still", backend="sketch")
        admin.post(batch)
        wait_until(lambda: len(gpu.rendered) >= len(shots) // 3, 120)
        gpu.hold()
        wait_until(lambda: gpu.stalled and len(gpu.pending) == WORKERS - 1)
        wait_until(lambda: not any(job["backend"] == "sketch" for job in self.live_jobs()))

        self._draw(shots[-3])  # Its render is queued, and must land beside the drawing.
        admin.patch(f"shots/{shots[3]['id']}/", description="The lamp gutters.")  # Stale, and it stays so.
        admin.post(f"shots/{shots[4]['id']}/render/", seed=7)
        admin.post(f"scenes/{self.scenes()[0]['id']}/video/", backend="animatic")

    def _draw(self, shot: Row) -> None:
        self.admin.upload(f"slots/{shot['start_frame']['id']}/takes/", "drawn.png", noisy_png(640, 360, 99))

    def scenes(self) -> list[Row]:
        return list(self.admin.get(f"issues/{self.issue}/scenes/")["results"])

    def slots(self) -> dict[str, Row]:
        scenes = self.scenes()
        slots = [scene[name] for scene in scenes for name in ("still", "video")]
        slots += [shot["start_frame"] for scene in scenes for shot in scene["shots"]]
        return {slot["id"]: slot for slot in slots}

    def takes(self) -> list[Row]:
        return [take for slot in self.slots() for take in self.admin.get(f"slots/{slot}/takes/")["results"]]

    def jobs(self) -> list[Row]:
        return list(self.admin.get("jobs/?limit=1000")["results"])

    def live_jobs(self) -> list[Row]:
        return list(self.admin.get("jobs/?status=queued,running")["results"])
