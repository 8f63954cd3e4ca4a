// Stands in for the API behind `fetch`: it edits rows by revision, and has a feed with no news.

export const server = {
  rows: new Map(),
  /** The body of each PATCH. */
  patches: [],
  /** Each of these handles one PATCH, and is given the function that would have. */
  next: [],

  /** Someone else's edit. */
  edit(id, fields) {
    const row = this.rows.get(id);
    return structuredClone(Object.assign(row, fields, { revision: row.revision + 1 }));
  },
};

export const answer = (status, body) => ({
  status,
  ok: status < 400,
  json: async () => structuredClone(body),
});

export function unreachable() {
  throw new TypeError("Failed to fetch");
}

export const changes = (records = [], rest = {}) => ({
  role: "editor",
  cursor: "1",
  records,
  slots: [],
  stale: {},
  ...rest,
});

function save(id, { revision, ...fields }) {
  const row = server.rows.get(id);
  if (row.deleted_at) return answer(409, { code: "PIPELINE_STALE_TARGET", error: "It was deleted." });
  if (revision !== row.revision) {
    const current = Object.fromEntries(Object.keys(fields).map((field) => [field, row[field]]));
    return answer(409, { code: "PIPELINE_EDIT_CONFLICT", context: { revision: row.revision, current } });
  }
  const trimmed = Object.entries(fields).map(([field, value]) => [field, value?.trim?.() ?? value]);
  return answer(200, server.edit(id, Object.fromEntries(trimmed)));
}

globalThis.fetch = async (url, { method, body }) => {
  if (method === "GET") return answer(200, changes());
  const fields = JSON.parse(body);
  server.patches.push(fields);
  const handle = () => save(url.split("/").at(-2), fields);
  return (server.next.shift() ?? handle)(handle);
};
