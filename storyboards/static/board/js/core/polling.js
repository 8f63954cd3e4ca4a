// Repeats a request while the page can be seen. A hidden page asks for nothing.

const AFTER_A_BUG_SECONDS = 3;

/** `step` answers with the seconds to wait. The result runs it out of turn, never two at once. */
export function poll(step) {
  let timer;
  let running = Promise.resolve();
  let waiting = null;

  function now() {
    waiting ??= running.then(async () => {
      waiting = null;
      clearTimeout(timer);
      let seconds = AFTER_A_BUG_SECONDS;
      try {
        seconds = await step();
      } catch (error) {
        reportError(error);
      }
      timer = setTimeout(() => document.hidden || now(), seconds * 1000);
    });
    running = waiting;
    return waiting;
  }

  document.addEventListener("visibilitychange", () => document.hidden || now());
  addEventListener("online", now);
  return now;
}
