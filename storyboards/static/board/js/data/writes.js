// The way that every action reaches the server.

import { release } from "./drafts.js";
import { sync } from "./feed.js";

let last = Promise.resolve();

/** Actions run in the order given, and after what was typed before them. The page then shows the result. */
export async function act(request) {
  const turn = last.then(release).then(request);
  last = turn.catch(() => {});
  try {
    return await turn;
  } finally {
    await sync();
  }
}
