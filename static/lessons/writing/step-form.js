// The form for the open step: its kind, its words, what its kind needs, and how it is shown.
import { choice } from "../../drawers/choice.js";
import { html, live, toggle, withTarget } from "../../shell/dom.js";
import { MAX_STEPS } from "./draft.js";
import { areaField, fold, lineField, numberField, squareButton, textField } from "./fields.js";
import { goalForm } from "./goal-form.js";
import { questionForm } from "./question-form.js";
import { overlayOf } from "./step-board.js";
import { KINDS } from "./step-summary.js";

/** @import { LessonEditor } from "./lesson-editor.js" */
/** @import { Step } from "./requests.js" */

/** @type {(keyof Step)[]} */
const KEYS_OF_KINDS = [
  "kind",
  "plays",
  "generations",
  "frame",
  "choices",
  "answer",
  "goal",
  "solution",
  "solution_corner",
  "starter",
];
const MAX_PROGRAM = 20_000;
const GENERATIONS = { label: "Generations to step through", least: 1, most: 100, placeholder: "None" };

/**
 * @param {LessonEditor} editor
 * @param {Step} step
 * @param {number} at
 */
export function stepForm(editor, step, at) {
  const { draft } = editor;
  const count = draft.steps.length;
  const kinds = Object.entries(KINDS);
  /** @param {string} name */
  const setKind = (name) => {
    const kind = /** @type {Step["kind"]} */ (name);
    const fresh = { kind, choices: kind === "ask" ? ["", ""] : undefined };
    draft.switchStep({ from: step.kind, to: kind, keys: KEYS_OF_KINDS }, fresh);
  };
  const copy = () => draft.insert({ ...step, id: undefined }, at + 1);
  return html`
    <div class="row step-tools">
      <h3>Step ${at + 1} of ${count}</h3>
      <span class="credit" aria-hidden="true">Move</span>
      ${squareButton("Move earlier", "arrow-left", at > 0 && (() => draft.move(at - 1)))}
      ${squareButton("Move later", "arrow-right", at < count - 1 && (() => draft.move(at + 1)))}
      ${squareButton("Copy step", "copy", count < MAX_STEPS && copy, count)}
      ${squareButton("Delete step", "trash", () => draft.remove())}
    </div>
    <div class="fields">
      ${choice("Kind of step", Object.fromEntries(kinds.map(([kind, { name }]) => [kind, name])), step.kind, setKind)}
      ${lineField("Step title", "Title", step.title, (title) => draft.editStep({ title }, "title"))}
      ${textField("Step text", KINDS[step.kind].prompt, step.text, (text) => draft.editStep({ text }, "text"))}
      ${kindFields(editor, step)}
      ${fold("How it is shown", lookFields(editor, step))}
    </div>`;
}

/**
 * @param {LessonEditor} editor
 * @param {Step} step
 */
function kindFields(editor, step) {
  const { app, draft } = editor;
  switch (step.kind) {
    case "show":
      return html`
        ${toggle("Plays at once", Boolean(step.plays), () => draft.editStep({ plays: !step.plays }))}
        ${numberField(GENERATIONS, step.generations || null, (generations) => draft.editStep({ generations }, "generations"))}`;
    case "predict":
      return areaField(app, { label: "Cells to predict", usual: "All that could change" }, step.frame, (frame) =>
        draft.editStep({ frame }),
      );
    case "ask":
      return questionForm(editor, step);
    case "make":
      return goalForm(editor, step);
    case "code":
      return html`
        <p class="note">They write one generation in Python. It is marked under this board's rule if that is a B/S rule, or else Life's; and with dead edges, unless the board is a torus. They start from this:</p>
        <textarea class="starter python-text" aria-label="Starter" placeholder="An outline, unless you paste a program here"
          spellcheck="false" autocapitalize="off" wrap="off" maxlength=${MAX_PROGRAM} .value=${live(step.starter ?? "")}
          @input=${withTarget(({ value }) => draft.editStep({ starter: value }, "starter"))}></textarea>`;
  }
}

/**
 * @param {LessonEditor} editor
 * @param {Step} step
 */
function lookFields({ app, draft, board }, { overlay }) {
  const [counts, fates] = ["counts", "fates"].map((name) => overlay === name || overlay === "both");
  /** @param {{counts: boolean, fates: boolean}} switches */
  const setOverlay = (switches) => {
    draft.editStep({ overlay: overlayOf(switches) });
    board.showOverlay(overlayOf(switches));
  };
  const keepView = () => {
    draft.editStep(board.view);
    app.messages.confirm("The step now opens on this view.");
  };
  return html`
    ${toggle("Neighbour counts", counts, () => setOverlay({ counts: !counts, fates }))}
    ${toggle("Who is born and who dies", fates, () => setOverlay({ counts, fates: !fates }))}
    <div class="row setting">
      <span class="words">View<span class="note">Move and zoom the board first</span></span>
      <button class="outlined" @click=${keepView}>Use this view</button>
    </div>`;
}
