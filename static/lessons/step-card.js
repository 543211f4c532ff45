// The card that always shows a running lesson's step: its title and text, the way to other steps, and the work to do.
import { sendAsHost } from "../class/people.js";
import { element, html, icon, iconButton, nothing, render, toggle } from "../shell/dom.js";
import { withKey } from "../shell/key-names.js";
import { windowSize } from "../shell/layout.js";
import { menu } from "../shell/menu.js";
import { say } from "../words.js";
import { hasLargeField, KINDS, takesAnswer, titleOf } from "./kinds/kinds.js";
import { outcomeMark } from "./outcomes.js";
import { stepWork } from "./step-work.js";

/** @import { App } from "../app.js" */
/** @import { RunView } from "../net/protocol.js" */

/** @param {App} app */
export function renderStepCard(app) {
  const [{ run }, card] = [app.state, element("lesson")];
  card.hidden = !run;
  document.body.classList.toggle("with-lesson", Boolean(run));
  document.body.classList.toggle("with-question", hasLargeField(run));
  document.body.classList.toggle("with-drawing-task", Boolean(run?.step.is_drawn));
  render(run ? contents(app, run) : nothing, card);
  windowSize.depend();
  // While a verdict is shown on a phone, lessons.css keeps the card at least this tall.
  document.body.style.setProperty("--card-height", `${card.offsetHeight}px`);
}

/**
 * @param {App} app
 * @param {RunView} run
 */
function contents(app, run) {
  const { step, steps } = run;
  const text = step.text || KINDS[step.kind].usualText || "";
  const bar = steps.map(({ outcome }, at) => html`<i class="${at === step.index ? "here" : ""} ${outcome ?? ""}"></i>`);
  const hasSteps = steps.length > 1 && !run.interrupts;
  const pace = run.own_pace && (!run.leads || run.is_trial || run.tally) ? ` · ${say("own pace")}` : "";
  return html`
    ${hasSteps ? html`<div class="step-bar" aria-hidden="true">${bar}</div>` : nothing}
    <div class="step-words" role="status">
      <h2 id="step-title">${titleOf(step)} ${hasSteps ? html`<span class="credit">${say("{number} of {total}", { number: step.index + 1, total: steps.length })}${pace}</span>` : nothing}</h2>
      <p tabindex=${text.length > 200 ? 0 : nothing}>${text}${step.limits ? html`<span class="step-limits">${step.limits}</span>` : nothing}</p>
    </div>
    <div class="step-buttons">${buttons(app, run)}</div>
    ${stepWork(app, run)}`;
}

/**
 * @param {App} app
 * @param {RunView} run
 */
function buttons(app, run) {
  const { lesson } = app;
  const [{ index }, { length }] = [run.step, run.steps];
  const endLabel = run.is_trial
    ? say("Stop trying it")
    : run.is_quick
      ? say("End the prediction")
      : say("End the lesson");
  const end = html`<button class="square" aria-label=${endLabel} title=${endLabel} @click=${() => lesson.end()}>${icon("x")}</button>`;
  const isLast = index + 1 === length;
  const isPaused = !app.hasRight("run");
  const hasMoreToDo = !takesAnswer(run.step)
    ? lesson.generationsLeft > 0
    : !run.is_revealed && run.steps[index].outcome !== "right";
  const nextLabel = isLast && run.leads ? say("Finish") : say("Next step");
  const moving = html`
    <button class="square outlined" aria-label=${say("Previous step")} title=${withKey(say("Previous step"), "PageUp")} ?disabled=${!index || isPaused}
      @click=${() => lesson.goTo(index - 1)}>${icon("chevron-left")}</button>
    <button id="next-step" class=${hasMoreToDo ? "outlined" : "primary"} aria-label=${nextLabel} title=${withKey(nextLabel, "PageDown")}
      ?disabled=${(isLast && !run.leads) || isPaused} @click=${() => lesson.goTo(index + 1)}>
      <span class="label">${nextLabel}</span>${icon(isLast && run.leads ? "check" : "chevron-right")}
    </button>`;
  // This button is not put where Reveal was, so that a double click on Reveal cannot dismiss the results.
  const stepToIt = html`<button class="primary wide" @click=${() => lesson.runOn()}>${say("Step to it")}</button>`;
  if (run.leads && run.interrupts && !run.is_quick)
    return html`<button class="outlined wide" title=${withKey(say("Back to the lesson"), "PageDown")} @click=${() => lesson.end()}>${say("Back to the lesson")}</button>`;
  return html`
    ${run.leads && run.is_quick && run.is_revealed ? stepToIt : nothing}
    ${run.leads ? end : nothing}
    ${run.moves && !isPaused ? menu(app, "lesson", { label: say("All steps"), icon: "list" }, allSteps(app, run)) : nothing}
    ${run.moves ? moving : nothing}`;
}

/**
 * @param {App} app
 * @param {RunView} run
 */
function allSteps(app, run) {
  const setPace = () => sendAsHost(app, { type: "setpace", run_id: run.id, own_pace: !run.own_pace });
  const forHost = html`
    ${iconButton("", "table-2", say("Results"), () => app.results?.open(run.id))}
    <div class="stays">${toggle(say("Each at their own pace"), run.own_pace, setPace)}</div>`;
  const steps = run.steps.map(
    ({ title, outcome }, at) => html`
      <button aria-current=${at === run.step.index ? "step" : nothing} @click=${() => app.lesson.goTo(at)}>
        <span class="credit">${at + 1}</span><span class="name">${title || say("Step {number}", { number: at + 1 })}</span>${outcomeMark(outcome)}
      </button>`,
  );
  return html`
    <h3>${run.title}</h3>
    ${run.tally && app.state.people?.guests.length ? forHost : nothing}
    <div class="steps">${steps}</div>`;
}
