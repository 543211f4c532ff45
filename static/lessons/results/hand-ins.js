// The Hand-ins dialog. It sends students' homework to the server, and asks the teacher about each one that is in doubt.
import { hideNamesToggle } from "../../class/people.js";
import { messageOf, request } from "../../net/api.js";
import { renderDialog } from "../../shell/dialog.js";
import { caveat, element, html, icon, iconButton, nothing, onSubmit, repeat } from "../../shell/dom.js";
import { signal } from "../../signals.js";
import { compareNames, inTurn, say, sayCount } from "../../words.js";
import { formOf } from "./hand-in-files.js";

/** @import { Signal } from "../../signals.js" */
/** @import { HandInReport, Settlement, UnsettledHandIn } from "../../net/protocol.js" */
/** @typedef {[label: string, labelForAll: string, choice: Settlement["choice"]]} Choice */

/** Each doubt's heading, and the choices that one press makes. @type {Record<UnsettledHandIn["doubt"], [string, ...Choice[]]>} */
const DOUBTS = {
  unknown: [say("New names"), ["", say("Add them all as new students"), "new"]],
  whose: [say("Whose is it?")],
  absent: [
    say("Which results?"),
    [say("With the class's"), say("Put all with the class's"), "class"],
    [say("As homework"), say("Keep all as homework"), "homework"],
  ],
  changed: [say("The lesson has changed"), [say("Take what fits"), say("Take what fits from all"), "changed"]],
  practice: [say("Practice copies"), [say("Take it anyway"), say("Take them all"), "practice"]],
  unusable: [say("Cannot be marked"), ["", say("Discard them all"), "discard"]],
};

export class HandInsDialog {
  #app;
  /** @type {Signal<HandInReport | null>} */
  #report = signal(null);
  /** Since the dialog was opened, or files were last added. */
  #counts = signal({ taken: 0, repeats: 0 });
  #problem = signal("");
  #requests = signal(0);
  #queue = Promise.resolve();

