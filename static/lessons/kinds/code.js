// A step at which students write one generation in Python.
import { choice } from "../../drawers/choice.js";
import { html, iconButton, live, withTarget } from "../../shell/dom.js";
import { inTurn, say, sayIn } from "../../words.js";

/** @import { CodeView, CodeStep } from "../../net/protocol.js" */

/** @typedef {import("./kinds.js").Kind<CodeStep, CodeView>} Kind */

const MAX_PROGRAM = 20_000;
const EXERCISES = { "in place": say("In place"), returned: say("Returned"), "set of cells": say("Set of cells") };

/** @type {Kind} */
export const code = {
  name: sayIn("kind of step", "Code"),
  icon: "code",
  prompt: say("What should they know before they start?"),
  usualTitle: say("Write a program"),
  blank: { starter: undefined, exercise: undefined },
  form: ({ edited }, step) => html`
    ${choice(say("What they write"), EXERCISES, step.exercise ?? "in place", (exercise) => edited.editStep({ exercise }))}
    <p class="note">${inTurn(say("They write one generation in Python. It is marked under this board's rule if that is a B/S rule, or else Life's."), step.exercise === "set of cells" ? say("The board is infinite.") : say("The edges are dead, unless the board is a torus."), say("They start from this:"))}</p>
    <textarea class="starter python-text" aria-label=${say("Starter")} placeholder=${say("An outline, unless you paste a program here")}
      spellcheck="false" autocapitalize="off" wrap="off" maxlength=${MAX_PROGRAM} .value=${live(step.starter ?? "")}
      @input=${withTarget(({ value }) => edited.editStep({ starter: value }, "starter"))}></textarea>`,
  work,
  result: ({ text }, { task }, { showProgram }) => ({
    shown: html`<p class="words" tabindex="0">${text}</p>`,
    button: iconButton("outlined", "presentation", say("Open on my screen"), () => showProgram(task)),
  }),
};

/** @type {Kind["work"]} */
function work(app, { steps, step }) {
  const { outcome } = steps[step.index];
  const said =
    outcome === "right"
      ? html`<b class="hit">${say("Solved!")}</b>`
      : outcome === "wrong"
        ? html`<b class="miss">${say("Not yet.")}</b>`
        : "";
  const label = app.hasRight("host") && app.state.seat?.whose ? say("See their program") : say("Open the editor");
  const open = () => app.learn.withPrograms((dialog) => dialog.open());
  return {
    status: said,
    buttons: iconButton(outcome === "right" ? "outlined" : "primary", "code", label, open),
  };
}
