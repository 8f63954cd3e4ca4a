// Calls to /api/v1/.

export const ROOT = "/api/v1/";
/** Browsers refuse to finish a larger request once its page has closed. */
const KEEPALIVE_CHARACTERS = 15_000;

/** Something that the user should be told, as opposed to a bug. */
export class Problem extends Error {
  constructor(message, { status = 400, code = "", context = {} } = {}) {
    super(message);
    Object.assign(this, { status, code, context });
  }

  /** Whether the same request may work later. */
  get passing() {
    return this.status === 0 || this.status === 401 || this.status >= 500;
  }
}

// Each gives up after some seconds, except an upload, which takes as long as its size needs.
export const get = (path, seconds = 30) => request("GET", path, undefined, seconds);
export const patch = (path, body) => request("PATCH", path, body, 30);
export const post = (path, body, seconds = 300, headers = {}) => request("POST", path, body, seconds, headers);
export const remove = (path) => request("DELETE", path, undefined, 30);
export const list = async (path) => (await get(path)).results;

export function upload(path, file, fields = {}) {
  const form = new FormData();
  form.append("file", file);
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return request("POST", path, form);
}

export const thumbnailUrl = (take) => `${ROOT}takes/${take}/thumbnail/`;
export const fileUrl = (take) => `${ROOT}takes/${take}/file/`;

async function request(method, path, body, seconds, headers = {}) {
  const options = { method, body, headers, signal: seconds && AbortSignal.timeout(seconds * 1000) };
  if (method !== "GET") options.headers["X-CSRFToken"] = csrfToken();
  if (body && !(body instanceof FormData)) {
    options.headers["Content-Type"] = "application/json";
    options.body = JSON.stringify(body);
    options.keepalive = method === "PATCH" && options.body.length < KEEPALIVE_CHARACTERS;
  }
  let response, answer;
  try {
    response = await fetch(path.startsWith("/") ? path : ROOT + path, options);
    answer = response.status === 204 ? null : await response.json();
  } catch {
    if (options.signal?.aborted) {
      const doubt = ["POST", "DELETE"].includes(method) ? ", so that may not have been done" : "";
      throw new Problem(`The server has not answered${doubt}.`, { status: 0 });
    }
    if (!response || response.ok) throw new Problem("The server can’t be reached.", { status: 0 });
  }
  if (response.ok) return answer;
  const { status } = response;
  const message = status === 401 ? "You have been signed out. Sign in again first." : answer?.error;
  throw new Problem(message ?? `The server answered with error ${status}.`, { ...answer, status });
}

/** Signing in again, in any tab, changes the cookie. */
function csrfToken() {
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  return cookie ? cookie[1] : document.querySelector("meta[name=csrf-token]").content;
}
