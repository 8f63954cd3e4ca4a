// As much of a browser as the board's data modules need. Import this first, and them with `import()`.

import { config } from "./config.js";

/** As in a browser, the keys are its own properties. */
class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

export const reported = [];
export const document = Object.assign(new EventTarget(), {
  body: { dataset: {} },
  cookie: "csrftoken=token",
  hidden: false,
  getElementById: (id) => (id === "config" ? { textContent: JSON.stringify(config) } : null),
});

// The page's timers never ring by themselves: `elapse` rings them.
const timers = new Map();
let now = 0;
let lastTimer = 0;

const globals = {
  document,
  localStorage: new Storage(),
  addEventListener: () => {},
  reportError: (error) => reported.push(error),
  setTimeout(ring, milliseconds = 0) {
    timers.set(++lastTimer, { ring, at: now + milliseconds });
    return lastTimer;
  },
  clearTimeout: (timer) => timers.delete(timer),
};
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, writable: true });
}

// Node has this from version 22.
Promise.withResolvers ??= () => {
  const ends = {};
  const promise = new Promise((resolve, reject) => Object.assign(ends, { resolve, reject }));
  return { promise, ...ends };
};

/** Let every promise that can go on do so. */
export const settle = () => new Promise(setImmediate);

export async function elapse(milliseconds) {
  const until = now + milliseconds;
  for (;;) {
    await settle();
    const [timer, due] = [...timers].sort(([, a], [, b]) => a.at - b.at)[0] ?? [];
    if (!due || due.at > until) break;
    now = due.at;
    timers.delete(timer);
    due.ring();
  }
  now = until;
}

/** The board's module at `path`, such as "data/store.js". */
export const load = (path) => import(`../../storyboards/static/board/js/${path}`);
