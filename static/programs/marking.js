// Marks a program: runs it on the boards that the server asks for, until the server has a verdict.
import { sleep } from "../net/api.js";
import { RunningProgram } from "./python/python.js";

/** @import { BatchResult, Brief, Failure, Marking, Task } from "../net/protocol.js" */

/** @typedef {{marking: Marking, printed: string, results: BatchResult[]}} Marked */

const BUSY_WAIT_MS = 2000;

/** By the JSON of their tasks. @type {Map<string, Brief>} */
const briefs = new Map();

/**
 * A program with all that is needed to run it for a task.
 * @param {import("../net/api.js").RoomApi} api
 * @param {string} source
 * @param {Task} [task]
 * @param {Record<string, string>} [helpers]
 * @returns {Promise<import("./python/python.js").Program>}
 */
export async function programFor(api, source, task = {}, helpers = {}) {
  const brief = briefs.get(JSON.stringify(task)) ?? (await api.request("programs/brief", task));
  briefs.set(JSON.stringify(task), brief);
  return { source, helpers, brief };
}

/**
 * What went wrong in a program, in the page's language.
 * @type {(api: import("../net/api.js").RoomApi, task: Task, failure: Failure) => Promise<string>}
 */
export const failureInWords = (api, task, failure) => api.request("programs/failure", { failure, task });

/**
 * Rejects if the browser or the connection fails. If the server says that it is busy, this waits and asks again.
 * @param {import("../net/api.js").RoomApi} api
 * @param {string} source
 * @param {Task} [task] By default, Life with dead edges.
 * @param {Record<string, string>} [helpers] The student's own modules, by their names.
 * @returns {Promise<Marked>} The server can work the verdict out again from the `results`.
 */
export async function markProgram(api, source, task, helpers) {
  const program = new RunningProgram(await programFor(api, source, task, helpers));
  /** @type {BatchResult[]} */
  const results = [];
  try {
    for (let printed = ""; ; ) {
      const { batch, marking } = await api.request("programs/mark", { results, task });
      if (marking) return { marking, printed, results };
      if (!batch) {
        await sleep(BUSY_WAIT_MS);
        continue;
      }
      const { printed: latest, ...result } = await program.run(batch.method ?? "call", batch.boards);
      printed = latest;
      results.push(result);
    }
  } finally {
    program.stop();
  }
}
