// Puts off building an element's content, and so loading its pictures, until it is nearly in view.

import { fill } from "../core/dom.js";

const waiting = new WeakMap();
const observer = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && wake(entry.target)),
  {
    root: document.getElementById("main"),
    rootMargin: "600px 0px",
  },
);

/** The style sheet gives an empty one its final size, so nothing jumps. */
export function whenNear(element, build) {
  waiting.set(element, build);
  observer.observe(element);
  return element;
}

export function wake(element) {
  const build = waiting.get(element);
  if (!build) return;
  waiting.delete(element);
  observer.unobserve(element);
  fill(element, build());
}
