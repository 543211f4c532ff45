// A step at which each student draws something that meets a goal.
import { cellPicture, squares } from "../../learn/cell-picture.js";
import { html, icon, iconButton, live, nothing, toggle, withTarget } from "../../shell/dom.js";
import { say, sayCount, sayIn } from "../../words.js";
import { areaField, fold, numberField, squareButton } from "../writing/fields.js";
import { GOAL_NUMBERS } from "../writing/unfinished.js";

/** @import { LessonEditor } from "../writing/lesson-editor.js" */
/** @import { Goal, MakeView, MakeStep } from "../../net/protocol.js" */

/** @typedef {import("./kinds.js").Kind<MakeStep, MakeView>} Kind */
/** @typedef {(changes: Goal, field?: string) => void} SetGoal */

/** @type {[string, Goal][]} */
const GOAL_CHOICES = [
  [say("Anything"), {}],
  [say("A still life, which stays"), { is: "still life" }],
  [say("An oscillator, which repeats"), { is: "oscillator" }],
  [say("A spaceship, which travels"), { is: "spaceship" }],
  [say("Something that dies out"), { becomes: "empty" }],
  [say("Something that ends as a still life"), { becomes: "still life" }],
  [say("Something that ends as an oscillator"), { becomes: "oscillator" }],
  [say("Something that ends as a spaceship"), { becomes: "spaceship" }],
];
const MAX_OBJECTS = 20;
const LEAST_SIDE = 7;

/** @type {Kind} */
export const make = {
  name: sayIn("kind of step", "Make"),
  icon: "pencil",
  prompt: say("What should they make?"),
  usualTitle: sayIn("kind of step", "Make"),
  blank: { goal: undefined, solution: undefined, solution_corner: undefined },
  form,
  work,
  result: ({ cells }, _step, { showBoard }) => ({
    shown: cells.length ? drawingPicture(cells) : nothing,
    button: iconButton("outlined", "presentation", say("Replay on my screen"), showBoard),
  }),
};

/** @type {Kind["work"]} */
function work(app, { steps, step }) {
  const { lesson } = app;
  const verdict = lesson.reply?.verdict;
  const earlier =
    steps[step.index].outcome === "right"
      ? html`<span class="note">${say("An earlier try solved this one.")}</span>`
      : "";
  const buttons = html`
    <button class="outlined" aria-label=${say("Start over")} title=${say("Start over")} @click=${() => lesson.startOver()}>${icon("refresh-cw")}<span class="label">${say("Start over")}</span></button>
    <button class="primary" aria-busy=${lesson.isBusy} @click=${() => lesson.checkTry()}>${say("Check my try")}</button>`;
  if (!app.hasRight("edit")) return {};
  return {
    status: verdict
      ? html`<b class=${verdict.solved ? "hit" : "miss"}>${verdict.solved ? say("Solved!") : say("Not yet.")}</b> ${verdict.text}`
      : earlier,
    buttons,
  };
}

/** @param {number[][]} cells */
function drawingPicture(cells) {
  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    const [least, most] = [Math.min, Math.max].map((pick) => pick(...cells.map((cell) => cell[axis])));
    const margin = Math.max(1, (LEAST_SIDE - (most - least)) >> 1);
    return [least - margin, most - least + 1 + 2 * margin];
  });
  return cellPicture(
    sayCount("A drawing of {count} cell", "A drawing of {count} cells", cells.length),
    [x, y, width, height],
    squares("alive", cells),
  );
}

