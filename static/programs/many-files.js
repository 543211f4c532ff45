// Marks many files, one after another, into a table. A file that comes later joins it, or replaces its namesake.
import { fileOf, save } from "../drawers/files.js";
import { request } from "../net/api.js";
import { caveat, element, html, iconButton, messageOf, nothing } from "../shell/dom.js";
import { markProgram } from "./marking.js";
import { startPython } from "./python/python.js";
import { filesIn, MAX_FILES, readPrograms } from "./read-files.js";
import { causeOf, isSmall, numberedBoard, verdictBadge } from "./verdict.js";

/** @import { Marking } from "../net/protocol.js" */
/** @import { ProgramFile } from "./read-files.js" */

/** @typedef {ProgramFile & {marking?: Marking}} Row */

const MOST_NAMED = 5;

export class ManyFiles {
  #app;
  #showProgram;
  /** @type {Row[]} */
  #rows = [];
  /** The names of files that are not Python. @type {string[]} */
  #leftOut = [];
  #isRunning = false;
  #problem = "";

  /**
   * @param {import("../app.js").App} app
   * @param {(file: ProgramFile) => void} showProgram
   */
  constructor(app, showProgram) {
    this.#app = app;
    this.#showProgram = showProgram;
  }

  /**
   * @param {File[]} files
   * @param {FileSystemEntry[]} folders
   */
  mark(files, folders) {
    return this.#showingProblem(async () => {
      const { programs, leftOut } = await readPrograms([...files, ...(await filesIn(folders))]);
      if (!programs.length) throw new Error("There is no .py file in that.");
      const rows = [...this.#rows.filter((row) => !programs.some(({ name }) => name === row.name)), ...programs];
      if (rows.length > MAX_FILES) throw new Error(`That makes ${rows.length} programs. The limit is ${MAX_FILES}.`);
      this.#rows = rows.sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
      this.#leftOut = [...new Set([...this.#leftOut, ...leftOut])];
      await this.#markRest();
    });
  }

  template() {
    const [rows, leftOut] = [this.#rows, this.#leftOut];
    const choose = () => element("programs").click();
    if (!rows.length)
      return html`
        <div class="drop-zone">
          <p><b>Drop your class's .py files here, or a folder or zip of them.</b></p>
          <p class="note">Each is tested in this browser, apart from the others. None is sent to the server.</p>
          ${iconButton("primary", "folder-open", "Choose files…", choose)}${caveat(this.#problem)}
        </div>`;
    const marked = rows.filter(({ marking }) => marking).length;
    const right = rows.filter(({ marking }) => marking?.verdict === "Right").length;
    const isDone = marked === rows.length;
    const others = `${leftOut.slice(0, MOST_NAMED).join(", ")}${leftOut.length > MOST_NAMED ? ` and ${leftOut.length - MOST_NAMED} more` : ""}`;
    const goOn = () => this.#showingProblem(() => this.#markRest());
    const clear = () => {
      [this.#rows, this.#leftOut, this.#problem] = [[], [], ""];
      this.#app.update();
    };
    return html`
      <div class="row files-bar">
        <b id="programs-progress" role="status">${isDone ? `${right} of ${rows.length} right` : `Marked ${marked} of ${rows.length}`}</b>
        ${isDone ? nothing : html`<progress aria-label="Marking" max=${rows.length} value=${marked}></progress>`}
        ${isDone || this.#isRunning ? nothing : iconButton("primary", "play", "Go on", goOn)}
        <button @click=${clear}>Clear the list</button>
        ${iconButton("outlined", "folder-open", "Add files…", choose)}
        ${isDone ? iconButton("outlined", "download", "Download CSV", () => this.#download()) : nothing}
      </div>
      ${caveat(this.#problem)}
      ${leftOut.length ? html`<p class="note">Not Python, so left out: ${others}.</p>` : nothing}
      <table id="program-results">
        <thead><tr><th scope="col">File</th><th scope="col">Verdict</th><th scope="col">Mistake</th><th scope="col">Failing board</th></tr></thead>
        <tbody>${rows.map((row) => (row.marking ? this.#row(row, row.marking) : nothing))}</tbody>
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

  async #markRest() {
    if (this.#isRunning) return;
    this.#isRunning = true;
    try {
      this.#app.update();
      await startPython();
      const next = () => this.#rows.find(({ marking }) => !marking);
      for (let row = next(); row; row = next()) {
        const { text, problem } = row;
        row.marking = problem ? { verdict: "Error", summary: problem } : (await markProgram(this.#app, text)).marking;
        this.#app.update();
      }
    } finally {
      this.#isRunning = false;
    }
  }

  #download() {
    const marked = this.#rows.flatMap(({ name, marking: one }) =>
      one ? [[name, one.verdict, mistakeOf(one), boardText(one)]] : [],
    );
    const rows = [
      ...marked,
      ...this.#leftOut.slice(0, MAX_FILES).map((name) => [name, "Left out", "It is not a .py file.", ""]),
    ];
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
  if (marking.verdict === "Error") return [causeOf(marking), ...(marking.notes ?? [])].join(" — ");
  return marking.verdict === "Right" ? "" : marking.example?.reason || marking.summary;
}

/** @param {Marking} marking */
function boardText({ example }) {
  if (!example) return "";
  const { before } = example;
  return isSmall(before) ? JSON.stringify(before) : `${before.length} rows of ${before[0].length}`;
}
