// A place in a list, said so that it can be found again after others have changed the list.

/** @typedef {{ before: string[], behind: string[] }} Surroundings The ids on either side of it. */

/**
 * @param {string[]} order
 * @param {string | null} after The id that the place follows, or null for the first place.
 * @returns {Surroundings}
 */
export function surroundings(order, after) {
  const index = after === null ? 0 : order.indexOf(after) + 1;
  return { before: order.slice(0, index), behind: order.slice(index) };
}

/**
 * The id to follow in `order`: the first place with the most of its surroundings on their own side.
 * @param {string[]} order
 * @param {Surroundings} around
 * @returns {string | null}
 */
export function findAgain(order, around) {
  const [before, behind] = [new Set(around.before), new Set(around.behind)];
  let [score, best] = [0, 0];
  let after = null;
  for (const id of order) {
    score += +before.has(id) - +behind.has(id);
    if (score > best) [best, after] = [score, id];
  }
  return after;
}
