// Having a language model rewrite a description, and deciding about its text.

import { list, post } from "../core/api.js";
import { fill, follow, h } from "../core/dom.js";
import { when } from "../core/words.js";
import { isLocked, pathOf } from "../data/kinds.js";
import { cancel } from "../data/renders.js";
import { isLive, slotOf } from "../data/store.js";
import { act } from "../data/writes.js";
import { button, versions } from "../ui/controls.js";
import { troubleNotice } from "../ui/trouble.js";

export function refinement(record) {
  const job = () => slotOf(record, "refinement").job;
  const instruction = h("input.grow", {
    "aria-label": "Instruction for the language model",
    placeholder: "Optional: “Make it dawn.”",
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && ask.click(),
  });
  const refine = () => act(() => post(`${pathOf(record)}refine/`, { instruction: instruction.value }));
  const ask = button(
    () => (isLive(job()) ? "Stop refining" : "Refine"),
    (event) => event.detail < 2 && (isLive(job()) ? cancel(job()) : refine()),
    { disabled: () => isLocked(record.type) && !isLive(job()) },
  );

  const results = h("div.stack.tight");
  const key = () => `${job()?.id} ${job()?.status} ${record.revision}`;
  async function load() {
    const asked = key();
    const rewrites = job() && !record.deleted_at ? await list(`${pathOf(record)}refinements/?limit=10`) : [];
    if (asked === key()) fill(results, decisions(record, rewrites, load));
  }
  follow(results, key, () => load().catch((error) => error.passing || Promise.reject(error)));

  return h(
    "div.stack.tight.edits",
    {},
    h("div.row.whole", {}, instruction, ask),
    troubleNotice(job),
    results,
  );
}

function decisions(record, rewrites, reload) {
  const decide = (rewrite, text, route) => {
    const body = () => (route === "accept" ? { revision: record.revision } : undefined);
    return button(text, () => act(() => post(`refinements/${rewrite.id}/${route}/`, body())).then(reload), {
      kind: "small",
    });
  };
  const standing = rewrites.find(
    (rewrite) => rewrite.state === "applied" && rewrite.text === record.description,
  );
  const suggested = rewrites.filter((rewrite) => rewrite.state === "suggested");
  const past = rewrites.filter((rewrite) => rewrite !== standing && !suggested.includes(rewrite));
  return [
    suggested.map((rewrite) =>
      h(
        "div.notice.warn.stack.tight",
        {},
        versions(["Suggested, since the text changed meanwhile", rewrite.text]),
        h("p.row", {}, decide(rewrite, "Use it", "accept"), decide(rewrite, "Dismiss", "dismiss")),
      ),
    ),
    standing &&
      h(
        "div.notice.plain.stack.tight",
        {},
        versions(["Before it was refined", standing.previous_text]),
        h("p", {}, decide(standing, "Restore this text", "revert")),
      ),
    past.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, `Earlier rewrites (${past.length})`),
        past.map((rewrite) =>
          h(
            "div.stack.tight.past",
            {},
            versions([when(rewrite.created_at), rewrite.text], ["Before", rewrite.previous_text]),
            rewrite.state !== "applied" && h("p", {}, decide(rewrite, "Use it", "accept")),
          ),
        ),
      ),
  ];
}
