// Having a language model rewrite many descriptions.

import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { count } from "../core/words.js";
import { followBatches } from "../data/batches.js";
import { pathOf } from "../data/kinds.js";
import { issue } from "../data/store.js";
import { act } from "../data/writes.js";
import { labelled } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toasts.js";

/** @param {"shot" | "panel"} kind */
export async function openRefineAll(kind) {
  /** @param {object} fields */
  const ask = (fields) => act(() => post(`${pathOf(issue())}refine/`, { kind, ...fields }));
  const plan = await ask({ dry_run: true });
  const most = plan.queued + plan.kept;
  const cost = Number(plan.cost)
    ? ` ${count(plan.queued, kind)} would cost up to ${plan.cost} ${plan.currency}.`
    : "";
  /** @param {{ instruction: string }} fields */
  async function start({ instruction }) {
    const { queued, kept } = await ask({ instruction });
    await followBatches();
    toast(`Refining ${count(queued, kind)}.${kept ? ` ${kept} had been asked for already.` : ""}`);
  }
  openDialog(
    { title: `Refine ${count(most, kind)}?`, submit: ["Refine", start] },
    h(
      "p",
      {},
      `A language model rewrites each description, which makes its picture stale. The old text is kept.${cost}`,
    ),
    labelled(
      "Instruction",
      h("input", { name: "instruction", autocomplete: "off" }),
      "optional: “Make it dawn.”",
    ),
  );
}
