// The form for an `ask` step: choices with the right ones ticked, or a written answer.
import { choice } from "../../drawers/choice.js";
import { element, html, iconButton, live, nothing } from "../../shell/dom.js";
import { lineField, MAX_TITLE, squareButton, textField } from "./fields.js";

/** @import { Draft } from "./draft.js" */

const MAX_CHOICES = 8;
const MAX_ANSWERS = 20;

/**
 * Which choices are ticked. A step names its answers by their text, which two choices may share while they are typed.
 * @type {WeakMap<string[], boolean[]>}
 */
const ticksOf = new WeakMap();

/**
 * @param {import("./lesson-editor.js").LessonEditor} editor
 * @param {import("./requests.js").Step} step
 */
export function questionForm({ app, draft }, { choices = [], answer = [] }) {
  const answers = [answer].flat();
  const from = choices.length ? "choices" : "written";
  /** @param {string} to */
  const choose = (to) =>
    draft.switchStep({ from, to, keys: ["choices", "answer"] }, to === "choices" ? { choices: ["", ""] } : {});
  /** @param {string} text */
  const accept = (text) => {
    const lines = text ? text.split("\n") : [];
    if (lines.length <= MAX_ANSWERS && lines.every((line) => line.length <= MAX_TITLE))
      return draft.editStep({ answer: lines }, "answer");
    app.messages.warn(`That does not fit. A step takes ${MAX_ANSWERS} answers, of ${MAX_TITLE} characters each.`);
    app.update();
  };
  const written = html`
    ${textField("Accepted answers", "Accepted answers, one on each line", answers.join("\n"), accept)}
    <p class="note">With none, the answers are collected but not marked.</p>`;
  return html`
    ${choice("Kind of answer", { choices: "Choices", written: "Written answer" }, from, choose)}
    ${choices.length ? choicesForm(draft, choices, answers) : written}`;
}

/**
 * @param {Draft} draft
 * @param {string[]} choices
 * @param {string[]} answers
 */
function choicesForm(draft, choices, answers) {
  const rows = choices.map((text, at) => ({ text, isRight: ticksOf.get(choices)?.[at] ?? answers.includes(text) }));
  /** @type {(changed: typeof rows, field?: string) => void} */
  const set = (changed, field) => {
    const [texts, right] = [changed, changed.filter((row) => row.isRight)].map((some) => some.map((row) => row.text));
    ticksOf.set(
      texts,
      changed.map((row) => row.isRight),
    );
    draft.editStep({ choices: texts, answer: right.length === 1 ? right[0] : right }, field);
  };
  const add = () => {
    set([...rows, { text: "", isRight: false }]);
    /** @type {HTMLElement} */ (element("drawer").querySelector(`[aria-label="Choice ${rows.length + 1}"]`)).focus();
  };
  const fields = rows.map((row, at) => {
    /** @param {Partial<typeof row>} changes */
    const changed = (changes) => rows.map((one) => (one === row ? { ...row, ...changes } : one));
    const remove = () => set(rows.filter((one) => one !== row));
    return html`
      <div class="row">
        <input type="checkbox" class="tick" aria-label="Choice ${at + 1} is right" title="This is right"
          .checked=${live(row.isRight)} @change=${() => set(changed({ isRight: !row.isRight }))}>
        ${lineField(`Choice ${at + 1}`, `Choice ${at + 1}`, row.text, (text) => set(changed({ text }), `choice ${at}`))}
        ${squareButton(`Remove choice ${at + 1}`, "x", rows.length > 2 && remove, rows.length)}
      </div>`;
  });
  return html`
    ${fields}
    <div class="row setting">
      <span class="words note">${rows.some((row) => row.isRight) ? "" : "Tick the right one, or none for a poll."}</span>
      ${rows.length < MAX_CHOICES ? iconButton("", "plus", "Add a choice", add) : nothing}
    </div>`;
}
