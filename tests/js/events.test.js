import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./page.js";

const { sentence } = await load("data/events.js");

const NAMES = { shot: "shot 3A", scene: "scene 3" };
const VIC = { username: "vic", role: "viewer" };
const CASES = {
  "mara deleted shot 3A": ["shot.deleted", {}, { deleted: true }],
  "mara deleted shot 3A, along with scene 3": ["shot.deleted", {}, { along_with: "scene" }],
  "mara imported a draft that omits shot 3A": ["shot.deleted", {}, { omitted: true }],
  "mara imported a file that conflicts with shot 3A": [
    "shot.edited",
    { conflicts: {} },
    { conflicts: { description: "Ada limps." } },
  ],
  "mara edited shot 3A": ["shot.edited", { conflicts: { description: "Ada limps." } }, { conflicts: {} }],
  "mara added vic as viewer": ["member.added", {}, VIC],
  "mara joined as owner": ["member.added", {}, { username: "mara", role: "owner" }],
  "mara changed the role of vic from viewer to editor": ["member.edited", VIC, { ...VIC, role: "editor" }],
  "mara removed vic from the members": ["member.removed", VIC, {}],
};

for (const [expected, [action, before, after]] of Object.entries(CASES)) {
  test(expected, () => {
    const event = { action, actor: "mara", record: "shot", before, after };
    const nameOf = (id) => NAMES[id];
    assert.equal(sentence(event, nameOf), expected);
  });
}

test("a record that the page doesn't hold goes by the server's title", () => {
  const event = { action: "take.picked", actor: "mara", record_title: "Shot 9B", before: {}, after: {} };
  const nameOf = () => undefined;
  assert.equal(sentence(event, nameOf), "mara picked a take of Shot 9B");
});
