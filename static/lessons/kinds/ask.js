// A step that asks a question, with choices or for a written answer.

import { choice } from "../../drawers/choice.js";
import { element, html, icon, iconButton, live, nothing, sayMarked, withTarget } from "../../shell/dom.js";
import { flush } from "../../signals.js";
import { either, say, sayIn } from "../../words.js";
import { collectedNote, handInButton, handInStatus, revealButton } from "../handing-in.js";
import { lineField, MAX_TITLE, squareButton, textField } from "../writing/fields.js";

/** @import { EditedLesson } from "../writing/edited-lesson.js" */
/** @import { AskView, AskStep } from "../../net/protocol.js" */

/** @typedef {import("./kinds.js").Kind<AskStep, AskView>} Kind */

const LONGEST_ANSWER = 500;
const MAX_CHOICES = 8;
const MAX_ANSWERS = 20;

/**
 * Which choices are ticked. A step names its answers by their text, which two choices may share while they are typed.
 * @type {WeakMap<string[], boolean[]>}
 */
const ticksOf = new WeakMap();

/** @type {Kind} */
export const ask = {
  name: sayIn("kind of step", "Ask"),
  icon: "message-circle-question-mark",
  prompt: say("What is the question?"),
  usualTitle: say("A question"),
  blank: { choices: ["", ""], answer: undefined },
  form,
  work,
  hasLargeField: true,
  result: ({ text }) => ({ shown: html`<p class="words">${text}</p>` }),
  isWritten: ({ choices }) => !choices.length,
  isMarked: ({ right_answers }) => right_answers.length > 0,
};

/** @type {Kind["work"]} */
function work(app, run) {
  const { draft } = app.lesson;
  const { step, is_revealed, tally } = run;
  const { right_answers } = step;
  const outcome = run.steps[step.index].outcome;
  const isClosed = !draft.isOpen || (outcome === "right" && !tally);
  const isForClass = Boolean(tally?.students) && !app.state.seat?.whose;
  /** @param {string} text */
  const choose = (text) => {
    draft.change({ text });
    app.outbox.flush();
  };
  const choices = step.choices.map(
    (text, at) => html`
      <label class=${right_answers.includes(text) ? "right" : ""}>
        <input type="radio" name="choice" .checked=${live(draft.text === text)} ?disabled=${isClosed || isForClass} @change=${() => choose(text)}>
        <span>${text}</span>
        ${right_answers.includes(text) ? html`<span role="img" aria-label=${say("The right answer")}>${icon("check")}</span>` : nothing}
        ${isForClass && is_revealed ? html`<b>${tally?.votes[at]}</b>` : nothing}
      </label>`,
  );
  const type = withTarget(({ value }) => draft.change({ text: value }));
  /** @param {KeyboardEvent} event */
  const submitOnEnter = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    if (!isClosed) tally ? app.lesson.reveal() : app.lesson.handIn();
  };
  const written = html`
    <textarea rows="1" aria-label=${say("Your answer")} placeholder=${say("Your answer")} autocomplete="off" enterkeyhint="send" maxlength=${LONGEST_ANSWER}
      .value=${live(draft.text)} ?readonly=${isClosed} @input=${type} @keydown=${submitOnEnter}></textarea>
    <div aria-hidden="true">${`${draft.text} `}</div>`;
  const key = !is_revealed
    ? nothing
    : !right_answers.length
      ? say("This question has no one right answer.")
      : choices.length
        ? nothing
        : [" ", sayMarked("The answer: <b>{answer}</b>", { answer: either(right_answers) })];
  const read = html`<button class="primary" @click=${() => app.results?.openAnswers(run.id, step.index)}>${say("Read their answers")}</button>`;
  const isJudged = (outcome === "right" || outcome === "wrong") && draft.isHandedIn;
  const verdict =
    outcome === "right"
      ? html`<b class="hit">${say("Right!")}</b>`
      : html`<b class="miss">${is_revealed ? say("Not this time.") : say("Not yet.")}</b>`;
  return {
    field: choices.length
      ? html`<div class="step-choices" role="radiogroup" aria-labelledby="step-title">${choices}</div>`
      : isForClass
        ? undefined
        : html`<div class="step-answer">${written}</div>`,
    status: html`${isJudged ? verdict : is_revealed ? nothing : handInStatus(app, run)}${key}${collectedNote(run)}`,
    buttons:
      revealButton(app) ??
      (isForClass && !choices.length ? read : isClosed || tally ? undefined : handInButton(app, run)),
  };
}

