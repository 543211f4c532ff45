// The results screen, which takes the wall's place: a live table of students by steps, for any of the class's runs.

import { hideNamesToggle } from "../../class/people.js";
import { download } from "../../drawers/files.js";
import { messageOf, sleep } from "../../net/api.js";
import { renderDialog } from "../../shell/dialog.js";
import { caveat, html, iconButton, nothing, repeat, withTarget } from "../../shell/dom.js";
import { menu } from "../../shell/menu.js";
import { observe, signal } from "../../signals.js";
import { byName, formatDate, inTurn, listed, say, sayCount } from "../../words.js";
import { takesAnswer, titleOf } from "../kinds/kinds.js";
import { NOTES, OUTCOMES, outcomeMark } from "../outcomes.js";
import { AttemptsDialog } from "./attempts-dialog.js";
import { HandInsDialog } from "./hand-ins.js";
import { Marker } from "./marker.js";

/** @import { Signal } from "../../signals.js" */
/** @import { Results, ResultRow, RunSummary } from "../../net/protocol.js" */

const REFRESH_MS = 600;
const LATEST = "latest";
const UNCONFIRMED = say("Some programs have not been confirmed in this browser.");

export class ResultsScreen {
  #app;
  /** Null until they have loaded. @type {Signal<RunSummary[] | null>} */
  #runs = signal(null);
  /** @type {Signal<Results | null>} */
  #table = signal(null);
  #problem = signal("");
  #isPolling = false;
  /** @type {Signal<"run" | "class">} */
  #toErase = signal("run");
  /** The run to come back to from a try that was put on the board. @type {string | null} */
  leftAt = null;

  /** @param {import("../../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.attempts = new AttemptsDialog(app);
    this.handIns = new HandInsDialog(app);
    this.marker = new Marker(app);
    observe(this, ["leftAt"]);
  }

  /** The table that is shown. */
  get table() {
    return this.#table.value?.id === this.#app.state.results ? this.#table.value : null;
  }

  /** @param {string} [id] */
  async open(id = this.#app.state.run?.id ?? LATEST) {
    const app = this.#app;
    [this.#runs.value, this.#problem.value, this.leftAt] = [null, "", null];
    app.messages.remove("toast");
    app.update({ wall: true, results: id, drawer: null });
    await this.#showingRefusal(async () => {
      this.#runs.value = await app.api.request("runs");
      if (app.state.results === LATEST && this.#runs.value.length) app.update({ results: this.#runs.value[0].id });
    });
  }

  /**
   * Show everyone's answers to one step, without leaving the board.
   * @param {string} id
   * @param {number} step
   */
  openAnswers(id, step) {
    return this.#showingRefusal(async () => this.attempts.open(await this.#app.api.request(`runs/${id}/table`), step));
  }

