// What the feed says of comments: how many threads are open on each record, and when to read them again.

/** @type {Map<string, { open: number }>} */
const news = new Map();

/** @param {{ id: string }} record */
export const openComments = ({ id }) => news.get(id)?.open ?? 0;

/**
 * Gives something else each time that the record's comments change.
 * @param {{ id: string }} record
 */
export const commentNews = ({ id }) => news.get(id);

/**
 * Returns how many records it tells of.
 * @param {Record<string, number>} counts
 */
export function absorbComments(counts = {}) {
  for (const [id, open] of Object.entries(counts)) news.set(id, { open });
  return Object.keys(counts).length;
}
