// Repeats a request while the page can be seen. A hidden page asks for nothing.

/** `step` answers with the seconds to wait. The result runs it out of turn, never two at once. */
export function poll(step) {
  let timer;
  let running = Promise.resolve();
  let waiting = null;

  function now() {
    waiting ??= running.then(async () => {
      waiting = null;
      clearTimeout(timer);
      const seconds = await step();
      timer = setTimeout(() => document.hidden || now(), seconds * 1000);
    });
    running = waiting.catch(reportError);
    return waiting;
  }

  document.addEventListener("visibilitychange", () => document.hidden || now());
  addEventListener("online", now);
  return now;
}
