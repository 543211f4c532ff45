// The lower part of an exported lesson's card: what there is to do at each kind of step, and the editor for a program.

import { starterFor, taskView } from "../programs/task.js";
import { renderDialog } from "../shell/dialog.js";
import { html, icon, iconButton, live, nothing, sayMarked, withTarget } from "../shell/dom.js";
import { either, say } from "../words.js";

/** @import { AskView, CodeView } from "../net/protocol.js" */
/** @import { Homework } from "./homework.js" */

/** @typedef {(homework: Homework, view: any) => {field?: unknown, status?: unknown, buttons?: unknown}} StepWork */

const [LONGEST_ANSWER, LONGEST_PROGRAM, MOST_CELLS] = [500, 20_000, 1000];
const INDENT = "    ";

/** @param {string} text */
const note = (text) => html`<span class="note">${text}</span>`;
/** @type {(label: string, run: () => void, classes?: string) => unknown} */
const button = (label, run, classes = "outlined") => html`<button class=${classes} @click=${run}>${label}</button>`;

/** @type {Record<string, StepWork>} */
const KINDS = {
  predict({ step, work, page, summary }) {
    const { cells, isFinal } = work.answerTo(step);
    const reveal = () => work.answer(step, { isFinal: true });
    const askFirst = () => {
      const action = { label: say("Yes, check it"), run: reveal };
      page.messages.showFor("toast", { text: say("No cells are marked. Will nothing be alive?"), action });
    };
    if (isFinal) return { status: summary };
    return {
      status: note(say("You can check it only once.")),
      buttons: button(say("Check my prediction"), cells?.length ? reveal : askFirst, "primary"),
    };
  },

  make({ step, work, page: { player, messages } }) {
    const isTooMany = (work.answerTo(step).cells?.length ?? 0) > MOST_CELLS;
    const showAnswer = () => {
      player.replace(step.solution);
      messages.confirm(say("This is one answer. Undo brings back your own."));
    };
    return {
      status: isTooMany
        ? html`<b class="miss">${say("A drawing of more than {most} cells cannot be marked.", { most: MOST_CELLS })}</b>`
        : note(say("Press Play to test it. What you drew is your answer.")),
      buttons: [
        step.solution.length ? button(say("Show an answer"), showAnswer) : nothing,
        button(say("Start over"), () => player.startOver()),
      ],
    };
  },

  /** @type {(homework: Homework, view: AskView) => ReturnType<StepWork>} */
  ask({ step, work, showsAnswer }, { choices, right_answers }) {
    const [{ text = "" }, isShown] = [work.answerTo(step), showsAnswer.value];
    /** @param {string} text */
    const give = (text) => work.answer(step, { text });
    const radios = choices.map(
      (choice) => html`
        <label class=${isShown && right_answers.includes(choice) ? "right" : ""}>
          <input type="radio" name="choice" .checked=${live(text === choice)} @change=${() => give(choice)}>
          <span>${choice}</span>
          ${isShown && right_answers.includes(choice) ? html`<span role="img" aria-label=${say("The right answer")}>${icon("check")}</span>` : nothing}
        </label>`,
    );
    const written = html`
      <div class="step-answer">
        <textarea rows="1" aria-label=${say("Your answer")} placeholder=${say("Your answer")} autocomplete="off" maxlength=${LONGEST_ANSWER}
          .value=${live(text)} @input=${withTarget(({ value }) => give(value))}></textarea>
        <div aria-hidden="true">${`${text} `}</div>
      </div>`;
    const show = () => Object.assign(showsAnswer, { value: true });
    return {
      field: choices.length
        ? html`<div class="step-choices" role="radiogroup" aria-labelledby="step-title">${radios}</div>`
        : written,
      status:
        isShown && !choices.length
          ? sayMarked("The answer: <b>{answer}</b>", { answer: either(right_answers) })
          : undefined,
      buttons: right_answers.length && !isShown ? button(say("Show the answer"), show) : undefined,
    };
  },

  code: ({ page }) => ({
    status: note(say("Your program is run when your teacher marks it.")),
    buttons: iconButton("primary", "code", say("Open the editor"), () => page.update({ dialog: "program" })),
  }),
};

/** @param {Homework} homework */
export function workOn(homework) {
  const { view } = homework.step;
  const { field, status, buttons } = KINDS[view.kind]?.(homework, view) ?? {};
  const row = html`<div class="step-work"><div id="verdict" role="status">${status}</div>${buttons}</div>`;
  return [field, status || buttons ? row : nothing];
}

/** @param {Homework} homework */
export function renderEditor(homework) {
  const { page, step, work } = homework;
  if (step.view.kind !== "code" || page.state.dialog !== "program") return renderDialog(page, "program", "", nothing);
  const { starter, task } = /** @type {CodeView} */ (step.view);
  const text = work.answerTo(step).text ?? (starter || starterFor(task));
  const contents = html`
    <textarea aria-label=${say("Your program")} spellcheck="false" autocapitalize="off" autocorrect="off" wrap="off" maxlength=${LONGEST_PROGRAM}
      .value=${live(text)} @keydown=${indent} @input=${withTarget(({ value }) => work.answer(step, { text: value }))}></textarea>
    ${taskView(task, null)}`;
  return renderDialog(page, "program", homework.titleOf(step), contents);
}

/** Tab indents, and Enter keeps the indentation. Shift-Tab leaves the editor. @param {KeyboardEvent} event */
function indent(event) {
  const { value, selectionStart } = /** @type {HTMLTextAreaElement} */ (event.currentTarget);
  if (event.shiftKey || !["Tab", "Enter"].includes(event.key)) return;
  const line = value.slice(0, selectionStart).split("\n").at(-1) ?? "";
  const newLine = `\n${line.match(/^[ \t]*/)?.[0]}${line.endsWith(":") ? INDENT : ""}`;
  // This old command is the only way to insert text that the browser's Undo can take back.
  if (document.execCommand("insertText", false, event.key === "Tab" ? INDENT : newLine)) event.preventDefault();
}
