// Builds elements and keeps them current. Text only ever becomes a text node, never markup.
//
// Wherever a property or a child is a function, it is called again at each `redraw`, and the page is
// touched only if its answer has changed. So a redraw leaves focus, carets and scrolling alone.

const bindings = new Set();
const wrappers = [];
let scheduled = null;

/** Run `update` now, and at every redraw until `node` has left the page. */
export function watch(node, update, dropped) {
  bindings.add({ node, update, dropped });
  update();
}

/** Call `apply` now, and whenever `read` gives something else. */
export function follow(node, read, apply) {
  let last = Symbol();
  watch(node, () => {
    const value = read();
    if (value !== last) apply((last = value));
  });
}

/** `before` runs ahead of each redraw, and the function that it returns runs after. */
export const aroundRedraw = (before) => wrappers.push(before);

export function redraw() {
  scheduled ??= Promise.resolve().then(() => {
    scheduled = null;
    const afterwards = wrappers.map(attempt);
    for (const binding of bindings) attempt(binding.update);
    for (const binding of bindings) {
      if (binding.node.isConnected) continue;
      bindings.delete(binding);
      binding.dropped?.();
    }
    for (const after of afterwards) attempt(after);
  });
  return scheduled;
}

/** A bug in one part of the page must not freeze the rest. */
function attempt(update) {
  try {
    return update?.();
  } catch (error) {
    reportError(error);
  }
}

/** h("button.primary", { onclick, disabled: () => busy }, "Save") */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (tag === "button") element.type = "button";
  element.append(...nodes(children));
  return set(element, properties);
}

export function set(element, properties) {
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (typeof value === "function") follow(element, value, (now) => assign(element, name, now));
    else assign(element, name, value);
  }
  return element;
}

export const fill = (element, ...children) => element.replaceChildren(...nodes(children));

/** Fill `element` afresh whenever `key` gives something else. */
export function swap(element, key, build) {
  follow(element, key, (value) => fill(element, build(value)));
  return element;
}

function assign(element, name, value) {
  if (name.startsWith("--")) element.style.setProperty(name, value);
  else if (name === "value" || name === "checked") element[name] = value;
  else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
  else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter(Boolean)
    .map((child) => {
      if (typeof child !== "function") return child;
      const text = document.createTextNode("");
      follow(text, child, (value) => (text.data = value || ""));
      return text;
    });
}
