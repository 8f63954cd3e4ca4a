// Who belongs to a series, and the links that let people in.

import { list, patch, post, remove } from "../core/api.js";
import { config } from "../core/config.js";
import { fill, h } from "../core/dom.js";
import { capital, joined, when } from "../core/words.js";
import { isOwner } from "../data/store.js";
import { button, labelled, select } from "../ui/controls.js";
import { confirm, openDialog } from "../ui/dialog.js";
import { showLink } from "../ui/show-link.js";

const PATH = `series/${config.series}/`;
const ROLES = [
  ["viewer", "Viewer: reads, comments and exports"],
  ["editor", "Editor: also writes and renders"],
  ["owner", "Owner: also manages members"],
];

const people = h("ul.lines");
const invitations = h("div.stack.tight");

export function membersTab() {
  load();
  return [
    h(
      "div.page-head",
      {},
      h("h1", {}, "Members"),
      isOwner() && [button("Add a user", addUser), button("Invite someone", invite, { kind: "primary" })],
    ),
    h("div.sheet", {}, people),
    invitations,
  ];
}

/** These are not in the feed, so they are read again after each change. */
async function load() {
  const [members, open] = await Promise.all([
    list(`${PATH}members/`),
    isOwner() ? list(`${PATH}invitations/`) : [],
  ]);
  fill(
    people,
    members.length
      ? members.map(memberRow)
      : h("li.muted", {}, "It has no members, so only admins can reach it."),
  );
  fill(
    invitations,
    open.length > 0 && [
      h("h2", {}, "Open invitations"),
      h("div.sheet", {}, h("ul.lines", {}, open.map(invitationRow))),
    ],
  );
}

function memberRow(member) {
  const { username } = member;
  const path = `members/${member.id}/`;
  const isMe = username === config.user;
  async function setRole({ target }) {
    try {
      Object.assign(member, await patch(path, { role: target.value }));
      if (isMe) location.reload();
    } finally {
      target.value = member.role;
    }
  }
  const reset = async () => {
    const { url } = await post(`${path}password-reset/`);
    showLink(
      `Password reset for ${username}`,
      "It works once, for three days, and signs them out everywhere else.",
      url,
    );
  };
  const drop = () =>
    confirm(
      `Remove ${username}?`,
      "They lose access to this series. Their work stays.",
      "Remove",
      async () => {
        await remove(path);
        return isMe ? location.assign("/") : load();
      },
    );
  return h(
    "li",
    {},
    h("span.avatar", { "aria-hidden": true }, [...username][0].toUpperCase()),
    h("span.grow", {}, h("b", {}, username), isMe && h("span.muted", {}, " (you)")),
    isOwner()
      ? [
          !isMe &&
            button("Reset password", reset, { kind: "small", "aria-label": `Reset password of ${username}` }),
          select(
            { "aria-label": `Role of ${username}`, value: member.role, onchange: setRole },
            ROLES.map(([role]) => [role, capital(role)]),
          ),
          button("Remove", drop, { kind: "small", "aria-label": `Remove ${username}` }),
        ]
      : h("span.muted", {}, capital(member.role)),
  );
}

const invitationRow = ({ id, role, invited_by: sender, expires_at: expiry }) =>
  h(
    "li",
    {},
    h(
      "span.grow",
      {},
      h("b", {}, capital(role)),
      " ",
      h("span.muted", {}, joined(`from ${sender}`, `until ${when(expiry)}`)),
    ),
    button("Withdraw", () => remove(`invitations/${id}/`).finally(load), { kind: "small" }),
  );

const roleField = () => labelled("Role", select({ name: "role", value: "editor" }, ROLES));

function invite() {
  const send = async (body) => {
    const { url } = await post(`${PATH}invitations/`, body);
    dialog.close();
    showLink(
      "Invitation",
      "It lets one person join, within a week, and makes their account if they have none.",
      url,
    );
    await load();
  };
  const dialog = openDialog({ title: "Invite someone", submit: ["Make a link", send] }, roleField());
}

const addUser = () =>
  openDialog(
    {
      title: "Add someone who has an account",
      submit: ["Add", (body) => post(`${PATH}members/`, { ...body, only_new: true }).then(load)],
    },
    labelled(
      "Username",
      h("input", {
        name: "username",
        required: true,
        autofocus: true,
        autocapitalize: "none",
        autocomplete: "off",
      }),
    ),
    roleField(),
  );
