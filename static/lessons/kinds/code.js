// A step at which students write one generation in Python.
import { choice } from "../../drawers/choice.js";
import { html, iconButton, live, withTarget } from "../../shell/dom.js";

/** @import { CodeView, CodeStep } from "../../net/protocol.js" */

/** @typedef {import("./kinds.js").Kind<CodeStep, CodeView>} Kind */

const MAX_PROGRAM = 20_000;
const EXERCISES = { "in place": "In place", returned: "Returned", "set of cells": "Set of cells" };

/** @type {Kind} */
export const code = {
  name: "Code",
  icon: "code",
  prompt: "What should they know before they start?",
  usualTitle: "Write a program",
  blank: { starter: undefined, exercise: undefined },
  form: ({ edited }, step) => html`
    ${choice("What they write", EXERCISES, step.exercise ?? "in place", (exercise) => edited.editStep({ exercise }))}
    <p class="note">They write one generation in Python. It is marked under this board's rule if that is a B/S rule, or else Life's. ${step.exercise === "set of cells" ? "The board is infinite." : "The edges are dead, unless the board is a torus."} They start from this:</p>
    <textarea class="starter python-text" aria-label="Starter" placeholder="An outline, unless you paste a program here"
      spellcheck="false" autocapitalize="off" wrap="off" maxlength=${MAX_PROGRAM} .value=${live(step.starter ?? "")}
      @input=${withTarget(({ value }) => edited.editStep({ starter: value }, "starter"))}></textarea>`,
  work,
  result: ({ text }, { task }, { showProgram }) => ({
    shown: html`<p class="words" tabindex="0">${text}</p>`,
    button: iconButton("outlined", "presentation", "Open on my screen", () => showProgram(task)),
  }),
};

/** @type {Kind["work"]} */
function work(app, { steps, step }) {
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
