// Marks many files, one after another, into a table. A file that comes later joins it, and never replaces another.
import { download } from "../drawers/files.js";
import { messageOf } from "../net/api.js";
import { caveat, element, html, iconButton, nothing } from "../shell/dom.js";
import { signal } from "../signals.js";
import { compareNames, either, listed, say, sayCount } from "../words.js";
import { namesOf, newAmong } from "./file-names.js";
import { markProgram } from "./marking.js";
import { startPython } from "./python/python.js";
import { MAX_FILES, readPrograms } from "./read-files.js";
import { helpersAmong, studentsOf, submissionOf, withNoProgram } from "./students.js";
import { TaskForm } from "./task-form.js";
import { causeOf, isSmall, numberedBoard, VERDICTS, verdictBadge } from "./verdict.js";

/** @import { Signal } from "../signals.js" */
/** @import { Marking } from "../net/protocol.js" */
/** @import { ProgramFile } from "./read-files.js" */

/**
 * @typedef {object} Progress
 * @property {number} addition Files that were added together have the same number.
 * @property {Record<string, string>} [helpers] The sources of the files that it imports, by their modules' names.
 * @property {Marking} [marking]
 * @property {number} [failures] How many times the browser failed to run it.
 * @typedef {ProgramFile & Progress} Row
 * @typedef {{student: string, name: string, file: Row, marking: Marking, score: number | null}} Result A student's best file.
 */

const BEST_FIRST = Object.keys(VERDICTS);
const NOT_PYTHON = say("It is not Python.");
const MOST_NAMED = 5;

