// Comments that are written and not yet sent. They outlive the form that shows them, and a reload of the tab.

/**
 * @typedef {object} Unsent
 * @property {string} id
 * @property {string} place The `place` of the panel that it is in.
 * @property {string | null} parent The thread that it replies to.
 * @property {string | null} edits The comment that it rewrites.
 * @property {string} text
 * @property {import("./marks.js").Mark[]} marks
 * @property {string | null} take The take that was showing when it was begun.
 * @property {boolean} shared
 * @property {string} key Its Idempotency-Key, which changes with its content.
 */

const STORED = `shotlock unsent comments ${location.pathname}`;

/** @type {Map<string, Unsent>} */
const held = new Map(stored().map((unsent) => [unsent.id, unsent]));

/** @param {Unsent} unsent */
export const hasContent = ({ text, marks }) => Boolean(text.trim() || marks.length);

/** Those that would be a loss. */
export const allUnsent = () => [...held.values()].filter(hasContent);

/** @param {string} id */
export const findUnsent = (id) => held.get(id);

/** @param {Omit<Unsent, "key">} unsent */
export function keep(unsent) {
  // `randomUUID` is missing over plain HTTP.
  held.set(unsent.id, { ...unsent, key: crypto.getRandomValues(new Uint32Array(4)).join("-") });
  store();
}

/** @param {string} id */
export function forget(id) {
  held.delete(id);
  store();
}

/** @returns {Unsent[]} */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED) ?? "[]");
  } catch {
    return [];
  }
}

function store() {
  try {
    sessionStorage.setItem(STORED, JSON.stringify(allUnsent()));
  } catch {
    // Storage is full or forbidden. The page still has them, and warns before it is left.
  }
}