/** @type {Kind["form"]} */
function form({ app, edited }, { choices = [], answer = [] }) {
  const answers = [answer].flat();
  const from = choices.length ? "choices" : "written";
  /** @param {string} to */
  const choose = (to) =>
    edited.switchStep({ from, to, keys: ["choices", "answer"] }, to === "choices" ? { choices: ["", ""] } : {});
  /** @type {(text: string, field: HTMLInputElement) => void} */
  const accept = (text, field) => {
    const lines = text ? text.split("\n") : [];
    if (lines.length <= MAX_ANSWERS && lines.every((line) => line.length <= MAX_TITLE))
      return edited.editStep({ answer: lines }, "answer");
    app.messages.warn(
      say("That does not fit. A step takes {answers} answers, of {characters} characters each.", {
        answers: MAX_ANSWERS,
        characters: MAX_TITLE,
      }),
    );
    field.value = answers.join("\n");
  };
  const written = html`
    ${textField(say("Accepted answers"), say("Accepted answers, one on each line"), answers.join("\n"), accept)}
    <p class="note">${say("With none, the answers are collected but not marked.")}</p>`;
  return html`
    ${choice(say("Kind of answer"), { choices: say("Choices"), written: say("Written answer") }, from, choose)}
    ${choices.length ? choicesForm(edited, choices, answers) : written}`;
}

/**
 * @param {EditedLesson} edited
 * @param {string[]} choices
 * @param {string[]} answers
 */
function choicesForm(edited, choices, answers) {
  const rows = choices.map((text, at) => ({ text, isRight: ticksOf.get(choices)?.[at] ?? answers.includes(text) }));
  /** @type {(changed: typeof rows, field?: string) => void} */
  const set = (changed, field) => {
    const [texts, right] = [changed, changed.filter((row) => row.isRight)].map((some) => some.map((row) => row.text));
    ticksOf.set(
      texts,
      changed.map((row) => row.isRight),
    );
    edited.editStep({ choices: texts, answer: right.length === 1 ? right[0] : right }, field);
  };
  const add = () => {
    set([...rows, { text: "", isRight: false }]);
    flush();
    /** @type {HTMLElement} */ (element("drawer").querySelectorAll(".tick + input")[rows.length]).focus();
  };
  const fields = rows.map((row, at) => {
    /** @param {Partial<typeof row>} changes */
    const changed = (changes) => rows.map((one) => (one === row ? { ...row, ...changes } : one));
    const remove = () => set(rows.filter((one) => one !== row));
    return html`
      <div class="row">
        <input type="checkbox" class="tick" aria-label=${say("Choice {number} is right", { number: at + 1 })} title=${say("This is right")}
          .checked=${live(row.isRight)} @change=${() => set(changed({ isRight: !row.isRight }))}>
        ${lineField(say("Choice {number}", { number: at + 1 }), say("Choice {number}", { number: at + 1 }), row.text, (text) => set(changed({ text }), `choice ${at}`))}
        ${squareButton(say("Remove choice {number}", { number: at + 1 }), "x", rows.length > 2 && remove, rows.length)}
      </div>`;
  });
  return html`
    ${fields}
    <div class="row setting">
      <span class="words note">${rows.some((row) => row.isRight) ? "" : say("Tick the right one, or none for a poll.")}</span>
      ${rows.length < MAX_CHOICES ? iconButton("", "plus", say("Add a choice"), add) : nothing}
    </div>`;
}
