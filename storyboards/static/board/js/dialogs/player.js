// Plays frames, each for its shot's length. It knows nothing of the board's store.

import { fill, h } from "../core/dom.js";
import { asText, clock, joined } from "../core/words.js";
import { checkbox, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { playerScreen } from "./player-screen.js";

const LOADED_AHEAD = 3;

/** `cuts` is not empty, and `from` is a shot's or a scene's id. versions/content.js describes a cut and `urls`. */
export function openPlayer({ title, cuts: untimed, urls, from }) {
  let total = 0;
  const cuts = untimed.map((cut) => ({ ...cut, start: total, end: (total += cut.seconds) }));
  let time = cuts.find((cut) => cut.id === from || cut.scene === from)?.start ?? 0;
  let index = -1;
  /** While it plays, the moment at which the board would have started. */
  let origin = null;
  let frame;

  const screen = playerScreen(cuts, urls);
  const [caption, slate, counter] = [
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
    screen.show(now, time - cuts[now].start, origin !== null);
    if (now === index) return;
    const { title, heading, dialogue } = cuts[(index = now)];
    caption.textContent = asText(dialogue);
    caption.scrollTop = 0;
    slate.textContent = joined(title, heading);
    scrubber.setAttribute("aria-valuetext", joined(clock(time), title));
    for (const cut of cuts.slice(index + 1, index + 1 + LOADED_AHEAD))
      if (cut.take) h("img", { src: urls.picture(cut.take) });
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
    else show();
  }

  const dialog = openDialog(
    { title, kind: "player" },
    screen.element,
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
