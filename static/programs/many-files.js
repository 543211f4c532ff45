// Marks many files, one after another, into a table. A file that comes later joins it, and never replaces another.
import { download } from "../drawers/files.js";
import { messageOf } from "../net/api.js";
import { caveat, element, html, iconButton, nothing } from "../shell/dom.js";
import { signal } from "../signals.js";
import { namesOf, newAmong } from "./file-names.js";
import { markProgram } from "./marking.js";
import { startPython } from "./python/python.js";
import { MAX_FILES, readPrograms } from "./read-files.js";
import { causeOf, isSmall, numberedBoard, verdictBadge } from "./verdict.js";

/** @import { Signal } from "../signals.js" */
/** @import { Marking } from "../net/protocol.js" */
/** @import { ProgramFile } from "./read-files.js" */

/** @typedef {ProgramFile & {marking?: Marking, failures?: number}} Row `failures` counts the times that the browser failed to run it. */

const MOST_NAMED = 5;

export class ManyFiles {
  #api;
  #showProgram;
  /** @type {Signal<Row[]>} */
  #rows = signal([]);
  /** The names of files that are not Python. @type {Signal<string[]>} */
  #leftOut = signal([]);
  /** The names of the last added files that the browser could not read. @type {Signal<string[]>} */
  #unread = signal([]);
  #isRunning = signal(false);
  #problem = signal("");

  /**
   * @param {import("../net/api.js").RoomApi} api
   * @param {(name: string, text: string) => void} showProgram
   */
  constructor(api, showProgram) {
    this.#api = api;
    this.#showProgram = showProgram;
  }