/** @type {Kind["form"]} */
function form(editor, step) {
  const goal = step.goal ?? {};
  /** @type {SetGoal} */
  const set = (changes, field) => editor.edited.editStep({ goal: { ...goal, ...changes } }, field);
  /** @param {keyof typeof GOAL_NUMBERS} key */
  const number = (key) => numberField(GOAL_NUMBERS[key], goal[key], (value) => set({ [key]: value }, key));
  const choose = withTarget(({ value }) =>
    set({ is: undefined, becomes: undefined, ...GOAL_CHOICES[Number(value)][1] }),
  );
  const options = GOAL_CHOICES.map(
    ([text, { is, becomes }], at) =>
      html`<option value=${at} .selected=${live(is === goal.is && becomes === goal.becomes)}>${text}</option>`,
  );
  const more = html`
    ${number("cells_at_least")}
    ${number("period")}
    ${toggle(say("Nothing may fly off"), Boolean(goal.nothing_flies_off), () => set({ nothing_flies_off: !goal.nothing_flies_off }))}
    ${areaField(editor.app, { label: say("Where they may draw"), usual: say("Anywhere") }, goal.draw_in, (draw_in) => set({ draw_in }))}
    ${objectsField(editor.objectNames, goal.leaves ?? {}, set)}`;
  const inUse = [goal.cells_at_least, goal.period, goal.nothing_flies_off, goal.draw_in, goal.leaves].filter(
    Boolean,
  ).length;
  return html`
    <label class="switch">${say("Goal")}<select aria-label=${say("Goal")} @change=${choose}>${options}</select></label>
    ${number("cells_at_most")}
    ${number("lasts_at_least")}
    ${step.cells || goal.keep_given ? toggle(say("The given cells must stay"), Boolean(goal.keep_given), () => set({ keep_given: !goal.keep_given })) : nothing}
    ${step.cells || goal.add_at_most !== undefined ? number("add_at_most") : nothing}
    ${fold(say("More conditions"), more, inUse ? say("{count} in use", { count: inUse }) : "")}
    ${solutionField(editor, step)}`;
}

/**
 * @param {Record<string, string>} names By their keys.
 * @param {Record<string, number>} leaves
 * @param {SetGoal} set
 */
function objectsField(names, leaves, set) {
  const entries = Object.entries(leaves);
  const rows = entries.map(([key, count]) => {
    const name = names[key] ?? key;
    const others = entries.filter(([other]) => other !== key);
    const remove = () => set({ leaves: others.length ? Object.fromEntries(others) : undefined });
    /** @param {number} [value] */
    const setCount = (value) => set({ leaves: { ...leaves, [key]: value ?? 1 } }, key);
    const field = numberField({ label: name, least: 1, most: 1000, placeholder: "1" }, count, setCount);
    return html`<div class="row object">${field}${squareButton(say("Remove {name}", { name }), "x", remove)}</div>`;
  });
  const add = withTarget((select) => {
    set({ leaves: { ...leaves, [select.value]: 1 } });
    select.value = "";
  });
  return html`
    <label class="switch">${say("Left at the end")}
      <select aria-label=${say("Left at the end")} ?disabled=${entries.length >= MAX_OBJECTS} @change=${add}>
        <option value="">${entries.length ? say("Add an object…") : say("Anything")}</option>
        ${Object.entries(names).map(([key, name]) => html`<option value=${key} ?disabled=${key in leaves}>${name}</option>`)}
      </select>
    </label>
    ${rows}`;
}

/**
 * @param {LessonEditor} editor
 * @param {MakeStep} step
 */
function solutionField({ edited, board }, { solution }) {
  const { verdict } = board;
  const remove = () => edited.editStep({ solution: undefined, solution_corner: undefined });
  return html`
    <div class="row setting">
      <span class="words">${say("Example solution")}<span class="note">${solution ? say("Shown in the answer key") : say("Draw one to test the goal")}</span></span>
      ${solution ? squareButton(say("Remove the solution"), "x", remove) : nothing}
      <button class="outlined" @click=${() => (solution ? board.show(true) : board.takeSolution())}>${solution ? say("Show it") : say("Use this board")}</button>
    </div>
    <div id="solution-verdict" role="status">
      ${verdict ? html`<p class=${verdict.meets_goal ? "success" : "caveat"}><span><b>${verdict.meets_goal ? say("It meets the goal.") : say("It misses the goal.")}</b> ${verdict.text}</span></p>` : nothing}
    </div>`;
}
