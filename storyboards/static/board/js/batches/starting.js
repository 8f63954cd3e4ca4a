// Each kind of batch that the page can ask for, and what it says afterwards.

import { post } from "../core/api.js";
import { config } from "../core/config.js";
import { count } from "../core/words.js";
import { followBatches } from "../data/batches.js";
import { KINDS } from "../data/kinds.js";
import { reviewOf, slotOf } from "../data/store.js";
import { toast } from "../ui/toasts.js";
import { askAndSend } from "./asking.js";
import { besides, chosenIn, nounOf, whySkipped } from "./words.js";

/** @import { Row } from "../data/work.js" */
/** @import { Send } from "./asking.js" */
/** @import { Answer } from "./words.js" */

/** @typedef {{ only?: string, surface?: string, within?: string[], replace_chosen?: boolean }} Options */

const SPEECH = "shot.speech";

/** @type {(route: string, options: Options) => Send} */
const sender = (route, options) => (extra) =>
  post(`issues/${config.issue}/${route}/`, { replace_chosen: false, ...options, ...extra });

/** @type {(options: Options, warning?: string) => Promise<Answer | null>} */
const askToRender = (options, warning) => {
  const { surface, ...rest } = options;
  const again = options.only === "all" || options.only === "retake" ? " again" : "";
  return surface === SPEECH
    ? askAndSend(sender("speak", rest), { title: `Speak the dialogue${again}?`, label: "Speak", warning })
    : askAndSend(sender("render", options), { title: `Render these ${nounOf(surface)}s${again}?`, warning });
};

/**
 * With a `warning`, it asks whatever the size. It gives null if the person declines.
 * @type {(options: Options, warning?: string) => Promise<Answer | null>}
 */
export async function renderBatch(options, warning) {
  const answer = await askToRender(options, warning);
  tellOfRenders(options, answer);
  return answer;
}

/** One batch for each kind of picture that has been sent back. @param {Row[]} records */
export async function renderRetakes(records) {
  const surfaces = records.flatMap((record) =>
    Object.keys(KINDS[record.type].slots)
      .filter((field) => reviewOf(slotOf(record, field)).state === "retake")
      .map((field) => `${record.type}.${field}`),
  );
  if (!surfaces.length) toast("Nothing has been sent back for a retake.");
  for (const surface of new Set(surfaces))
    await renderBatch({ only: "retake", surface, replace_chosen: true });
}

/** Approved takes get a question of their own, which covers only those that it counts. @param {Options} options */
export async function finalise(options) {
  const noun = nounOf(options.surface);
  const which = options.only === "all" ? noun : `uploaded or picked ${noun}`;
  const first = await askAndSend(sender("finalise", options), {
    title: `Finalise these ${noun}s?`,
    label: "Finalise",
    warning: `Each ${which} is rendered on the final preset, starting from itself. Its final then replaces it.`,
  });
  if (!first) return;
  const within = first.approved_ids;
  const none = `There is nothing to finalise. Finals, and ${noun}s that were sent back, are left out.`;
  if (first.queued || first.skipped.length || !within.length) tell(first, { none });
  if (!within.length) return;
  const second = await askAndSend(sender("finalise", { ...options, within, replace_chosen: true }), {
    title: `Replace ${count(within.length, `approved ${noun}`)} with ${within.length === 1 ? "its final" : "finals"}?`,
    label: "Finalise the approved",
    warning: "A final is a new picture, so each approval becomes outdated. The approved takes are kept.",
  });
  if (second) tell(second, { none });
}

/** @param {string} id */
export async function retryBatch(id) {
  /** @type {Send} */
  const send = async (extra) => (await post(`batches/${id}/retry/`, extra)).retried;
  const answer = await askAndSend(send, { title: "Retry these renders?", label: "Retry" });
  if (answer) tell(answer, { none: "There is nothing left to retry." });
}

/**
 * Only the takes that the person was told of, and then whatever starts from those.
 * @type {(options: Options, ids: string[]) => Promise<void>}
 */
async function replaceKept(options, ids) {
  const first = await askToRender({ ...options, within: ids, replace_chosen: true });
  // Repeating "all" in full would pay again for what has finished meanwhile.
  const rest = first && options.only !== "all" && (await askToRender(options));
  if (!first || !rest) return tellOfRenders(options, first);
  tellOfRenders(options, {
    ...rest,
    queued: first.queued + rest.queued,
    reused: first.reused + rest.reused,
    skipped: [...first.skipped, ...rest.skipped],
  });
}

/** @type {(options: Options, answer: Answer | null) => void} */
function tellOfRenders(options, answer) {
  if (!answer) return;
  const ids = chosenIn(answer);
  const replace = [ids.length === 1 ? "Replace it" : "Replace them", () => replaceKept(options, ids)];
  const [verb, noun] = options.surface === SPEECH ? ["speak", "reading"] : ["render", "render"];
  tell(answer, { none: `There is nothing new to ${verb}.`, noun, action: ids.length ? replace : undefined });
}

/** @type {(answer: Answer, how: { none: string, noun?: string, action?: unknown[] }) => void} */
function tell(answer, { none, noun = "render", action }) {
  const done = answer.queued ? `Queued ${count(answer.queued, noun)}.` : none;
  const sentences = [done, ...besides(answer, { reuse: "Reused", keep: "Kept", skip: "Skipped" })];
  toast(sentences.join(" "), { action, details: whySkipped(answer)?.technical });
  followBatches();
}
