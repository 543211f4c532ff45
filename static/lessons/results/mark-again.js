// A verdict from a student's browser can be forged, so a host can mark the class's programs again in their own.
import { roomRequest } from "../../net/api.js";

/** @import { AttemptView } from "../../net/protocol.js" */

/**
 * Each try that counts is marked, and the draft of each student who has no right one. If a try turns out wrong,
 * another of that student's may count, and it is marked too.
 * @param {import("../../app.js").App} app
 * @param {import("../../net/protocol.js").Results} table
 * @param {(count: number) => void} onProgress
 * @returns {Promise<string>} A sentence on what came of it.
 */
export async function markAgain(app, { id, steps }, onProgress) {
  const { markProgram } = await import("../../programs/marking.js");
  let [count, changed] = [0, 0];
  for (const step of steps.flatMap(({ kind }, at) => (kind === "code" ? [at] : []))) {
    /** @type {() => Promise<AttemptView[]>} */
    const listed = async () => (await roomRequest(app, `runs/${id}/${step}?guest=`)).attempts;
    // A student who is still typing has a new draft each time, so only the first is marked.
    const keyOf = (/** @type {AttemptView} */ one) => `${one.guest} ${one.try_number && one.text}`;
    const marked = new Set();
    let attempts = await listed();
    const solversBefore = solvers(attempts);
    for (;;) {
      const next = attempts.find((one) => !marked.has(keyOf(one)));
      if (!next) break;
      const { results } = await markProgram(app, next.text, steps[step].task);
      await roomRequest(app, `runs/${id}/${step}/${next.guest}/mark`, { text: next.text, results });
      marked.add(keyOf(next)).add(keyOf({ ...next, try_number: 1 }));
      onProgress(++count);
      attempts = await listed();
    }
    const solversNow = solvers(attempts);
    changed += [...solversBefore, ...solversNow].filter(
      (one) => solversBefore.includes(one) !== solversNow.includes(one),
    ).length;
  }
  if (!count) return "No program has been written yet.";
  const outcome = changed ? `${changed} ${changed === 1 ? "mark has" : "marks have"} changed` : "No mark has changed";
  return `${count} ${count === 1 ? "program was" : "programs were"} marked again. ${outcome}.`;
}

/** @param {AttemptView[]} attempts */
const solvers = (attempts) => attempts.filter(({ is_right }) => is_right).map(({ guest }) => guest);
