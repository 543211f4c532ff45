// Marks many files, one after another, into a table.
import { fileOf, save } from "../drawers/files.js";
import { request } from "../net/api.js";
import { caveat, element, html, iconButton, messageOf, nothing } from "../shell/dom.js";
import { markProgram } from "./marking.js";
import { startPython } from "./python/python.js";
import { readPrograms } from "./read-files.js";
import { causeOf, isSmall, numberedBoard, verdictBadge } from "./verdict.js";

/** @import { Marking } from "../net/protocol.js" */
/** @import { ProgramFile } from "./read-files.js" */

/** @typedef {{programs: ProgramFile[], leftOut: string[], markings: Marking[], isRunning: boolean}} Batch */

const MOST_NAMED = 5;

export class ManyFiles {
  #app;
  #showProgram;
  /** @type {Batch | null} */
  #batch = null;
  #problem = "";

  /**
   * @param {import("../app.js").App} app
   * @param {(file: ProgramFile) => void} showProgram
   */
  constructor(app, showProgram) {
    this.#app = app;
    this.#showProgram = showProgram;
  }

  /** Start a new table. @param {File[]} files */
  mark(files) {
    return this.#showingProblem(async () => {
      const { programs, leftOut } = await readPrograms(files);
      if (!programs.length) throw new Error("There is no .py file in that.");
      this.#batch = { programs, leftOut, markings: [], isRunning: false };
      await this.#markRest(this.#batch);
    });
  }

  template() {
    const batch = this.#batch;
    const choose = iconButton(batch ? "outlined" : "primary", "folder-open", "Choose files…", () =>
      element("programs").click(),
    );
    if (!batch)
      return html`
        <div class="drop-zone">
          <p><b>Drop your class's .py files here, or a zip of them.</b></p>
          <p class="note">Each is tested in this browser, apart from the others. None is sent to the server.</p>
          ${choose}${caveat(this.#problem)}
        </div>`;
    const { programs, markings, leftOut, isRunning } = batch;
    const right = markings.filter(({ verdict }) => verdict === "Right").length;
    const isDone = markings.length === programs.length;
    const others = `${leftOut.slice(0, MOST_NAMED).join(", ")}${leftOut.length > MOST_NAMED ? ` and ${leftOut.length - MOST_NAMED} more` : ""}`;
    const goOn = () => this.#showingProblem(() => this.#markRest(batch));
    return html`
      <div class="row files-bar">
        <b id="programs-progress" role="status">${isDone ? `${right} of ${programs.length} right` : `Marked ${markings.length} of ${programs.length}`}</b>
        ${isDone ? nothing : html`<progress aria-label="Marking" max=${programs.length} value=${markings.length}></progress>`}
        ${isDone || isRunning ? nothing : iconButton("primary", "play", "Go on", goOn)}
        ${choose}
        ${isDone ? iconButton("outlined", "download", "Download CSV", () => this.#download(batch)) : nothing}
      </div>
      ${caveat(this.#problem)}
      ${leftOut.length ? html`<p class="note">Not Python, so left out: ${others}.</p>` : nothing}
      <table id="program-results">
        <thead><tr><th scope="col">File</th><th scope="col">Verdict</th><th scope="col">Mistake</th><th scope="col">Failing board</th></tr></thead>
        <tbody>${markings.map((marking, at) => this.#row(programs[at], marking))}</tbody>
      </table>`;
  }

  /**
   * @param {ProgramFile} file
   * @param {Marking} marking
   */
  #row(file, marking) {
    const board = marking.example?.before;
    const name = file.problem
      ? file.name
      : html`<button title="Open it" @click=${() => this.#showProgram(file)}>${file.name}</button>`;
    return html`
      <tr>
        <td>${name}</td><td>${verdictBadge(marking.verdict)}</td><td>${mistakeOf(marking)}</td>
        <td>${board && isSmall(board) ? numberedBoard("The failing board", board) : boardText(marking)}</td>
      </tr>`;
  }

  /** @param {Batch} batch */
  async #markRest(batch) {
    batch.isRunning = true;
    try {
      this.#app.update();
      await startPython();
      for (const { text, problem } of batch.programs.slice(batch.markings.length)) {
        if (batch !== this.#batch) return;
        batch.markings.push(
          problem ? { verdict: "Error", summary: problem } : (await markProgram(this.#app, text)).marking,
        );
        this.#app.update();
      }
    } finally {
      batch.isRunning = false;
    }
  }

  /** @param {Batch} batch */
  #download({ programs, markings }) {
    const rows = markings.map((one, at) => [programs[at].name, one.verdict, mistakeOf(one), boardText(one)]);
    const path = `/api/rooms/${this.#app.settings.room}/programs/results.csv`;
    return this.#showingProblem(async () =>
      save(await fileOf(await request(path, { method: "POST", body: JSON.stringify({ rows }) }))),
    );
  }

  /** @param {() => Promise<void>} work */
  async #showingProblem(work) {
    this.#problem = "";
    await work().catch((error) => {
      this.#problem = messageOf(error);
    });
    this.#app.update();
  }
}

/** @param {Marking} marking */
function mistakeOf(marking) {
  const names = marking.mistakes?.map(({ name }) => name).join(", or ");
  if (names) return names[0].toUpperCase() + names.slice(1);
  return marking.verdict === "Right" ? "" : marking.example?.reason || causeOf(marking);
}

/** @param {Marking} marking */
function boardText({ example }) {
  if (!example) return "";
  const { before } = example;
  return isSmall(before) ? JSON.stringify(before) : `${before.length} rows of ${before[0].length}`;
}
