// The form for the open step: its kind, its words, what its kind needs, and how it is shown.

import { choice } from "../../drawers/choice.js";
import { switchesOf } from "../../learn/why.js";
import { html, toggle } from "../../shell/dom.js";
import { KINDS } from "../kinds/kinds.js";
import { MAX_STEPS } from "./edited-lesson.js";
import { fold, lineField, squareButton, textField } from "./fields.js";
import { overlayOf } from "./step-board.js";

/** @import { LessonEditor } from "./lesson-editor.js" */
/** @import { Step } from "./requests.js" */

/**
 * @param {LessonEditor} editor
 * @param {Step} step
 * @param {number} at
 */
export function stepForm(editor, step, at) {
  const { draft } = editor;
  const count = draft.steps.length;
  const kinds = Object.entries(KINDS);
  const keys = ["kind", ...kinds.flatMap(([, { blank }]) => Object.keys(blank))];
  /** @param {string} kind */
  const setKind = (kind) => draft.switchStep({ from: step.kind, to: kind, keys }, { kind, ...KINDS[kind].blank });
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
      ${KINDS[step.kind].form(editor, step)}
      ${fold("How it is shown", lookFields(editor, step))}
    </div>`;
}

/**
 * @param {LessonEditor} editor
 * @param {Step} step
 */
function lookFields({ app, draft, board }, { overlay }) {
  const { counts, fates } = switchesOf(overlay);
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
