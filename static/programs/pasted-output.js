// For programs in any language: sends a start and a program's output, and shows where the output is wrong.

import { textOf } from "../drawers/files.js";
import { cellTable } from "../learn/cell-table.js";
import { signIcon } from "../learn/signs.js";
import { messageOf } from "../net/api.js";
import { caveat, element, html, nothing, onSubmit, withTarget } from "../shell/dom.js";
import { flush, signal } from "../signals.js";
import { say, sayIn } from "../words.js";
import { mistakeView } from "./verdict.js";

/** @import { Signal } from "../signals.js" */
/** @import { CheckReport } from "../net/protocol.js" */

// A cell of the report is 2 if it should be alive, plus 1 if the output has it alive.
const SIGNS = /** @type {const} */ ([null, "extra", "missed", null]);
const MAX_FILE_BYTES = 200_000;

export class PastedOutput {
  #api;
  #testBoard;
  /**
   * The reply to the last request, which is shown only while the form holds what it was made for.
   * @type {Signal<{subject: string, report?: CheckReport, problem?: string} | null>}
   */
  #reply = signal(null);
  /** The form's fields, as one string. */
  #subject = signal("");

  /**
   * @param {import("../net/api.js").RoomApi} api
   * @param {string} testBoard
   */
  constructor(api, testBoard) {
    this.#testBoard = testBoard;
    this.#api = api;
  }

  template() {
    /** @type {(name: string, label: string, example: string) => unknown} */
    const board = (name, label, example) => html`
      <div class="field">
        <div class="row">
          <label for="check-${name}">${label}</label>
          ${name === "start" ? html`<button type="button" @click=${() => this.#useTestBoard()}>${say("Use the test board")}</button>` : nothing}
          <button type="button" aria-label=${say("Choose a file: {label}", { label })} @click=${() => element(`check-${name}-file`).click()}>${say("Choose a file…")}</button>
          <input id="check-${name}-file" type="file" hidden @change=${withTarget((input) => this.#choose(name, input))}>
        </div>
        <textarea id="check-${name}" name=${name} placeholder=${example} required spellcheck="false" autocapitalize="off"></textarea>
      </div>`;
    const { report, problem = "" } = (this.#reply.value?.subject === this.#subject.value && this.#reply.value) || {};
    return html`
      <form id="check-form" @drop=${(/** @type {DragEvent} */ event) => this.#onDrop(event)} @input=${() => this.#onInput()} @submit=${onSubmit((field) => this.#check(field))}>
        ${board("start", say("The start"), "[[0,1,0],\n [0,0,1],\n [1,1,1],\n [0,0,0]]")}
        ${board("answer", say("What your program printed"), say("One board or a whole run, in any two signs"))}
        <div class="row settings">
          <label>${say("Generations")} <input name="generations" value="1" inputmode="numeric" required></label>
          <label>${say("Edges")}
            <select name="edges">
              <option value="">${say("Any that fit")}</option><option value="dead">${sayIn("edges", "Dead")}</option>
              <option value="wrap">${say("Wrap")}</option><option value="infinite">${say("Infinite")}</option>
            </select>
          </label>
          <button class="primary">${say("Check")}</button>
        </div>
      </form>
      <div id="report" role="status">${report ? reportView(report) : caveat(problem)}</div>`;
  }

  #useTestBoard() {
    Object.assign(element("check-start"), { value: this.#testBoard });
    this.#onInput();
  }

  #onInput() {
    this.#subject.value = JSON.stringify([...new FormData(/** @type {HTMLFormElement} */ (element("check-form")))]);
  }

  /**
   * @param {string} name
   * @param {HTMLInputElement} input
   */
  #choose(name, input) {
    if (input.files?.[0]) this.#load(element(`check-${name}`), input.files[0]);
    input.value = "";
  }

  /** A file goes into the box that it is dropped on, or else the first that is empty. @param {DragEvent} event */
  #onDrop(event) {
    const file = event.dataTransfer?.files[0];
    const under = /** @type {Element} */ (event.target).closest(".field")?.querySelector("textarea");
    if (!file || (!under && /\.(py|zip)$/i.test(file.name))) return;
    event.preventDefault();
    const start = /** @type {HTMLTextAreaElement} */ (element("check-start"));
    this.#load(under ?? (start.value ? element("check-answer") : start), file);
  }

  /**
   * @param {HTMLElement} box
   * @param {File} file
   */
  async #load(box, file) {
    const isTooLarge = file.size > MAX_FILE_BYTES;
    const value = isTooLarge ? null : await textOf(file).catch(() => null);
    if (value === null || value.includes("\0")) {
      const problem = isTooLarge
        ? say("That file is too large for the page. Use lifeboard check.")
        : say("That file cannot be read as text.");
      this.#reply.value = { subject: this.#subject.value, problem };
      return;
    }
    Object.assign(box, { value });
    this.#onInput();
  }

  /** @param {(name: string) => string} field */
  async #check(field) {
    const [start, answer, generations, edges] = ["start", "answer", "generations", "edges"].map(field);
    const subject = this.#subject.value;
    this.#reply.value = await this.#api.request("check", { start, answer, generations, edges: edges || null }).then(
      (report) => ({ subject, report }),
      (error) => ({ subject, problem: messageOf(error) }),
    );
    flush();
    element("report").scrollIntoView({ block: "nearest" });
  }
}

/** @param {CheckReport} report */
function reportView({ right, summary, rows, differences, mistakes, notes }) {
  /** @param {number} value */
  const cell = (value) => {
    const sign = SIGNS[value];
    return { classes: value === 3 ? "mark-1" : "", contents: sign ? signIcon(sign) : nothing };
  };
  const picture =
    rows &&
    html`
    <figure>
      ${cellTable(say("Your output, with what differs"), rows, cell)}
      <p class="legend"><span>${signIcon("missed")}${say("Missing")}</span><span>${signIcon("extra")}${say("Extra")}</span></p>
    </figure>`;
  return html`
    <p class=${right ? "success" : "caveat"}><b>${summary}</b></p>
    ${mistakes.length ? html`<h3>${mistakes.length > 1 ? say("Any one of these mistakes gives exactly your output") : say("This mistake gives exactly your output")}</h3>` : nothing}
    ${mistakes.map(mistakeView)}
    ${notes.map((note) => html`<p>${note}</p>`)}
    ${differences.length ? html`<div class="differences">${picture}<ul>${differences.map((text) => html`<li>${text}</li>`)}</ul></div>` : nothing}`;
}
