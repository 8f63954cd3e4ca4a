// The prompt that a render would be given now.

import { get } from "../core/api.js";
import { fill, follow, h, redraw } from "../core/dom.js";
import { partsOf, pathOf } from "../data/kinds.js";
import { find, listOf, parentOf, series } from "../data/store.js";
import { notice } from "../ui/controls.js";

/** @typedef {{ id: string, type: string, revision: number }} Stored */
/** @typedef {{ prompt: string, negative_prompt: string, tokens: number, token_budget: number | null, warnings: string[] }} Preview */

/** The kinds of record that any prompt may draw on. */
const CANON = ["character", "place", "prop", "costume", "reference"];

/** It stays open from one shot to the next. */
let isOpen = false;

/** @param {Stored} record @param {string} field */
export function promptPreview(record, field) {
  const body = h("div.stack.tight");
  /** @returns {(Stored | undefined)[]} */
  const sources = () => [
    record,
    series(),
    ...(["scene", "page"].includes(record.type) ? partsOf(record) : [find(parentOf(record))]),
    ...CANON.flatMap((type) => listOf(type)),
  ];
  const key = () =>
    isOpen &&
    sources()
      .map((each) => `${each?.id} ${each?.revision}`)
      .join();
  follow(body, key, async (/** @type {string | false} */ asked) => {
    if (!asked) return;
    const content = await get(`${pathOf(record)}prompt/?surface=${field}`).then(
      shown,
      (/** @type {Error} */ error) => notice("plain", error.message),
    );
    if (asked === key()) fill(body, content);
  });
  const element = h("details", { open: isOpen, ontoggle: toggled }, h("summary", {}, "Prompt"), body);
  function toggled() {
    isOpen = element.open;
    redraw();
  }
  return element;
}

/** @param {Preview} preview */
function shown({ prompt, negative_prompt: leaveOut, tokens, token_budget: budget, warnings }) {
  return [
    h("p.quote", { dir: "auto", tabindex: 0, "aria-label": "Prompt" }, prompt),
    leaveOut && h("p.small", { dir: "auto" }, `Leave out: ${leaveOut}`),
    h("p.muted.small", {}, `About ${tokens} tokens${budget ? `, of the preset’s ${budget}` : ""}.`),
    warnings.map((text) => notice("warn", text)),
  ];
}
