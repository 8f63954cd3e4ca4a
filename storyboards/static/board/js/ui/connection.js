// Says when the page has lost touch with the server.

import { h, swap } from "../core/dom.js";

/** `problem` gives the latest request's `Problem`, or null. */
export function showConnection(problem) {
  swap(
    document.getElementById("connection"),
    () => problem()?.status,
    (status) => status !== undefined && h("p.toast.bad", {}, explain(status, problem())),
  );
}

function explain(status, { code, message }) {
  if (status === 200) return "The latest changes could not be shown. Trying again…";
  if (status === 404) return "You no longer have access to this series.";
  if (code === "DATABASE_UNAVAILABLE") return `${message.split(". ")[0]}. Trying again…`;
  if (status !== 401) return "The server is not answering. Trying again…";
  const link = h("a.button.small", { href: "/sign-in/", target: "_blank" }, "Sign in");
  return [h("span.grow", {}, "You have been signed out. Sign in, then come back to this tab."), link];
}
