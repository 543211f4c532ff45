// A step at which the class watches a board.
import { fatesLegend, switchesOf } from "../../learn/why.js";
import { html, icon, toggle } from "../../shell/dom.js";
import { say, sayIn } from "../../words.js";
import { numberField } from "../writing/fields.js";

/** @import { ShowView, ShowStep } from "../../net/protocol.js" */

/** @typedef {import("./kinds.js").Kind<ShowStep, ShowView>} Kind */

const GENERATIONS = { label: say("Generations to step through"), least: 1, most: 100, placeholder: say("None") };

/** @type {Kind} */
export const show = {
  name: sayIn("kind of step", "Show"),
  icon: "presentation",
  prompt: say("What should they watch for?"),
  usualTitle: say("Look"),
  blank: { plays: undefined, generations: undefined },
  form: ({ edited }, step) => html`
    ${toggle(say("Plays at once"), Boolean(step.plays), () => edited.editStep({ plays: !step.plays }))}
    ${numberField(GENERATIONS, step.generations || null, (generations) => edited.editStep({ generations }, "generations"))}`,
  work,
};

/** @type {Kind["work"]} */
function work(app, { step }) {
  const { lesson } = app;
  const runOn = html`
    <button class="primary" ?disabled=${!lesson.generationsLeft} @click=${() => lesson.runOn()}>${icon("step-forward")}${say("One generation")}</button>`;
  return {
    status: switchesOf(step.overlay).fates ? fatesLegend() : undefined,
    buttons: step.generations && app.hasRight("run") ? runOn : undefined,
  };
}
