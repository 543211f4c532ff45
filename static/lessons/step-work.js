// The lower part of a step's card: what there is to do, and how it has gone.
import { html, icon, nothing } from "../shell/dom.js";
import { listed, say, sayCount } from "../words.js";
import { revealButton } from "./handing-in.js";
import { KINDS, takesAnswer } from "./kinds/kinds.js";

/** @import { App } from "../app.js" */
/** @import { RunView } from "../net/protocol.js" */

/**
 * @param {App} app
 * @param {RunView} run
 */
export function stepWork(app, run) {
  const { work } = KINDS[run.step.kind];
  const { field, status, buttons } = app.state.wall ? { buttons: revealButton(app) } : work(app, run);
  const problem = app.lesson.reply?.problem;
  const isPaused = app.state.seat?.whose && !app.hasRight("run");
  const isWaiting = app.lesson.draft.isOnItsWay && app.outbox.isBehind && !run.leads;
  const said = isPaused
    ? say("The host has paused everyone.")
    : problem
      ? html`<span class="miss">${problem}</span>`
      : isWaiting
        ? say("Not handed in yet. This page keeps it, and goes on trying.")
        : status;
  const count = classCount(app, run);
  const ending = otherDraftNote(app, run) ?? endingNote(app, run);
  if (!(field || said || buttons || count)) return ending;
  return html`
    ${field}
    <div class="step-work">
      <div id="verdict" role="status">${said}</div>
      ${count}
      <div class="row">${buttons}</div>
    </div>
    ${ending}`;
}

/** @type {(app: App, run: RunView) => unknown} */
function otherDraftNote({ lesson }, { work }) {
  if (!work.has_other_draft || !lesson.draft.isOpen) return null;
  return html`
    <p class="step-ending other-draft">${say("You have another draft of this, from your other device.")}
      <button class="outlined" @click=${() => lesson.swapDrafts()}>${say("Open it")}</button>
    </p>`;
}

/** The note that a student at their own pace sees once they have done the last step. @type {(app: App, run: RunView) => unknown} */
function endingNote({ outbox }, { moves, tally, step, steps, is_revealed }) {
  const { outcome } = steps[step.index];
  const isDone = !takesAnswer(step) || is_revealed || outcome === "right" || outcome === "answered";
  if (!moves || tally || !isDone || outbox.isBehind || step.index + 1 < steps.length) return null;
  return html`<p class="step-ending" role="status"><b>${say("That was the last step.")}</b> ${say("Your work is saved, and you can go back to any step.")}</p>`;
}

/**
 * For a host with a class: how many have answered, with buttons for their boards and their results.
 * @param {App} app
 * @param {RunView} run
 */
function classCount(app, { id, step, tally, is_revealed, own_pace }) {
  const { wall, results, people, seat } = app.state;
  if (!tally?.students || seat?.whose || (!takesAnswer(step) && !people?.own_boards)) return null;
  const { students, handed_in, started, right } = tally;
  const working = started > 0 && !is_revealed && sayCount("{count} still working", "{count} still working", started);
  const isMarked = is_revealed && (KINDS[step.kind].isMarked?.(step) ?? true);
  const words = step.is_judged_at_once
    ? sayCount("{count} of {total} solved", "{count} of {total} solved", right, { total: students })
    : isMarked
      ? sayCount("{count} of {total} right", "{count} of {total} right", right, { total: students })
      : listed([
          sayCount("{count} of {total} answered", "{count} of {total} answered", handed_in, { total: students }),
          working,
        ]);
  const boards = html`<button class="outlined" title=${say("Their boards")} @click=${() => app.update({ wall: true, results: null })}>${icon("grid-2x2")}<span class="label">${say("Their boards")}</span></button>`;
  return html`
    <div id="class-count" class="row">
      ${!takesAnswer(step) && own_pace ? nothing : html`<b role="status">${words}</b>`}
      ${people?.own_boards && (!wall || results) ? boards : nothing}
      ${results ? nothing : html`<button class="outlined" title=${say("Results")} @click=${() => app.results?.open(id)}>${icon("table-2")}<span class="label">${say("Results")}</span></button>`}
    </div>`;
}
