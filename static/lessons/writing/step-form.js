// The form for the open step: its kind, its words, what its kind needs, and how it is shown.

import { choice } from "../../drawers/choice.js";
import { switchesOf } from "../../learn/why.js";
import { html, toggle } from "../../shell/dom.js";
import { say } from "../../words.js";
import { KINDS } from "../kinds/kinds.js";
import { MAX_STEPS } from "./edited-lesson.js";
import { fold, lineField, squareButton, textField } from "./fields.js";
import { overlayOf } from "./step-board.js";

/** @import { LessonEditor } from "./lesson-editor.js" */
/** @import { EditedStep } from "./requests.js" */

/**
 * @param {LessonEditor} editor
 * @param {EditedStep} step
 * @param {number} at
 */
export function stepForm(editor, step, at) {
  const { edited } = editor;
  const count = edited.steps.length;
  const kinds = Object.entries(KINDS);
  const keys = ["kind", ...kinds.flatMap(([, { blank }]) => Object.keys(blank))];
  /** @param {string} kind */
  const setKind = (kind) => edited.switchStep({ from: step.kind, to: kind, keys }, { kind, ...KINDS[kind].blank });
  const copy = () => edited.insert({ ...step, id: undefined }, at + 1);
  return html`
    <div class="row step-tools">
      <h3>${say("Step {number} of {total}", { number: at + 1, total: count })}</h3>
      <span class="credit" aria-hidden="true">${say("Move")}</span>
      ${squareButton(say("Move earlier"), "arrow-left", at > 0 && (() => edited.move(at - 1)))}
      ${squareButton(say("Move later"), "arrow-right", at < count - 1 && (() => edited.move(at + 1)))}
      ${squareButton(say("Copy step"), "copy", count < MAX_STEPS && copy, count)}
      ${squareButton(say("Delete step"), "trash", () => edited.remove())}
    </div>
    <div class="fields">
      ${choice(say("Kind of step"), Object.fromEntries(kinds.map(([kind, { name }]) => [kind, name])), step.kind, setKind)}
      ${lineField(say("Step title"), say("Title"), step.title, (title) => edited.editStep({ title }, "title"))}
      ${textField(say("Step text"), KINDS[step.kind].prompt, step.text, (text) => edited.editStep({ text }, "text"))}
      ${KINDS[step.kind].form(editor, step)}
      ${fold(say("How it is shown"), lookFields(editor, step))}
    </div>`;
}

/**
 * @param {LessonEditor} editor
 * @param {EditedStep} step
 */
function lookFields({ app, edited, board }, { overlay }) {
  const { counts, fates } = switchesOf(overlay);
  /** @param {{counts: boolean, fates: boolean}} switches */
  const setOverlay = (switches) => {
    edited.editStep({ overlay: overlayOf(switches) });
    board.showOverlay(overlayOf(switches));
  };
  const keepView = () => {
    edited.editStep(board.view);
    app.messages.confirm(say("The step now opens on this view."));
  };
  return html`
    ${toggle(say("Neighbour counts"), counts, () => setOverlay({ counts: !counts, fates }))}
    ${toggle(say("Who is born and who dies"), fates, () => setOverlay({ counts, fates: !fates }))}
    <div class="row setting">
      <span class="words">${say("View")}<span class="note">${say("Move and zoom the board first")}</span></span>
      <button class="outlined" @click=${keepView}>${say("Use this view")}</button>
    </div>`;
}
