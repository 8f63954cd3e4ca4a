// A refused request, for the person who made it. Most of the server's messages are plain as they stand.

/** An id, an address, a variable or a status. */
const TECHNICAL = /[0-9a-f]{8}-[0-9a-f]{4}-|:\/\/|SHOTLOCK_|\berror \d{3}\b/;

/** @type {Record<string, string>} */
const ALWAYS = {
  PIPELINE_STORAGE_FAILED: "Shotlock’s storage is full or not working, so nothing was saved. Tell an admin.",
  INTERNAL_ERROR: "Something went wrong in Shotlock. Try again, and tell an admin if it repeats.",
};

/**
 * `technical` is the server's message, where `text` stands in for it.
 * @param {{ message: string, code?: string, status?: number }} problem
 * @returns {{ text: string, technical: string }}
 */
export function plainly({ message, code = "", status = 400 }) {
  const text = ALWAYS[code] ?? (TECHNICAL.test(message) ? byKind(code, status) : "");
  return text ? { text, technical: message } : { text: message, technical: "" };
}

/** @type {(code: string, status: number) => string} */
function byKind(code, status) {
  if (code === "PIPELINE_BACKEND_REFUSED")
    return "The generator isn’t set up for this. Show an admin the details.";
  if (status === 404) return "That is gone, or you no longer have access to it. Reload the page.";
  if (status === 413) return "That is too large for the server. Try a smaller file.";
  if (status >= 500) return "The server is having trouble. Try again in a moment.";
  return "That couldn’t be done. Someone may have changed it meanwhile, so look and try again.";
}
