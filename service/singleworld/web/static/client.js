// Requests to the service, with the key if there is one.

// The path prefix, if there is one. Two services on one host each keep their own key.
export const ROOT = new URL("..", import.meta.url).pathname.slice(0, -1);
const KEY = `singleworld-key${ROOT}`;

export const hasKey = () => sessionStorage.getItem(KEY) !== null;
export const keepKey = (key) => sessionStorage.setItem(KEY, key);
export const forgetKey = () => sessionStorage.removeItem(KEY);

// The address of a path within the service, in this page's project.
export function address(path) {
  const { project } = document.body.dataset;
  return ROOT + path + (project ? `${path.includes("?") ? "&" : "?"}${new URLSearchParams({ project })}` : "");
}

export function request(url, { method, body, signal, idempotencyKey } = {}) {
  const headers = hasKey() ? { Authorization: `Bearer ${sessionStorage.getItem(KEY)}` } : {};
  if (idempotencyKey) headers["Idempotency-Key"] = idempotencyKey;
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  return fetch(url, { method: method ?? (body ? "POST" : "GET"), headers, body, signal });
}

// Like `request`, but the path is within the service, and a refusal is thrown, with the problem document as `problem`.
export async function send(path, options) {
  const reply = await request(address(path), options);
  if (reply.ok) return reply;
  const problem = await reply.json().catch(() => ({ detail: `The service answered ${reply.status}.` }));
  throw Object.assign(new Error(problem.detail), { problem });
}

let unconfirmed; // the last write, until the service says that it is stored

// Like `send`, for a write. Sent again after its reply was lost, it has the same key, and so is stored once.
export async function sendOnce(path, { body }) {
  const write = JSON.stringify([path, body]);
  // `crypto.randomUUID` is missing from pages that are served without TLS.
  if (unconfirmed?.write !== write) unconfirmed = { write, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  const reply = await send(path, { body, idempotencyKey: unconfirmed.key });
  unconfirmed = undefined;
  return reply;
}

export function download(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}