export class ManyFiles {
  #api;
  #showProgram;
  #form;
  #additions = 0;
  /** @type {Signal<[string, Row[]][]>} */
  #students = signal([]);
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
   * @param {(subject: import("./subjects.js").Subject) => void} showProgram
   */
  constructor(api, showProgram) {
    this.#api = api;
    this.#showProgram = showProgram;
    this.#form = new TaskForm(api, () => {
      this.#list(this.#rows.value.map((row) => ({ ...row, marking: undefined })));
      if (this.#rows.value.length) this.#showingProblem(() => this.#markRest());
    });
  }

  /**
   * @param {File[]} files
   * @param {FileSystemEntry[]} folders
   */
  mark(files, folders) {
    return this.#showingProblem(async () => {
      const { programs, leftOut, unread } = await readPrograms(files, folders);
      const addition = ++this.#additions;
      const known = [
        ...this.#rows.value,
        ...newAmong(programs, this.#rows.value).map((file) => ({ ...file, addition })),
      ];
      const rows = [
        ...known,
        ...withNoProgram(leftOut, known).map((path) => ({ path, text: "", problem: NOT_PYTHON, addition })),
      ];
      if (rows.length > MAX_FILES)
        throw new Error(
          say("That makes {total} programs. The limit is {most}.", { total: rows.length, most: MAX_FILES }),
        );
      this.#list(rows.sort((one, other) => compareNames(one.path, other.path)));
      this.#leftOut.value = [...new Set([...this.#leftOut.value, ...leftOut])];
      this.#unread.value = unread;
      if (!programs.length && !unread.length && rows.length === known.length)
        throw new Error(say("There is no .py or .ipynb file in that."));
      await this.#markRest();
    });
  }

  template() {
    const [rows, leftOut] = [this.#rows.value, this.#leftOut.value];
    const choose = () => element("programs").click();
    const unread = this.#unread.value.length
      ? say("This browser could not read {files}. Try adding that again.", { files: firstFew(this.#unread.value) })
      : "";
    const problems = [caveat(this.#problem.value), caveat(unread)];
    if (!rows.length)
      return html`
        ${this.#form.template()}
        <div class="drop-zone">
          <p><b>${say("Drop your class's .py or .ipynb files here, or a folder or zip of them.")}</b></p>
          <p class="note">${say("A zip from Moodle or Canvas gives the students' names. Each file is tested in this browser, apart from the others. None is sent to the server.")}</p>
          ${iconButton("primary", "folder-open", say("Choose files…"), choose)}${problems}
        </div>`;
    const [results, { length: count }] = [this.#results, this.#students.value];
    const right = results.filter(({ score }) => score).length;
    const isDone = results.length === count;
    const hasNamesakes = new Set(rows.map(({ path }) => path)).size < rows.length;
    const downloads = [
      iconButton("outlined", "download", say("Download workbook"), () => this.#download("results.xlsx", this.#details)),
      iconButton("outlined", "download", say("Scores as CSV"), () => this.#download("scores.csv", this.#scores)),
    ];
    const goOn = () => this.#showingProblem(() => this.#markRest());
    const clear = () => {
      this.#list([]);
      [this.#leftOut.value, this.#unread.value, this.#problem.value] = [[], [], ""];
    };
    return html`
      ${this.#form.template()}
      <div class="row files-bar">
        <b id="programs-progress" role="status">${isDone ? sayCount("{count} of {total} right", "{count} of {total} right", right, { total: count }) : say("Marked {done} of {total}", { done: results.length, total: count })}</b>
        ${isDone ? nothing : html`<progress aria-label=${say("Marking")} max=${count} value=${results.length}></progress>`}
        ${isDone || this.#isRunning.value ? nothing : iconButton("primary", "play", say("Go on"), goOn)}
        <button @click=${clear}>${say("Clear the list")}</button>
        ${iconButton("outlined", "folder-open", say("Add files…"), choose)}
        ${isDone ? downloads : nothing}
      </div>
      ${problems}
      ${leftOut.length ? html`<p class="note">${say("Not Python, so left out: {files}.", { files: firstFew(leftOut) })}</p>` : nothing}
      ${hasNamesakes ? html`<p class="note">${say("Some files have the same name. All are kept, and numbered in the order that they came.")}</p>` : nothing}
      <table id="program-results">
        <thead><tr>${[say("File"), say("Verdict"), say("Student"), say("Score"), say("Mistake or remark"), say("Failing board")].map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
        <tbody>${results.map((result) => this.#row(result))}</tbody>
      </table>`;
  }

  /** Scripts rely on the file being first and the verdict second: see docs/reference.md. @param {Result} result */
  #row({ student, score, name, file, marking }) {
    const board = marking.example?.before;
    const submission = submissionOf(file.path);
    const [label, title] = submission ? [submission.file, `${student}: ${submission.file}`] : [name, name];
    const open = () => this.#showProgram({ title, text: file.text, task: this.#form.task, helpers: file.helpers });
    return html`
      <tr>
        <td>${file.problem ? label : html`<button title=${say("Open it")} @click=${open}>${label}</button>`}</td>
        <td>${verdictBadge(marking.verdict)}</td><td>${student}</td><td>${score}</td><td>${mistakeOf(marking)}</td>
        <td>${board && isSmall(board) ? numberedBoard(say("The failing board"), board) : boardText(marking)}</td>
      </tr>`;
  }

  /** A file whose helpers have changed is replaced by a copy that has yet to be marked. @param {Row[]} rows */
  #list(rows) {
    const all = [...helpersAmong(rows)].map(([row, files]) => {
      const helpers = Object.fromEntries([...files].map(([name, { text }]) => [name, text]));
      return JSON.stringify(helpers) === JSON.stringify(row.helpers) ? row : { ...row, helpers, marking: undefined };
    });
    [this.#rows.value, this.#students.value] = [all, studentsOf(helpersAmong(all))];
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
        const { text, problem, helpers, failures = 0 } = row;
        try {
          row.marking = problem
            ? { verdict: "Error", summary: problem }
            : (await markProgram(this.#api, text, this.#form.task, helpers)).marking;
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

  /** One for each student whose files are all marked. A file that could not be run has no score. @returns {Result[]} */
  get #results() {
    const rows = this.#rows.value;
    const names = namesOf(rows.map(({ path }) => path));
    /** An error inside a function says more than a file that has none. @param {Marking} marking */
    const rank = ({ verdict, example, line }) => BEST_FIRST.indexOf(verdict) - (example ? 0.5 : line ? 0.25 : 0);
    return this.#students.value.flatMap(([student, files]) => {
      const marked = files.flatMap((file) => (file.marking ? [{ file, marking: file.marking }] : []));
      if (marked.length < files.length) return [];
      const [{ file, marking }] = marked.sort((one, other) => rank(one.marking) - rank(other.marking));
      const score = file.problem ? null : Number(marking.verdict === "Right");
      return [{ student, name: names[rows.indexOf(file)], file, marking, score }];
    });
  }

  get #details() {
    return [
      ...this.#results.map(({ student, score, name, marking: one }) => [
        student,
        score,
        name,
        VERDICTS[one.verdict].word,
        mistakeOf(one),
        boardText(one),
      ]),
      ...this.#leftOut.value
        .filter((name) => !this.#rows.value.some(({ path }) => path === name))
        .map((name) => [submissionOf(name)?.name ?? "", null, name, say("Left out"), NOT_PYTHON, ""]),
    ];
  }

  get #scores() {
    return this.#results.map(({ student, score }) => [student, score]);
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
function firstFew(names) {
  const [first, others] = [listed(names.slice(0, MOST_NAMED)), names.length - MOST_NAMED];
  return others > 0 ? sayCount("{first} and {count} more", "{first} and {count} more", others, { first }) : first;
}

/** @param {Marking} marking */
function mistakeOf(marking) {
  const names = either(marking.mistakes?.map(({ name }) => name) ?? []);
  const named = names.charAt(0).toUpperCase() + names.slice(1);
  const { verdict, example, summary, notes = [], remarks = [] } = marking;
  const causes =
    verdict === "Error"
      ? [named, causeOf(marking), ...notes]
      : verdict === "Right"
        ? []
        : [named || example?.reason || summary];
  return [...causes, ...remarks].filter(Boolean).join(" — ");
}

/** @param {Marking} marking */
function boardText({ example }) {
  if (!example) return "";
  const { before } = example;
  return isSmall(before)
    ? JSON.stringify(before)
    : say("{rows} rows of {columns}", { rows: before.length, columns: before[0].length });
}
