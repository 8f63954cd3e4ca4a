// Plays the board's frames, each for its shot's length.

import { fileUrl, thumbnailUrl } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { asText, clock, joined } from "../core/words.js";
import { partsOf, secondsOf, titleOf } from "../data/kinds.js";
import { shownField } from "../data/renders.js";
import { issue, listOf, slotOf } from "../data/store.js";
import { checkbox, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toasts.js";

const LOADED_AHEAD = 3;

/** The board as it is now. A scene with no shots is one cut, unless it has lost them. */
function cutList() {
  let end = 0;
  return listOf("scene").flatMap((scene) =>
    (partsOf(scene).length ? partsOf(scene) : [scene].filter(secondsOf)).map((record) => {
      const start = end;
      end += secondsOf(record);
      return { scene, record, start, end, take: slotOf(record, shownField(record)).take };
    }),
  );
}

export function openPlayer(from) {
  const cuts = cutList();
  if (!cuts.length) return toast("There is no shot to play.");
  const total = cuts.at(-1).end;
  let time = cuts.find((cut) => cut.record === from || cut.scene === from)?.start ?? 0;
  let index = -1;
  /** While it plays, the moment at which the board would have started. */
  let origin = null;
  let frame;

  const [screen, caption, slate, counter] = [
    h("div.screen"),
    h("p.subtitle", { dir: "auto", tabindex: 0 }),
    h("p.grow.clipped"),
    h("span.counter"),
  ];
  const scrubber = h("input", {
    type: "range",
    max: total,
    step: "any",
    "aria-label": "Time",
    oninput: () => seek(+scrubber.value),
  });
  const toggle = h("button.tool", { autofocus: true, onclick: () => run(origin === null) });
  const skip = (by) => seek(cuts[Math.min(Math.max(index + by, 0), cuts.length - 1)].start);

  function show() {
    const now = cuts.findLastIndex((cut) => cut.start <= time);
    scrubber.value = time;
    counter.textContent = `${clock(time)} / ${clock(total)}`;
    if (now === index) return;
    const { scene, record, take } = cuts[(index = now)];
    // The thumbnail is at hand, and lies under the whole picture until that has loaded.
    const images = take && [thumbnailUrl, fileUrl].map((url) => h("img", { src: url(take), alt: "" }));
    fill(
      screen,
      images || h("p", { dir: "auto" }, h("b", {}, "No frame yet"), h("span", {}, record.description)),
    );
    caption.textContent = asText(record.dialogue);
    caption.scrollTop = 0;
    slate.textContent = joined(titleOf(record), scene.slugline);
    scrubber.setAttribute("aria-valuetext", joined(clock(time), titleOf(record)));
    for (const cut of cuts.slice(index + 1, index + 1 + LOADED_AHEAD))
      if (cut.take) h("img", { src: fileUrl(cut.take) });
  }

  function seek(to) {
    time = to;
    if (origin !== null) origin = performance.now() - time * 1000;
    show();
  }

  function tick() {
    time = Math.min((performance.now() - origin) / 1000, total);
    show();
    rollCaption();
    if (time < total) frame = requestAnimationFrame(tick);
    else run(false);
  }

  /** Dialogue that is too long for its room scrolls past, and rests at either end so that it can be read. */
  function rollCaption() {
    const { start, end } = cuts[index];
    caption.scrollTop = ((time - start) / (end - start)) * caption.scrollHeight - caption.clientHeight / 2;
  }

  function run(playing) {
    cancelAnimationFrame(frame);
    if (playing && time >= total) time = 0;
    origin = playing ? performance.now() - time * 1000 : null;
    toggle.setAttribute("aria-label", playing ? "Pause" : "Play");
    fill(toggle, icon(playing ? "pause" : "play"));
    if (playing) tick();
  }

  const dialog = openDialog(
    { title: issue().title, kind: "player" },
    screen,
    caption,
    scrubber,
    h(
      "div.row.whole",
      {},
      iconButton("back", "Previous shot", () => skip(-1)),
      toggle,
      iconButton("forward", "Next shot", () => skip(1)),
      counter,
      slate,
      checkbox("Dialogue", { checked: true, onchange: (event) => (caption.hidden = !event.target.checked) }),
    ),
  );
  dialog.addEventListener("close", () => run(false));
  // Space belongs to the checkbox only for someone who has reached it by keyboard.
  dialog.addEventListener("click", ({ detail, target }) => {
    if (detail && target.type === "checkbox") toggle.focus();
  });
  const isPause = (event) => event.key === " " && event.target.type !== "checkbox";
  // Firefox presses the focused button when Space is let go.
  dialog.addEventListener("keyup", (event) => isPause(event) && event.preventDefault());
  dialog.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by) skip(by);
    else if (!isPause(event)) return;
    else if (!event.repeat) run(origin === null);
    event.preventDefault();
  });
  run(true);
}
