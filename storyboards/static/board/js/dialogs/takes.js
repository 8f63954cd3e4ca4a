// Comparing a slot's takes, and picking one.

import { fileUrl, list, post, thumbnailUrl } from "../core/api.js";
import { follow, h, redraw, swap } from "../core/dom.js";
import { each } from "../core/lists.js";
import { joined, when } from "../core/words.js";
import { isLocked, nameOf } from "../data/kinds.js";
import { jobToShow, statusOf } from "../data/renders.js";
import { isLive, slotOf } from "../data/store.js";
import { act } from "../data/writes.js";
import { button, notice } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { troubleNotice } from "../ui/trouble.js";
import { candidateGrid, candidatesWith } from "./candidates.js";
import { openRenderOptions } from "./render-options.js";

export const takeButton = (take, { current, ...properties }) =>
  h(
    "button.take",
    {
      "aria-label": () =>
        joined(`Take of ${new Date(take.created_at).toLocaleString()}`, take.final && "final", current() && "current"),
      "data-current": current,
      "data-final": take.final,
      ...properties,
    },
    h("img", { src: thumbnailUrl(take.id), alt: "", loading: "lazy" }),
  );

/** The current take is on the left, and the one that is `chosen` on the right. */
export async function openTakes(record, field, chosen = null) {
  const slot = () => slotOf(record, field);
  const read = () => list(`slots/${slot().id}/takes/?limit=1000`);
  const key = () => `${slot().take} ${slot().job?.status === "completed" && slot().job.id}`;
  let [loaded, takes] = [key(), await read()];
  const other = () => {
    const others = takes.filter((take) => take.id !== slot().take);
    return others.find((take) => take.id === chosen) ?? others[0];
  };
  const show = (id) => {
    const take = takes.find((entry) => entry.id === id);
    return take && pane(record, field, take, `Take ${takes.length - takes.indexOf(take)}`, id === slot().take);
  };
  const choice = (take) =>
    takeButton(take, {
      current: () => take.id === slot().take,
      "aria-pressed": () => take.id === other()?.id,
      onclick: () => ((chosen = take.id), redraw()),
    });
  const side = (id) =>
    swap(
      h("div.stack.tight", { hidden: () => !id() }),
      () => takes.find((take) => take.id === id())?.id,
      show,
    );

  const candidates = () => candidatesWith(takes, chosen ?? slot().take);

  const dialog = openDialog(
    { title: `Takes of ${nameOf(record)}`, kind: "wide" },
    swap(
      h("div", { hidden: () => !candidates().length }),
      () => String(candidates().map((take) => take.id)),
      (ids) => ids && candidateGrid(candidates(), slot),
    ),
    h(
      "div.compare",
      {},
      side(() => slot().take),
      side(() => other()?.id),
    ),
    notice(
      "plain",
      () => isLive(slot().job) && `A new take is on its way: ${statusOf(slot()).toLowerCase()}.`,
    ),
    troubleNotice(() => jobToShow(slot())),
    each(h("div.strip.roomy", { role: "group", "aria-label": "All takes" }), () => takes, choice),
  );
  follow(dialog, key, async (asked) => {
    if (asked === loaded) return;
    const fresh = await read();
    if (asked === key()) [loaded, takes] = [asked, fresh];
    redraw();
  });
}

function pane(record, field, take, name, isCurrent) {
  const ask = (route) => () => act(() => post(`takes/${take.id}/${route}/`));
  const repeat = (text, route, title) =>
    button(text, ask(route), { kind: "small.edits", title, disabled: () => isLocked(record.type) });
  const source = take.job
    ? joined(
        take.backend,
        take.model !== take.backend && take.model,
        take.seed !== null && `seed ${take.seed}`,
      )
    : take.copy_of
      ? "Copied from another shot"
      : "Uploaded";
  const src = fileUrl(take.id);
  return [
    take.content_type.startsWith("video/")
      ? h("video.large", { src, controls: true })
      : h("img.large", { src, alt: `${name} of ${nameOf(record)}` }),
    h(
      "div.row",
      {},
      h("h3", {}, name),
      isCurrent
        ? h("span.badge.good", {}, "Current")
        : button("Use this take", ask("pick"), { kind: "small.primary.edits" }),
      take.final && h("span.badge", {}, "Final"),
      h("span.grow"),
      take.content_type.startsWith("image/") &&
        button("Render from this take…", () => openRenderOptions(record, field, { from: take }), {
          kind: "small.edits",
          disabled: () => isLocked(record.type),
        }),
      take.job && repeat("Re-roll", "reroll", "The same prompt, with a new seed"),
      take.job && repeat("Reproduce", "reproduce", "The same prompt and seed"),
      h("a.button.small", { href: src, download: true }, "Download"),
    ),
    h(
      "p.muted.small",
      {},
      joined(when(take.created_at), source, take.width && `${take.width} × ${take.height}`),
    ),
    take.prompt &&
      h(
        "details.small",
        {},
        h("summary", {}, "Prompt"),
        h("p.quote", { dir: "auto", tabindex: 0 }, take.prompt),
      ),
  ];
}
