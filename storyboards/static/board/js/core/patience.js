// How long one request may keep others waiting.

const PATIENCE_MS = 5000;

/**
 * Whether `promise` settles, either way, before the page should go on without it.
 * @param {Promise<unknown>} promise
 * @returns {Promise<boolean>}
 */
export function settlesInTime(promise) {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(false), PATIENCE_MS);
    Promise.allSettled([promise]).then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}
