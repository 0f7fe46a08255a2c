// Asking the engine behind the explorer. Long work shows its progress, and can be cancelled.

import { byId } from "./dom.js";
/** @import { Setting, Source } from "./types.js" */

/** How to cancel each job that has lasted. @type {Set<AbortController>} */
const lasting = new Set();

/** @returns {void} */
export function cancelAll() {
  for (const job of lasting) job.abort(new Error("Cancelled, so this position is not solved."));
}

/**
 * @param {string} path
 * @param {RequestInit} [request]
 * @returns {Promise<{isDone: boolean, body: any}>}
 */
async function call(path, request) {
  const response = await fetch(path, request).catch(() => {
    throw new Error("The explorer does not answer. Is it still running?");
  });
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return { isDone: response.status !== 202, body };
}

/**
 * @param {Setting} setting
 * @param {object} query
 * @param {AbortSignal} [unwanted]
 * @returns {Promise<any>} What `types.js` says for that query.
 */
export async function ask(setting, query, unwanted) {
  const body = JSON.stringify({ setting, query });
  let reply = await call("jobs", { method: "POST", headers: { "Content-Type": "application/json" }, body });
  if (reply.isDone) return reply.body;

  const [path, job, started] = [`jobs/${reply.body.job}`, new AbortController(), Date.now()];
  const stopped = AbortSignal.any([job.signal, ...(unwanted ? [unwanted] : [])]);
  const cancel = () => fetch(path, { method: "DELETE", keepalive: true }).catch(() => {});
  if (stopped.aborted) cancel();
  stopped.addEventListener("abort", () => reply.isDone || cancel());
  lasting.add(job);
  try {
    while (!reply.isDone) {
      const seconds = Math.floor((Date.now() - started) / 1000);
      const progress = reply.body.progress.replace(/\d{4,}/g, (/** @type {string} */ digits) => BigInt(digits).toLocaleString("en"));
      byId("progress").textContent = `Solving for ${seconds} s${progress && `: ${progress}`}`;
      byId("working").hidden = Date.now() - started < 300 && lasting.size === 1;
      await new Promise((resolve) => setTimeout(resolve, 200));
      stopped.throwIfAborted();
      reply = await call(path);
    }
    return reply.body;
  } catch (trouble) {
    throw stopped.aborted ? stopped.reason : trouble;
  } finally {
    lasting.delete(job);
    if (lasting.size === 0) byId("working").hidden = true;
  }
}

/**
 * @param {Setting} setting
 * @returns {Source}
 */
export function served(setting) {
  return {
    isEndless: true,
    line: (moves, known, signal) => ask(setting, { want: "line", moves, known }, signal),
    solved: (moves, signal) => ask(setting, { want: "value", moves }, signal),
    part: (want, moves, signal) => ask(setting, { want, moves }, signal),
  };
}