  /** Open an ended run again, where it was. @param {string} id */
  goOn(id) {
    return this.#showingRefusal(async () => {
      await this.#app.api.request(`runs/${id}/continue`, {});
      this.#app.update({ wall: false });
    });
  }

  sync() {
    if (this.#app.state.results && !this.#isPolling) this.#poll();
  }

  /** The dialog that asks before deleting. The screen itself is rendered by the wall. */
  render() {
    const app = this.#app;
    const isClass = this.#toErase.value === "class";
    const erase = () =>
      this.#showingRefusal(async () => {
        app.update({ dialog: null });
        await app.api.request(isClass ? "erase-class" : `runs/${app.state.results}/erase`, {});
        await this.open(LATEST);
        app.messages.confirm(
          isClass ? say("The class's records have been deleted.") : say("Those results have been deleted."),
        );
      });
    const question = html`
      <p>${isClass ? say("Every student's name, answers and drawings, from all of this class's lessons, will be deleted. This cannot be undone.") : say("Everything that was handed in or drawn in this lesson will be deleted. This cannot be undone.")}</p>
      <div class="row even">
        <button class="danger" @click=${erase}>${say("Delete for good")}</button>
        <button class="outlined" @click=${() => app.update({ dialog: null })}>${say("Cancel")}</button>
      </div>`;
    renderDialog(
      app,
      "erase",
      isClass ? say("Delete the class's records?") : say("Delete these results?"),
      app.state.dialog === "erase" ? question : nothing,
    );
  }

  template() {
    const app = this.#app;
    const { results: id, run } = app.state;
    const { table, marker } = this;
    const choose = withTarget(({ value }) => app.update({ results: value }));
    const options = this.#runs.value?.map(
      (one) =>
        html`<option value=${one.id} ?selected=${one.id === id}>${one.title || say("Untitled")} · ${one.is_homework ? `${say("Homework")} · ` : ""}${formatDate(one.started_at, "short")}</option>`,
    );
    /** @param {"run" | "class"} what */
    const askToErase = (what) => () => {
      this.#toErase.value = what;
      app.update({ dialog: "erase" });
    };
    const openHandIns = () => this.handIns.open();
    const waiting = html`<div class="caveat waiting"><span>${say("Some hand-ins are waiting for you.")}</span><button class="outlined" @click=${openHandIns}>${say("Settle them")}</button></div>`;
    const more = html`
      ${iconButton("", "file-check", say("Add hand-ins…"), openHandIns)}
      ${table && table.id !== run?.id ? iconButton("", "play", say("Go on with this lesson"), () => this.goOn(table.id)) : nothing}
      ${table ? iconButton("", "trash", say("Delete these results…"), askToErase("run")) : nothing}
      ${iconButton("", "user-x", say("Delete the class's records…"), askToErase("class"))}`;
    /** @param {string} id */
    const downloads = (id) => html`
      <span class="downloads">
        ${iconButton("outlined download", "download", say("Download results"), () => this.#download(id, "xlsx"))}
        <button class="outlined" title=${say("Names and scores, for a gradebook")} aria-label=${say("Download scores as CSV")} @click=${() => this.#download(id, "csv")}>CSV</button>
      </span>`;
    const empty =
      this.#runs.value?.length === 0
        ? html`<p>${say("Run a lesson, ask for a prediction, or add students' homework, and the results will be here.")}</p>
          ${iconButton("outlined", "file-check", say("Add hand-ins"), openHandIns)}`
        : say("Loading…");
    return html`
      <header class="results-header">
        <div class="row">
          <h2 id="wall-title" tabindex="-1">${say("Results")} ${table ? html`<span class="credit">${table.class_name}</span>` : nothing}</h2>
          ${options?.length ? html`<select aria-label=${say("Lesson")} @change=${choose}>${options}</select>` : nothing}
        </div>
        <div class="row">
          ${hideNamesToggle(app)}
          ${table ? downloads(table.id) : nothing}
          ${menu(app, "results", { label: say("More for these results"), icon: "ellipsis" }, more)}
          <button class="outlined" @click=${() => app.update({ wall: false })}>${say("Back to the board")}</button>
        </div>
      </header>
      <div id="results" tabindex="0">
        ${app.state.people?.has_waiting_hand_ins ? waiting : nothing}
        ${caveat(this.#problem.value)}${caveat(table?.has_unmarked && marker.problem ? inTurn(UNCONFIRMED, marker.problem) : "")}
        ${table ? this.#tableOf(table) : html`<div class="empty">${empty}</div>`}
      </div>`;
  }

  /** @param {Results} table */
  #tableOf(table) {
    const [{ steps }, rows] = [table, byName(table.rows)];
    const isOpen = table.id === this.#app.state.run?.id;
    const empty = isOpen
      ? say("No students have joined yet. Press Share to let them in.")
      : say("No student did anything in it.");
    if (!rows.length) return html`<p class="empty">${empty}</p>`;
    const headings = steps.map((step, at) => {
      const label = html`<span class="credit">${at + 1}</span><span class="name">${titleOf(step)}</span>`;
      if (!takesAnswer(step))
        return html`<th scope="col" class="plain" title=${titleOf(step)}><span class="credit">${at + 1}</span></th>`;
      return html`<th scope="col"><button title=${say("Everyone's answers to “{title}”", { title: titleOf(step) })} @click=${() => this.attempts.open(table, at)}>${label}</button></th>`;
    });
    /** @type {(row: ResultRow, at: number) => unknown} */
    const cell = (row, at) => {
      const { outcome, tries, notes } = row.cells[at];
      const isHere = isOpen && row.step === at;
      const noted = listed(notes.map((note) => NOTES[note].word));
      const remarks = listed([tries > 1 && sayCount("{count} try", "{count} tries", tries), noted]);
      const after = tries > 1 && sayCount("after {count} try", "after {count} tries", tries);
      const words = outcome && listed([OUTCOMES[outcome].word, after, noted]);
      const opener = html`
        <button class=${notes.join(" ")} aria-label=${say("{name}, step {number}: {outcome}", { name: row.name, number: at + 1, outcome: words })} title=${words} @click=${() => this.attempts.open(table, at, row)}>
          ${outcomeMark(outcome)}${remarks ? html`<span class="credit">${remarks}</span>` : nothing}
        </button>`;
      return html`<td class=${isHere ? "here" : ""} aria-current=${isHere ? "step" : nothing}>${outcome ? opener : nothing}</td>`;
    };
    /** @param {ResultRow} row */
    const line = (row) => html`
      <tr class=${row.present || (!isOpen && row.step !== null) ? "" : "away"}>
        <th scope="row"><span class="name">${row.name}</span> <span class="credit">${row.is_removed ? say("removed") : row.step === null ? say("did not take part") : isOpen && !row.present ? say("away") : ""}</span></th>
        ${steps.map((_, at) => cell(row, at))}
      </tr>`;
    const key = Object.entries(OUTCOMES).map(
      ([outcome, { word }]) => html`<span>${outcomeMark(/** @type {keyof typeof OUTCOMES} */ (outcome))}${word}</span>`,
    );
    return html`
      <table>
        <thead><tr><th scope="col">${sayCount("{count} student", "{count} students", rows.length)}</th>${headings}</tr></thead>
        <tbody>${repeat(rows, (row) => row.number, line)}</tbody>
      </table>
      <p class="legend note" aria-hidden="true">${key}${isOpen ? html`<span><i class="here"></i>${say("Where they are")}</span>` : nothing}</p>`;
  }

  /**
   * Download the results, after marking whatever is still unmarked.
   * @param {string} id
   * @param {"xlsx" | "csv"} extension
   */
  async #download(id, extension) {
    const { messages, api } = this.#app;
    const run = () => messages.warnOfFailure(download(api.fetch(`runs/${id}/results.${extension}`)));
    const marking = this.marker.mark(id, true);
    if (await messages.during({ text: say("Marking what is left…"), afterMs: 400 }, marking)) return run();
    const holds = () => this.#app.state.results === id;
    return messages.offer(inTurn(UNCONFIRMED, this.marker.problem), { label: say("Download anyway"), run }, holds);
  }

  /** @param {() => Promise<void>} work */
  #showingRefusal(work) {
    return this.#app.messages.warnOfFailure(work());
  }

  async #poll() {
    const app = this.#app;
    for (this.#isPolling = true; app.state.results; ) {
      const id = app.state.results;
      if (id !== LATEST && app.state.connected) {
        try {
          const table = await app.api.request(`runs/${id}/table`);
          this.#problem.value = "";
          if (JSON.stringify(table) !== JSON.stringify(this.#table.value)) {
            this.#table.value = table;
            this.attempts.refresh();
          }
        } catch (error) {
          if (id === app.state.results) this.#problem.value = messageOf(error);
        }
      }
      const hasMoved = id === LATEST || id !== app.state.results;
      await sleep(hasMoved ? REFRESH_MS / 10 : REFRESH_MS);
    }
    this.#isPolling = false;
  }
}
