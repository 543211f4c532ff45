// Marks a program: runs it on the boards that the server asks for, until the server has a verdict.
import { sleep } from "../net/api.js";
import { RunningProgram } from "./python/python.js";

/** @import { BatchResult, Marking, Task } from "../net/protocol.js" */

/** @typedef {{marking: Marking, printed: string, results: BatchResult[]}} Marked */

const BUSY_WAIT_MS = 2000;

/**
 * Rejects if the browser or the connection fails. If the server says that it is busy, this waits and asks again.
 * @param {import("../net/api.js").RoomApi} api
 * @param {string} source
 * @param {Task} [task] By default, Life with dead edges.
 * @returns {Promise<Marked>} The server can work the verdict out again from the `results`.
 */
export async function markProgram(api, source, task) {
  const program = new RunningProgram(source);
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
      const { printed: latest, ...result } = await program.run(batch.measures ? "measure" : "call", batch.boards);
      printed = latest;
      results.push(result);
    }
  } finally {
    program.stop();
  }
}
