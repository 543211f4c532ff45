// The lower part of a step's card: what there is to do at each kind of step, and how it has gone.
import { fatesLegend } from "../learn/why.js";
import { html, icon, iconButton, live, nothing, withTarget } from "../shell/dom.js";
import { isTouchScreen } from "../shell/layout.js";

/** @import { App } from "../app.js" */
/** @import { RunView } from "../net/protocol.js" */

/** @typedef {{field?: unknown, status?: unknown, buttons?: unknown}} Work */

const LONGEST_ANSWER = 500;

/**
 * @param {App} app
 * @param {RunView} run
 */
export function stepWork(app, run) {
  const work = { show: showing, predict: predicting, ask: asking, code: coding, make: making }[run.step.kind];
  const { field, status, buttons } = app.state.wall ? { buttons: revealButton(app) } : work(app, run);
  const problem = app.lesson.reply?.problem;
  const isPaused = app.state.seat?.whose && !app.hasRight("run");
  const isWaiting = app.lesson.draft.isOnItsWay && app.outbox.isBehind && !run.leads;
  const said = isPaused
    ? "The host has paused everyone."
    : problem
      ? html`<span class="miss">${problem}</span>`
      : isWaiting
        ? "Not handed in yet. This page keeps it, and goes on trying."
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
    <p class="step-ending other-draft">You have another draft of this, from your other device.
      <button class="outlined" @click=${() => lesson.swapDrafts()}>Open it</button>
    </p>`;
}

/** For a student at their own pace, once the last step has been done. @type {(app: App, run: RunView) => unknown} */
function endingNote({ outbox }, { moves, tally, step, steps, is_revealed }) {
  const { outcome } = steps[step.index];
  const isDone = step.kind === "show" || is_revealed || outcome === "right" || outcome === "answered";
  if (!moves || tally || !isDone || outbox.isBehind || step.index + 1 < steps.length) return null;
  return html`<p class="step-ending" role="status"><b>That was the last step.</b> Your work is saved, and you can go back to any step.</p>`;
}

/** For a host with a class: how many have answered. It leads to their boards, or to their answers.
 * @param {App} app
 * @param {RunView} run
 */
function classCount(app, { id, step, tally, is_revealed, own_pace }) {
  const { wall, results, people, seat } = app.state;
  if (!tally?.students || seat?.whose || (step.kind === "show" && !people?.own_boards)) return null;
  const { students, handed_in, started, right } = tally;
  const working = started && !is_revealed ? `, ${started} still working` : "";
  const isMarked = is_revealed && (step.kind === "predict" || app.state.run?.right_answers.length);
  const words =
    step.kind === "make" || step.kind === "code"
      ? `${right} of ${students} solved`
      : isMarked
        ? `${right} of ${students} right`
        : `${handed_in} of ${students} answered${working}`;
  const boards = html`<button class="outlined" title="Their boards" @click=${() => app.update({ wall: true, results: null })}>${icon("grid-2x2")}<span class="label">Their boards</span></button>`;
  return html`
    <div id="class-count" class="row">
      ${step.kind === "show" && own_pace ? nothing : html`<b role="status">${words}</b>`}
      ${people?.own_boards && (!wall || results) ? boards : nothing}
      ${results ? nothing : html`<button class="outlined" title="Results" @click=${() => app.results.open(id)}>${icon("table-2")}<span class="label">Results</span></button>`}
    </div>`;
}

/** @type {(app: App, run: RunView) => Work} */
function showing(app, { step }) {
  const { lesson } = app;
  const runOn = html`
    <button class="primary" ?disabled=${!lesson.generationsLeft} @click=${() => lesson.runOn()}>${icon("step-forward")}One generation</button>`;
  const hasLegend = step.overlay === "fates" || step.overlay === "both";
  return {
    status: hasLegend ? fatesLegend() : undefined,
    buttons: step.generations && app.hasRight("run") ? runOn : undefined,
  };
}

/** @type {(app: App, run: RunView) => Work} */
function predicting(app, run) {
  const { lesson } = app;
  const hint = html`<span class="note">${isTouchScreen() ? "Tap" : "Click"} cells in the frame to mark them.</span>`;
  if (!run.is_revealed)
    return {
      status: handInStatus(app, run) || (run.tally?.students || !lesson.draft.isOpen ? "" : hint),
      buttons: revealButton(app) ?? handInButton(app, run),
    };
  const flip = () => (lesson.generationsLeft ? lesson.runOn() : app.send({ type: "back" }));
  const step = html`<button class="outlined" @click=${flip}>${lesson.generationsLeft ? "Step to it" : "Step back"}</button>`;
  return {
    status: [lesson.prediction.summary(), collectedNote(run)],
    buttons: app.hasRight("run") && !run.is_quick ? step : undefined,
  };
}

/** @type {(app: App, run: RunView) => Work} */
function asking(app, run) {
  const { draft } = app.lesson;
  const { step, right_answers, is_revealed, tally } = run;
  const outcome = run.steps[step.index].outcome;
  const isClosed = !draft.isOpen || (outcome === "right" && !tally);
  const isForClass = Boolean(tally?.students) && !app.state.seat?.whose;
  /** @param {string} text */
  const choose = (text) => {
    draft.change({ text });
    app.outbox.flush();
  };
  const choices = step.choices.map(
    (text, at) => html`
      <label class=${right_answers.includes(text) ? "right" : ""}>
        <input type="radio" name="choice" .checked=${live(draft.text === text)} ?disabled=${isClosed || isForClass} @change=${() => choose(text)}>
        <span>${text}</span>
        ${right_answers.includes(text) ? html`<span role="img" aria-label="The right answer">${icon("check")}</span>` : nothing}
        ${isForClass && is_revealed ? html`<b>${tally?.votes[at]}</b>` : nothing}
      </label>`,
  );
  const type = withTarget(({ value }) => draft.change({ text: value }));
  /** @param {KeyboardEvent} event */
  const submitOnEnter = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (!isClosed) tally ? app.lesson.reveal() : app.lesson.handIn();
  };
  const written = html`
    <textarea rows="1" aria-label="Your answer" placeholder="Your answer" autocomplete="off" enterkeyhint="send" maxlength=${LONGEST_ANSWER}
      .value=${live(draft.text)} ?readonly=${isClosed} @input=${type} @keydown=${submitOnEnter}></textarea>
    <div aria-hidden="true">${`${draft.text} `}</div>`;
  const key = !is_revealed
    ? nothing
    : !right_answers.length
      ? "This question has no one right answer."
      : choices.length
        ? nothing
        : html` The answer: <b>${right_answers.join(", or ")}</b>`;
  const read = html`<button class="primary" @click=${() => app.results.openAnswers(run.id, step.index)}>Read their answers</button>`;
  const isJudged = (outcome === "right" || outcome === "wrong") && draft.isHandedIn;
  const verdict =
    outcome === "right"
      ? html`<b class="hit">Right!</b>`
      : html`<b class="miss">${is_revealed ? "Not this time." : "Not yet."}</b>`;
  return {
    field: choices.length
      ? html`<div class="step-choices" role="radiogroup" aria-labelledby="step-title">${choices}</div>`
      : isForClass
        ? undefined
        : html`<div class="step-answer">${written}</div>`,
    status: html`${isJudged ? verdict : is_revealed ? nothing : handInStatus(app, run)}${key}${collectedNote(run)}`,
    buttons:
      revealButton(app) ??
      (isForClass && !choices.length ? read : isClosed || tally ? undefined : handInButton(app, run)),
  };
}

/** @type {(app: App, run: RunView) => Work} */
function making(app, { steps, step }) {
  const { lesson } = app;
  const verdict = lesson.reply?.verdict;
  const earlier =
    steps[step.index].outcome === "right" ? html`<span class="note">An earlier try solved this one.</span>` : "";
  const buttons = html`
    <button class="outlined" aria-label="Start over" title="Start over" @click=${() => lesson.startOver()}>${icon("refresh-cw")}<span class="label">Start over</span></button>
    <button class="primary" aria-busy=${lesson.isBusy} @click=${() => lesson.checkTry()}>Check my try</button>`;
  if (!app.hasRight("edit")) return {};
  return {
    status: verdict
      ? html`<b class=${verdict.solved ? "hit" : "miss"}>${verdict.solved ? "Solved!" : "Not yet."}</b> ${verdict.text}`
      : earlier,
    buttons,
  };
}

/** @type {(app: App, run: RunView) => Work} */
function coding(app, { steps, step }) {
  const { outcome } = steps[step.index];
  const said =
    outcome === "right"
      ? html`<b class="hit">Solved!</b>`
      : outcome === "wrong"
        ? html`<b class="miss">Not yet.</b>`
        : "";
  const label = app.hasRight("host") && app.state.seat?.whose ? "See their program" : "Open the editor";
  const open = () => app.learn.withPrograms((dialog) => dialog.open());
  return {
    status: said,
    buttons: iconButton(outcome === "right" ? "outlined" : "primary", "code", label, open),
  };
}

/** @param {App} app */
function revealButton({ lesson, state: { run } }) {
  // A second click on Ask the class may land here, and must not give the answer away.
  const isTooSoon = run?.is_quick && run.tally?.students && !run.tally.handed_in && !run.tally.started;
  const button = html`<button class="primary" ?disabled=${isTooSoon} @click=${() => lesson.reveal()}>Reveal</button>`;
  return lesson.canReveal ? button : undefined;
}

/** @type {(app: App, run: RunView) => unknown} */
function handInButton({ lesson }, { step, is_quick, leads }) {
  const { draft } = lesson;
  const isBlank = step.kind !== "predict" && !draft.text.trim();
  return html`
    <button class="primary" aria-busy=${lesson.isBusy} ?disabled=${isBlank || draft.isHandedIn || !draft.isOpen}
      @click=${() => lesson.handIn()}>${is_quick && leads ? "Reveal" : "Hand it in"}</button>`;
}

/** @type {(app: App, run: RunView) => string} */
function handInStatus({ lesson: { draft } }, { tally, own_pace, steps, step }) {
  if (tally) return "";
  if (draft.isHandedIn) return own_pace ? "Handed in." : "Handed in. You can change it until the reveal.";
  return steps[step.index].outcome === "answered" ? "Hand it in again, now that you have changed it." : "";
}

/** @param {RunView} run */
function collectedNote({ work, tally, is_revealed }) {
  if (tally) return nothing;
  if (work.was_collected) return html`<p class="note">You had not handed this in, so it was counted as it stood.</p>`;
  const isTooLate = is_revealed && work.is_late && !work.is_handed_in;
  return isTooLate ? html`<p class="note">This came after the reveal. Your teacher can still see it.</p>` : nothing;
}
