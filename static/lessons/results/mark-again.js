// A verdict from a student's browser can be forged, so a host can mark the class's programs again in their own.
import { roomRequest } from "../../net/api.js";

/**
 * If the try that counts turns out wrong, another of that student's may count, and it is marked too.
 * @param {import("../../app.js").App} app
 * @param {import("../../net/protocol.js").Results} table
 * @param {(count: number) => void} onProgress
 * @returns {Promise<string>} A sentence on what came of it.
 */
export async function markAgain(app, { id, steps }, onProgress) {
  const { markProgram } = await import("../../programs/marking.js");
  let [count, changed] = [0, 0];
  for (const step of steps.flatMap(({ kind }, at) => (kind === "code" ? [at] : []))) {
    const marked = new Set();
    for (;;) {
      const { attempts } = await roomRequest(app, `runs/${id}/${step}?guest=`);
      const next = attempts.find(({ text, try_number }) => try_number && !marked.has(text));
      if (!next) break;
      const { marking, results } = await markProgram(app, next.text);
      await roomRequest(app, `runs/${id}/${step}/${next.guest}/${next.try_number}/mark`, { results });
      marked.add(next.text);
      const alike = attempts.filter(({ text, try_number }) => try_number && text === next.text);
      changed += alike.filter(({ is_right }) => is_right !== (marking.verdict === "Right")).length;
      count += alike.length;
      onProgress(count);
    }
  }
  if (!count) return "No program has been handed in yet.";
  const outcome = changed ? `${changed} ${changed === 1 ? "mark has" : "marks have"} changed` : "No mark has changed";
  return `${count} ${count === 1 ? "program was" : "programs were"} marked again. ${outcome}.`;
}
