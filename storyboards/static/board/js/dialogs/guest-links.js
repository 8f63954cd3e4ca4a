// Making and withdrawing the links that open a version to guests.

import { list, post, remove } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { capital, joined, when } from "../core/words.js";
import { button, checkbox, labelled, select } from "../ui/controls.js";
import { confirm, openDialog } from "../ui/dialog.js";
import { showLink } from "../ui/show-link.js";

/**
 * @typedef {{ id: string, name: string }} Version
 * @typedef {object} Link
 * @property {string} id
 * @property {string} label
 * @property {"open" | "expired" | "withdrawn"} state
 * @property {boolean} may_approve
 * @property {boolean} has_password
 * @property {string} watermark
 * @property {string} created_by
 * @property {string} expires_at
 * @property {string | null} opened_at
 */

const DAY_MS = 86_400_000;
const LIFETIMES = [
  ["1", "A day"],
  ["7", "A week"],
  ["14", "Two weeks"],
  ["30", "30 days"],
  ["90", "90 days"],
];

/** @param {Version} version */
export async function openGuestLinks(version) {
  const path = `versions/${version.id}/links/`;
  const rows = h("ul.lines", { "aria-label": "Links" });
  async function load() {
    /** @type {Link[]} */
    const links = await list(path);
    fill(
      rows,
      links.length ? links.map((link) => row(link, load)) : h("li.muted", {}, "There are none yet."),
    );
  }
  await load();
  openDialog(
    {
      title: `Guest links to ${version.name}`,
      kind: "roomy",
      actions: [button("New link…", () => newLink(path, load), { kind: "primary.edits" })],
    },
    h(
      "p.muted",
      {},
      "A guest needs no account, and sees only this version’s pictures, text and shared comments.",
    ),
    rows,
  );
}

/** @type {(link: Link, load: () => Promise<void>) => HTMLElement} */
function row(link, load) {
  const name = link.label || "A guest link";
  const terms = joined(
    link.may_approve ? "May approve" : "Comments only",
    link.has_password && "password",
    link.watermark && `watermark “${link.watermark}”`,
    link.created_by && `from ${link.created_by}`,
  );
  const times = joined(
    link.opened_at ? `First opened ${when(link.opened_at)}` : "Not opened",
    link.state === "open" && `open until ${when(link.expires_at)}`,
  );
  const withdraw = () =>
    confirm(
      "Withdraw this link?",
      "It stops working at once, even for guests who have it open. What they have said stays.",
      "Withdraw",
      () => remove(`links/${link.id}/`).then(load),
    );
  return h(
    "li",
    {},
    h(
      "div.grow",
      {},
      h("b", {}, h("bdi", {}, name)),
      h("p.muted.small", {}, terms),
      h("p.muted.small", {}, times),
    ),
    link.state === "open"
      ? button("Withdraw", withdraw, { kind: "small.edits", "aria-label": `Withdraw ${name}` })
      : h("span.badge", {}, capital(link.state)),
  );
}

/** @type {(path: string, load: () => Promise<void>) => void} */
function newLink(path, load) {
  /** @param {Record<string, string>} form */
  async function make({ days, may_approve: mayApprove, earlier_rounds: earlierRounds, ...texts }) {
    const { url } = await post(path, {
      ...texts,
      expires_at: new Date(Date.now() + Number(days) * DAY_MS),
      may_approve: Boolean(mayApprove),
      earlier_rounds: Boolean(earlierRounds),
    });
    dialog.close();
    showLink("Guest link", "Anyone who has it can open this version.", url);
    await load();
  }
  /** @type {(name: string, more?: object) => HTMLElement} */
  const input = (name, more) => h("input", { name, autocomplete: "off", dir: "auto", ...more });
  const dialog = openDialog(
    { title: "New guest link", submit: ["Make the link", make] },
    labelled("Who it is for", input("label", { autofocus: true }), "Only members see this"),
    labelled("Open for", select({ name: "days", value: "14" }, LIFETIMES)),
    labelled("Password", input("password"), "Optional. Send it apart from the link"),
    labelled("Watermark", input("watermark"), "Optional. It goes on every picture, and leaves out videos"),
    checkbox("Guests may approve and ask for retakes", { name: "may_approve", checked: true }),
    checkbox("Show what changed and was said in earlier rounds", { name: "earlier_rounds", checked: true }),
  );
}