  /** @param {import("../../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  open() {
    this.#begin();
    return this.#settle({});
  }

  /**
   * @param {File[]} files
   * @param {FileSystemEntry[]} folders
   */
  add(files, folders = []) {
    const app = this.#app;
    this.#begin();
    return this.#send(async () =>
      (await request(app.api.url("hand-ins"), { method: "POST", body: await formOf(files, folders) })).json(),
    );
  }

  render() {
    const app = this.#app;
    renderDialog(app, "hand-ins", say("Hand-ins"), app.state.dialog === "hand-ins" ? this.#template() : nothing);
  }

  #template() {
    const [app, unsettled] = [this.#app, this.#report.value?.unsettled ?? []];
    const choose = iconButton(
      unsettled.length || this.#summary ? "outlined" : "primary",
      "folder-open",
      say("Choose files…"),
      () => element("hand-in-files").click(),
    );
    /** @param {ClipboardEvent} event */
    const paste = (event) => {
      event.preventDefault();
      const [files, text] = [[...(event.clipboardData?.files ?? [])], event.clipboardData?.getData("text/plain")];
      if (text || files.length) this.add(text ? [new File([text], "")] : files);
    };
    const adding = html`<div class="row even">${choose}<input aria-label=${say("Paste hand-ins")} placeholder=${say("Or paste them here")} @paste=${paste}></div>`;
    const status = html`${caveat(this.#problem.value)}<p role="status">${this.#requests.value ? say("Marking…") : this.#summary}</p>`;
    if (!unsettled.length)
      return html`
        ${status}
        <div class="drop-zone">
          <p><b>${say("Drop your students' hand-ins here")}</b></p>
          <p class="note">${say("They can be loose, in a folder or a zip, in emails, or in a form's spreadsheet.")}</p>
          ${adding}
        </div>
        ${this.#summary ? html`<div class="row even"><button class="primary" @click=${() => app.update({ dialog: null })}>${say("See the results")}</button></div>` : nothing}`;
    const sections = app.state.people?.hides_names
      ? html`<p class="note">${say("To settle them, you need to see students' names.")}</p>${hideNamesToggle(app)}`
      : Object.entries(DOUBTS).map(([doubt, [heading, ...choices]]) =>
          this.#section(
            heading,
            choices,
            unsettled.filter((one) => one.doubt === doubt),
          ),
        );
    return html`${status}${sections}${adding}`;
  }

  get #summary() {
    const [{ taken, repeats }, left] = [this.#counts.value, this.#report.value?.unsettled.length ?? 0];
    return inTurn(
      taken &&
        sayCount(
          "{count} hand-in has been added to the results.",
          "{count} hand-ins have been added to the results.",
          taken,
        ),
      repeats && sayCount("{count} was in already.", "{count} were in already.", repeats),
      left && sayCount("{count} is waiting for you.", "{count} are waiting for you.", left),
    );
  }

  /**
   * @param {string} heading
   * @param {Choice[]} choices
   * @param {UnsettledHandIn[]} rows
   */
  #section(heading, choices, rows) {
    if (!rows.length) return nothing;
    const ids = rows.flatMap((row) => row.ids);
    const isOneReason = rows.every(({ reason }) => reason === rows[0].reason) && rows.length > 1;
    const forAll = choices.map(([, label, choice], at) =>
      this.#button(label, at || choice === "discard" ? "outlined" : "primary", { ids, choice }),
    );
    return html`
      <section aria-label=${heading}>
        <div class="row"><h3>${heading}</h3>${rows.length > 1 ? forAll : nothing}</div>
        ${isOneReason ? html`<p class="note">${rows[0].reason}</p>` : nothing}
        <ul>${repeat(
          rows,
          (row) => `${row.ids[0]} ${row.likely}`,
          (row) => this.#row(row, choices, isOneReason ? "" : row.reason),
        )}</ul>
      </section>`;
  }

  /**
   * @param {UnsettledHandIn} row
   * @param {Choice[]} choices
   * @param {string} reason
   */
  #row({ ids, name, title, file, doubt, likely }, choices, reason) {
    const give = onSubmit((field) => {
      const student = Number(field("student"));
      this.#press(student ? { ids, choice: "student", student } : { ids, choice: "new" });
    });
    /** @param {[number, string]} student */
    const option = ([number, label]) => html`<option value=${number} ?selected=${number === likely}>${label}</option>`;
    const students = [...(this.#report.value?.students ?? [])].sort((one, other) => compareNames(one[1], other[1]));
    const chooser = () => html`
      <form class="row" @submit=${give}>
        <select name="student" aria-label=${say("Whose hand-in is from {name}", { name })}>
          <option value="">${say("A new student")}</option>
          ${repeat(students, ([number]) => number, option)}
        </select>
        <button class="outlined">${say("Take it")}</button>
      </form>`;
    const source = [title, name && file.split("/").slice(-2).join("/")].filter(Boolean).join(" · ");
    return html`
      <li>
        <div>
          <b>${name || file}</b>
          <p class="credit" title=${file}>${source}</p>
          ${reason ? html`<p class="note">${reason}</p>` : nothing}
        </div>
        <div class="row">
          ${doubt === "unknown" || doubt === "whose" ? chooser() : nothing}
          ${choices.map(([label, , choice]) => (label ? this.#button(label, "outlined", { ids, choice }) : nothing))}
          <button class="square" aria-label=${say("Discard")} title=${say("Discard")} @click=${() => this.#press({ ids, choice: "discard" })}>${icon("trash")}</button>
        </div>
      </li>`;
  }

  /** @type {(label: string, classes: string, settlement: Settlement) => unknown} */
  #button(label, classes, settlement) {
    return html`<button class=${classes} @click=${() => this.#press(settlement)}>${label}</button>`;
  }

  /** While a request is under way, the rows that are shown may be out of date. @param {Settlement} settlement */
  #press(settlement) {
    if (!this.#requests.value) this.#settle(settlement);
  }

  #begin() {
    if (!this.#requests.value) [this.#counts.value, this.#report.value] = [{ taken: 0, repeats: 0 }, null];
    this.#app.update({ dialog: "hand-ins" });
  }

  /** @param {Settlement} settlement */
  #settle(settlement) {
    return this.#send(() => this.#app.api.request("hand-ins/settle", settlement));
  }

  /** Requests go one at a time. Results is opened behind the dialog, where it has any programs run. @param {() => Promise<HandInReport>} ask */
  #send(ask) {
    const app = this.#app;
    [this.#requests.value, this.#problem.value] = [this.#requests.value + 1, ""];
    this.#queue = this.#queue.then(async () => {
      try {
        const [report, { taken, repeats }] = [await ask(), this.#counts.value];
        this.#counts.value = { taken: taken + report.taken, repeats: repeats + report.repeats };
        this.#report.value = report;
        const isOpen = app.state.dialog === "hand-ins";
        if (report.run_id && (isOpen || app.state.results)) await app.results?.open(report.run_id);
        if (!isOpen && this.#summary) app.messages.confirm(this.#summary);
      } catch (error) {
        this.#problem.value = messageOf(error);
        if (app.state.dialog !== "hand-ins") app.messages.warn(messageOf(error));
      }
      this.#requests.value -= 1;
    });
    return this.#queue;
  }
}
