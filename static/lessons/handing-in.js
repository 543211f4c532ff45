// The buttons and words that are shared by the kinds of step whose answers wait for a reveal.
import { html, nothing } from "../shell/dom.js";
import { say } from "../words.js";

/** @import { RunView } from "../net/protocol.js" */
/** @typedef {Pick<import("../app.js").App, "lesson" | "state">} Needs */

/** @param {Needs} app */
export function revealButton({ lesson, state: { run } }) {
  // A second click on Ask the class may land here, and must not give the answer away.
  const isTooSoon = run?.is_quick && run.tally?.students && !run.tally.handed_in && !run.tally.started;
  const button = html`<button class="primary" ?disabled=${isTooSoon} @click=${() => lesson.reveal()}>${say("Reveal")}</button>`;
  return lesson.canReveal ? button : undefined;
}

/** @type {(app: Needs, run: RunView) => unknown} */
export function handInButton({ lesson }, { step, is_quick, leads }) {
  const { draft } = lesson;
  const isBlank = !step.hides_future && !draft.text.trim();
  return html`
    <button class="primary" aria-busy=${lesson.isBusy} ?disabled=${isBlank || draft.isHandedIn || !draft.isOpen}
      @click=${() => lesson.handIn()}>${is_quick && leads ? say("Reveal") : say("Hand it in")}</button>`;
}

/** @type {(app: Needs, run: RunView) => string} */
export function handInStatus({ lesson: { draft } }, { tally, own_pace, steps, step }) {
  if (tally) return "";
  if (draft.isHandedIn) return own_pace ? say("Handed in.") : say("Handed in. You can change it until the reveal.");
  return steps[step.index].outcome === "answered" ? say("Hand it in again, now that you have changed it.") : "";
}

/** @param {RunView} run */
export function collectedNote({ work, tally, is_revealed }) {
  if (tally) return nothing;
  if (work.was_collected)
    return html`<p class="note">${say("You had not handed this in, so it was counted as it stood.")}</p>`;
  const isTooLate = is_revealed && work.is_late && !work.is_handed_in;
  return isTooLate
    ? html`<p class="note">${say("This came after the reveal. Your teacher can still see it.")}</p>`
    : nothing;
}
