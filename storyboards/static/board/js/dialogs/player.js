// Plays frames, each for its shot's length, with their sound. It knows nothing of the board's store.

import { fill, h } from "../core/dom.js";
import { asText, clock, joined } from "../core/words.js";
import { frameAt, indexAt, laidOut } from "../playing/reel.js";
import { Soundtrack } from "../playing/soundtrack.js";
import { checkbox, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { playerScreen } from "./player-screen.js";

const LOADED_AHEAD = 3;
/** A hidden page gets no animation frames, and its sound must go on. */
const TICK_MS = 100;

/**
 * `cuts` is not empty, and `from` is a shot's or a scene's id. versions/content.js describes a cut and `urls`,
 * and playing/soundtrack.js a sound. It returns what timing/strip.js calls a `Player`.
 */
export function openPlayer({ title, cuts: untimed, sounds = [], urls, from }) {
  let cuts = laidOut(untimed);
  let shown = null;
  let frame;
  const total = () => cuts.at(-1).end;
  const now = () => Math.min(soundtrack.time, total());
  const tell = (name) => dialog.dispatchEvent(new Event(name));

  const soundtrack = new Soundtrack();
  const screen = playerScreen(urls);
  const [caption, slate, counter, trouble] = [
    h("p.subtitle", { dir: "auto", tabindex: 0 }),
    h("p.grow.clipped"),
    h("span.counter"),
    h("span.muted.small", { role: "status" }),
  ];
  const scrubber = h("input", {
    type: "range",
    step: "any",
    "aria-label": "Time",
    oninput: () => seek(+scrubber.value),
  });
  const toggle = h("button.tool", { autofocus: true, onclick: () => run(!soundtrack.isPlaying) });
  const muter = h("button.tool", {
    "aria-label": "Mute",
    title: "Mute (M)",
    onclick: () => mute(!soundtrack.isMuted),
  });
  const skip = (by) => seek(cuts[Math.min(Math.max(indexAt(cuts, now()) + by, 0), cuts.length - 1)].start);

  function step(frames) {
    run(false);
    seek((frameAt(now(), cuts[0].rate) + frames) / cuts[0].rate);
  }

  function show() {
    const time = now();
    const index = indexAt(cuts, time);
    scrubber.value = time;
    say(counter, `${clock(time)} / ${clock(total())}`);
    say(trouble, soundtrack.hasFailed ? "A sound can’t be played." : "");
    toggle.classList.toggle("waiting", soundtrack.isPlaying && !soundtrack.isMoving);
    screen.show(index, time - cuts[index].start, soundtrack.isMoving);
    tell("shown");
    const { id, title, heading, dialogue } = cuts[index];
    say(caption, asText(dialogue));
    say(slate, joined(title, heading));
    if (id === shown) return;
    shown = id;
    caption.scrollTop = 0;
    scrubber.setAttribute("aria-valuetext", joined(clock(time), title));
    for (const cut of cuts.slice(index + 1, index + 1 + LOADED_AHEAD))
      if (cut.take) h("img", { src: urls.picture(cut.take) });
  }

  function seek(to) {
    tell("seeking");
    soundtrack.seek(Math.min(Math.max(to, 0), total()));
    show();
  }

  function tick() {
    cancelAnimationFrame(frame);
    soundtrack.tick();
    if (!soundtrack.isPlaying) return;
    tell("playing");
    if (soundtrack.time >= total()) return run(false);
    show();
    rollCaption();
    frame = requestAnimationFrame(tick);
  }

  /** Dialogue that is too long for its room scrolls past, and rests at either end so that it can be read. */
  function rollCaption() {
    const { start, end } = cuts[indexAt(cuts, now())];
    caption.scrollTop = ((now() - start) / (end - start)) * caption.scrollHeight - caption.clientHeight / 2;
  }

  function run(playing) {
    if (playing && now() >= total()) soundtrack.seek(0);
    if (playing) soundtrack.play();
    else soundtrack.pause();
    toggle.setAttribute("aria-label", playing ? "Pause" : "Play");
    fill(toggle, icon(playing ? "pause" : "play"));
    if (playing) return tick();
    tell("paused");
    if (soundtrack.time > total()) soundtrack.seek(total());
    show();
  }

  function mute(muted) {
    soundtrack.isMuted = muted;
    muter.setAttribute("aria-pressed", muted);
    fill(muter, icon(muted ? "muted" : "speak"));
  }

  function load(placed, sounds) {
    cuts = placed;
    scrubber.max = total();
    if (sounds.length) muter.hidden = false;
    screen.load(cuts);
    soundtrack.load(sounds, total());
    show();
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
      trouble,
      muter,
      checkbox("Dialogue", { checked: true, onchange: (event) => (caption.hidden = !event.target.checked) }),
    ),
  );
  const open = new AbortController();
  /** Not on the dialog: the focus leaves that when a button that had it is disabled or removed. */
  const listen = (name, handle) => {
    const isOnTop = () => [...document.querySelectorAll("dialog[open]")].at(-1) === dialog;
    document.addEventListener(name, (event) => isOnTop() && handle(event), { signal: open.signal });
  };
  const ticking = setInterval(tick, TICK_MS);
  dialog.addEventListener("close", () => {
    run(false);
    open.abort();
    clearInterval(ticking);
    soundtrack.close();
  });
  // Space belongs to the checkbox only for someone who has reached it by keyboard.
  dialog.addEventListener("click", ({ detail, target }) => {
    if (detail && target.type === "checkbox") toggle.focus();
  });
  const isPause = (event) => event.key === " " && event.target.type !== "checkbox";
  // Firefox presses the focused button when Space is let go.
  listen("keyup", (event) => isPause(event) && event.preventDefault());
  const keys = {
    ArrowLeft: () => skip(-1),
    ArrowRight: () => skip(1),
    ",": () => step(-1),
    ".": () => step(1),
    m: () => mute(!soundtrack.isMuted),
  };
  listen("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    if (Object.hasOwn(keys, event.key)) keys[event.key]();
    else if (!isPause(event)) return;
    else if (!event.repeat) run(!soundtrack.isPlaying);
    event.preventDefault();
  });

  muter.hidden = true;
  mute(false);
  soundtrack.seek(cuts.find((cut) => cut.id === from || cut.scene === from)?.start ?? 0);
  load(cuts, sounds);
  run(true);
  return { dialog, listen, load, seek, run, time: () => soundtrack.time, isPlaying: () => soundtrack.isPlaying };
}

function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
