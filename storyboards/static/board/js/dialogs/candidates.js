// The takes that one request made, side by side.

import { fileUrl, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { act } from "../data/writes.js";
import { button } from "../ui/controls.js";

/** @typedef {{ id: string, job: string | null, place: number }} Candidate */

/**
 * All the takes of this one's job, in order, if it made several.
 * @template {Candidate} T
 * @param {T[]} takes
 * @param {string | null} id
 */
export function candidatesWith(takes, id) {
  const job = takes.find((take) => take.id === id)?.job;
  const siblings = takes.filter((take) => job && take.job === job);
  return siblings.length > 1 ? siblings.sort((a, b) => a.place - b.place) : [];
}

/**
 * The first is current as it lands, but only a pick keeps a batch from replacing it.
 * @param {Candidate[]} candidates
 * @param {() => { take: string | null, chosen?: boolean }} slot
 */
export function candidateGrid(candidates, slot) {
  /** @param {Candidate} take */
  const cell = (take) => {
    const name = `Candidate ${take.place + 1}`;
    const isCurrent = () => slot().take === take.id;
    const isPicked = () => isCurrent() && Boolean(slot().chosen);
    return h(
      "li.stack.tight",
      { "data-current": isCurrent },
      h("img", { src: fileUrl(take.id), alt: name }),
      h(
        "div.row",
        {},
        h("b.grow", {}, name),
        h("span.badge.good", { hidden: () => !isCurrent() }, () => (isPicked() ? "Picked" : "Current")),
        button("Pick", () => act(() => post(`takes/${take.id}/pick/`)), {
          kind: "small.primary.edits",
          "aria-label": `Pick ${name.toLowerCase()}`,
          hidden: isPicked,
        }),
      ),
    );
  };
  return h("ul.candidates", { "aria-label": "Candidates" }, candidates.map(cell));
}
