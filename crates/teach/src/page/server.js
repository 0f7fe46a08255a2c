// Asking the engine behind the explorer. Long work shows its progress, and can be cancelled.

import { byId, field } from "./dom.js";
import { Trouble } from "./notice.js";
/** @import { Setting, Source } from "./types.js" */

/** How to cancel each job that has lasted. @type {Set<AbortController>} */
const lasting = new Set();

/** @returns {void} */
export function cancelAll() {
  for (const job of lasting) job.abort(new Trouble({ kind: "cancelled", error: "Cancelled, so this position is not solved." }));
}

/**
 * @param {string} path
 * @param {RequestInit} [request]
 * @returns {Promise<{isDone: boolean, body: any}>}
 */
async function call(path, request) {
  const response = await fetch(path, request).catch(() => {
    throw new Trouble({ kind: "down", error: "The explorer does not answer, so play cannot go on. Start it again if it has stopped." });
  });
  const body = await response.json();
  if (!response.ok) throw new Trouble(body);
  return { isDone: response.status !== 202, body };
}

/**
 * @param {Setting} setting
 * @param {?object} query With none, the answer is the game's proper name.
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
    if (stopped.aborted) throw stopped.reason;
    // A page that has slept for long finds its job given up.
    if (trouble instanceof Trouble && trouble.refusal.kind === "forgotten") return ask(setting, query, unwanted);
    throw trouble;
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
    part: (part, moves, signal) => ask(setting, { want: "part", part, moves, outcomes: !field("grundy").checked }, signal),
  };
}
