"""How quick the strip is on 1,000 shots, and how well picture and sound agree: python -m benchmarks.strip

Each shot has a reading that is one click, and is fitted to a second. A streamed track has a click of the
other sign half-way through each shot. The last shots are played, and the page's output is recorded.
"""

import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from tests.e2e.studio import Person, chromium, serving
from tests.sounds import encoded

SCENES, SHOTS_PER_SCENE, PLAYED, RATE = 20, 50, 20, 8000

#: Notes when each click goes out, and how far the speakers have got when each shot comes on.
RECORDER = """
window.log = { readings: [], track: [], starts: [], cuts: [] };
const { connect } = AudioNode.prototype, { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (when, late) {
  log.starts.push(when - late);
  start.call(this, when, late);
};
AudioNode.prototype.connect = function (to) {
  if (!(to instanceof AudioDestinationNode)) return connect.call(this, to);
  const ear = (window.context = this.context).createScriptProcessor(16384, 1, 1);
  let samples = 0;
  ear.onaudioprocess = ({ inputBuffer }) => {
    for (const level of inputBuffer.getChannelData(0)) {
      const [list, at] = [level > 0 ? log.readings : log.track, samples++ / context.sampleRate];
      if (Math.abs(level) > 0.3 && !(at - list.at(-1) < 0.2)) list.push(at);
    }
  };
  connect.call(connect.call(this, ear), to);
};
"""
WATCH_CUTS = """() => new MutationObserver(() => {
  const { contextTime, performanceTime } = context.getOutputTimestamp();
  log.cuts.push(contextTime + (performance.now() - performanceTime) / 1000);
}).observe(document.querySelector(".player p.clipped"), { childList: true })"""
#: From a move of the pointer to the end of its drawing, less the wait for the next frame.
TIME_MOVES = """() => {
  const stage = document.querySelector(".timing .stage");
  let began;
  window.moves = [];
  addEventListener("pointermove", () => {
    began = performance.now();
    requestAnimationFrame(() => (began = performance.now()));
  }, true);
  addEventListener("pointermove", () => moves.push(performance.now() - began));
  stage.addEventListener("painted", () => {
    if (began) moves[moves.length - 1] += performance.now() - began;
    began = 0;
  });
}"""


def board(person: Person) -> str:
    issue: str = person.post("issues/", series=person.post("series/", name="Film")["id"], title="Film")["id"]
    reading, second = np.zeros(RATE // 2), np.zeros(RATE)
    reading[:40], second[RATE // 2 :][:40] = 0.8, -0.8
    for _ in range(SCENES):
        scene = person.post(f"issues/{issue}/scenes/", slugline="EXT. QUAY - NIGHT")["id"]
        for _ in range(SHOTS_PER_SCENE):
            slot = person.post(f"scenes/{scene}/shots/", description="Rain.")["speech"]["id"]
            person.upload(f"slots/{slot}/takes/", "click.wav", encoded(reading, rate=RATE))
    track = encoded(np.tile(second, SCENES * SHOTS_PER_SCENE), rate=RATE)
    person.upload(f"issues/{issue}/tracks/", "clicks.wav", track)
    return issue


def drag(page: Any) -> str:
    page.locator(".timing .cut").press("Home")
    page.wait_for_timeout(1000)
    page.locator(".timing .cut").hover()
    box = page.locator(".timing .cut").bounding_box()
    page.mouse.down()
    page.evaluate("moves.length = 0")
    page.mouse.move(box["x"] + 300, box["y"] + 10, steps=60)
    moves = page.evaluate("moves")
    page.keyboard.press("Escape")
    page.mouse.up()
    return f"{median(moves):.1f} ms (median; slowest {max(moves):.0f} ms)"


def offsets(these: list[float], those: list[float], *, less: float = 0) -> str:
    """How long after the nearest of `those` each of `these` came."""
    late = [1000 * min((this - less - that for that in those), key=abs) for this in these]
    return f"{median(late):+.0f} ms (median of {len(late)}; from {min(late):+.0f} to {max(late):+.0f} ms)"


def main() -> None:
    with tempfile.TemporaryDirectory() as home, serving(Path(home)) as studio, chromium() as browser:
        issue = board(studio.admin)
        for dry_run in (True, False):
            started = time.perf_counter()
            changed = studio.admin.post(f"issues/{issue}/fit/", dry_run=dry_run)["changed"]
            print(f"{'Preview' if dry_run else 'Fit'} of {changed:,}: {time.perf_counter() - started:.2f} s")

        page = studio.admin.context_in(browser).new_page()
        page.add_init_script(RECORDER)
        page.goto(f"/issues/{issue}/")
        page.get_by_role("button", name="Play", exact=True).click()
        page.keyboard.press("Space")
        page.evaluate(TIME_MOVES)
        print(f"One move of a drag: {drag(page)}")
        page.keyboard.press("0")
        print(f"With every shot in view: {drag(page)}")

        page.locator(".player").get_by_label("Time", exact=True).fill(str(SCENES * SHOTS_PER_SCENE - PLAYED))
        page.wait_for_timeout(1000)
        page.evaluate("Object.values(log).forEach(list => list.length = 0)")
        page.evaluate(WATCH_CUTS)
        page.keyboard.press("Space")
        page.wait_for_timeout(1000 * (PLAYED + 2))
        log = page.evaluate("log")
        print(f"A cut after its reading's first sample: {offsets(log['cuts'], log['starts'])}")
        print(f"The streamed track after the readings: {offsets(log['track'], log['readings'], less=0.5)}")


if __name__ == "__main__":
    main()