  /**
   * @param {File[]} files
   * @param {FileSystemEntry[]} folders
   */
  mark(files, folders) {
    return this.#showingProblem(async () => {
      const { programs, leftOut, unread } = await readPrograms(files, folders);
      const rows = [...this.#rows.value, ...newAmong(programs, this.#rows.value)];
      if (rows.length > MAX_FILES) throw new Error(`That makes ${rows.length} programs. The limit is ${MAX_FILES}.`);
      this.#rows.value = rows.sort((one, other) => one.path.localeCompare(other.path, undefined, { numeric: true }));
      this.#leftOut.value = [...new Set([...this.#leftOut.value, ...leftOut])];
      this.#unread.value = unread;
      if (!programs.length && !unread.length) throw new Error("There is no .py file in that.");
      await this.#markRest();
    });
  }

  template() {
    const [rows, leftOut] = [this.#rows.value, this.#leftOut.value];
    const choose = () => element("programs").click();
    const unread = this.#unread.value.length
      ? `This browser could not read ${listed(this.#unread.value)}. Try adding that again.`
      : "";
    const problems = [caveat(this.#problem.value), caveat(unread)];
    if (!rows.length)
      return html`
        <div class="drop-zone">
          <p><b>Drop your class's .py files here, or a folder or zip of them.</b></p>
          <p class="note">Each is tested in this browser, apart from the others, on Life with dead edges. None is sent to the server.</p>
          ${iconButton("primary", "folder-open", "Choose files…", choose)}${problems}
        </div>`;
    const marked = rows.filter(({ marking }) => marking).length;
    const right = rows.filter(({ marking }) => marking?.verdict === "Right").length;
    const isDone = marked === rows.length;
    const names = this.#names;
    const hasNamesakes = new Set(rows.map(({ path }) => path)).size < rows.length;
    const downloads = [
      iconButton("outlined", "download", "Download workbook", () => this.#download("results.xlsx", this.#details)),
      iconButton("outlined", "download", "Scores as CSV", () => this.#download("scores.csv", this.#scores)),
    ];
    const goOn = () => this.#showingProblem(() => this.#markRest());
    const clear = () => {
      [this.#rows.value, this.#leftOut.value, this.#unread.value, this.#problem.value] = [[], [], [], ""];
    };
    return html`
      <div class="row files-bar">
        <b id="programs-progress" role="status">${isDone ? `${right} of ${rows.length} right` : `Marked ${marked} of ${rows.length}`}</b>
        ${isDone ? nothing : html`<progress aria-label="Marking" max=${rows.length} value=${marked}></progress>`}
        ${isDone || this.#isRunning.value ? nothing : iconButton("primary", "play", "Go on", goOn)}
        <button @click=${clear}>Clear the list</button>
        ${iconButton("outlined", "folder-open", "Add files…", choose)}
        ${isDone ? downloads : nothing}
      </div>
      ${problems}
      ${leftOut.length ? html`<p class="note">Not Python, so left out: ${listed(leftOut)}.</p>` : nothing}
      ${hasNamesakes ? html`<p class="note">Some files have the same name. All are kept, and numbered in the order that they came.</p>` : nothing}
      <table id="program-results">
        <thead><tr><th scope="col">File</th><th scope="col">Verdict</th><th scope="col">Mistake</th><th scope="col">Failing board</th></tr></thead>
        <tbody>${rows.map((row, at) => (row.marking ? this.#row(names[at], row, row.marking) : nothing))}</tbody>
      </table>`;
  }

  /**
   * @param {string} name
   * @param {ProgramFile} file
   * @param {Marking} marking
   */
  #row(name, file, marking) {
    const board = marking.example?.before;
    const opener = file.problem
      ? name
      : html`<button title="Open it" @click=${() => this.#showProgram(name, file.text)}>${name}</button>`;
    return html`
      <tr>
        <td>${opener}</td><td>${verdictBadge(marking.verdict)}</td><td>${mistakeOf(marking)}</td>
        <td>${board && isSmall(board) ? numberedBoard("The failing board", board) : boardText(marking)}</td>
      </tr>`;
  }

  async #markRest() {
    if (this.#isRunning.value) return;
    this.#isRunning.value = true;
    try {
      await startPython();
      // A file on which the browser has failed goes last, so that it cannot hold up the others.
      const next = () =>
        this.#rows.value
          .filter(({ marking }) => !marking)
          .sort((one, other) => (one.failures ?? 0) - (other.failures ?? 0))[0];
      for (let row = next(); row; row = next()) {
        const { text, problem, failures = 0 } = row;
        try {
          row.marking = problem ? { verdict: "Error", summary: problem } : (await markProgram(this.#api, text)).marking;
        } catch (error) {
          row.failures = failures + 1;
          throw error;
        }
        this.#rows.value = [...this.#rows.value]; // The row was changed in place.
      }
    } finally {
      this.#isRunning.value = false;
    }
  }

  get #names() {
    return namesOf(this.#rows.value.map(({ path }) => path));
  }

  get #details() {
    const names = this.#names;
    return [
      ...this.#rows.value.flatMap(({ marking: one }, at) =>
        one ? [[names[at], one.verdict, mistakeOf(one), boardText(one)]] : [],
      ),
      ...this.#leftOut.value.map((name) => [name, "Left out", "It is not a .py file.", ""]),
    ];
  }

  /** A file that could not be run has no score. */
  get #scores() {
    const names = this.#names;
    return this.#rows.value.map(({ marking, problem }, at) => [
      names[at],
      problem ? null : Number(marking?.verdict === "Right"),
    ]);
  }

  /**
   * @param {string} route
   * @param {unknown[][]} rows
   */
  #download(route, rows) {
    return this.#showingProblem(() => download(this.#api.fetch(`programs/${route}`, { rows })));
  }

  /** @param {() => Promise<void>} work */
  async #showingProblem(work) {
    this.#problem.value = "";
    await work().catch((error) => {
      this.#problem.value = messageOf(error);
    });
  }
}

/** @param {string[]} names */
function listed(names) {
  const others = names.length - MOST_NAMED;
  return `${names.slice(0, MOST_NAMED).join(", ")}${others > 0 ? ` and ${others} more` : ""}`;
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
