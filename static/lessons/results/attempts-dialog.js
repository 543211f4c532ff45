// The work at one step, which the teacher can mark here: all of one student's tries, or each student's try that counts.
import { openGallery } from "../../class/gallery-dialog.js";
import { messageOf } from "../../net/api.js";
import { renderDialog } from "../../shell/dialog.js";
import { caveat, html, iconButton, nothing } from "../../shell/dom.js";
import { signal } from "../../signals.js";
import { byName, inTurn, say } from "../../words.js";
import { KINDS, titleOf } from "../kinds/kinds.js";
import { NOTES, outcomeMark } from "../outcomes.js";

/** @import { Signal } from "../../signals.js" */
/** @import { AttemptView, ResultRow, Results, StepResults } from "../../net/protocol.js" */
/** @typedef {Pick<import("../../app.js").App, "api" | "learn" | "messages" | "results" | "settings" | "state" | "update">} Needs */

export class AttemptsDialog {
  #app;
  /** @type {Signal<{table: Results, step: number, row?: ResultRow} | null>} */
  #subject = signal(null);
  /** @type {Signal<StepResults | null>} */
  #results = signal(null);
  #problem = signal("");

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
  }

  /**
   * @param {Results} table
   * @param {number} step
   * @param {ResultRow} [row]
   */
  open(table, step, row) {
    [this.#subject.value, this.#results.value, this.#problem.value] = [{ table, step, row }, null, ""];
    this.#app.update({ dialog: "attempts" });
    this.refresh();
  }

  async refresh() {
    const subject = this.#subject.value;
    if (!subject || this.#app.state.dialog !== "attempts") return;
    const { table, step, row } = subject;
    try {
      const results = await this.#app.api.request(`runs/${table.id}/${step}?guest=${row?.number ?? ""}`);
      if (subject === this.#subject.value) this.#results.value = results;
    } catch (error) {
      this.#problem.value = messageOf(error);
    }
  }

  render() {
    const [app, results] = [this.#app, this.#results.value];
    if (!this.#subject.value || app.state.dialog !== "attempts") return renderDialog(app, "attempts", "", nothing);
    const { table, step, row } = this.#subject.value;
    const heading = table.steps[step];
    const contents = html`
      ${caveat(this.#problem.value)}
      <p class="note">${heading.text}</p>
      ${heading.is_drawn && !row && results?.attempts.length ? iconButton("outlined gallery", "images", say("Gallery"), () => openGallery(app, { run: table.id, step })) : nothing}
      <ul class="attempts of-${heading.kind}">${results && byName(results.attempts).map((attempt) => this.#attempt(attempt, results))}</ul>
      ${results?.attempts.length === 0 ? html`<p class="empty">${say("No one has answered yet.")}</p>` : nothing}`;
    return renderDialog(
      app,
      "attempts",
      row ? say("{name}: {title}", { name: row.name, title: titleOf(heading) }) : titleOf(heading),
      contents,
    );
  }

  /**
   * @param {AttemptView} attempt
   * @param {StepResults} results
   */
  #attempt(attempt, results) {
    const { guest, name, order, try_number, text, is_right, verdict, was_collected, notes } = attempt;
    const app = this.#app;
    const { table, step, row } = /** @type {{table: Results, step: number, row?: ResultRow}} */ (this.#subject.value);
    const kind = KINDS[results.step.kind];
    const path = /** @type {const} */ (`runs/${table.id}/${step}/${guest}/${order}`);
    const showBoard = () =>
      this.#act(async () => {
        if (app.results) app.results.leftAt = table.id;
        await app.api.request(`${path}/show`, {});
        app.update({ dialog: null, wall: false });
      });
    /** @type {(label: string, is_right: boolean | null, for_everyone?: boolean) => unknown} */
    const markButton = (label, is_right, for_everyone = false) =>
      html`<button class="outlined" @click=${() => this.#act(() => app.api.request(`${path}/mark`, { is_right, for_everyone }))}>${label}</button>`;
    const isRight = try_number ? is_right : null;
    const marks =
      notes.includes("overruled") && !attempt.is_accepted
        ? [markButton(say("Undo my mark"), null)]
        : [
            isRight !== true && markButton(say("Mark right"), true),
            try_number && isRight !== false && markButton(say("Mark not right"), false),
          ];
    if (attempt.is_accepted) marks.push(markButton(say("Stop accepting it"), null, true));
    else if (kind.isWritten?.(results.step) && (!isRight || notes.includes("overruled")))
      marks.push(markButton(say("Accept from everyone"), true, true));
    const remarks = [
      verdict,
      was_collected && say("It was taken as it stood, as a draft."),
      ...notes.map((note) => NOTES[note].sentence),
    ];
    const goBack = () => this.open(table, step, row);
    /** @param {import("../../net/protocol.js").Task} task */
    const showProgram = (task) =>
      app.learn.withPrograms((dialog) => dialog.show({ title: `${name}'s program`, text, task, goBack }));
    const { shown, button } = kind.result?.(attempt, results.step, { showBoard, showProgram }) ?? {};
    const outcome = !try_number ? "started" : is_right === null ? "answered" : is_right ? "right" : "wrong";
    const which = try_number ? say("Try {number}", { number: try_number }) : say("Not handed in");
    return html`
      <li>
        <div class="row">${outcomeMark(outcome)}<b class="name">${row ? which : name}</b>${!row && try_number !== 1 ? html`<span class="credit">${which}</span>` : nothing}</div>
        ${shown}
        <p class="note">${inTurn(...remarks)}</p>
        <div class="marking">${marks.filter(Boolean)}</div>
        ${button}
      </li>`;
  }

  /** @param {() => Promise<unknown>} change */
  async #act(change) {
    this.#problem.value = await change().then(() => "", messageOf);
    await this.refresh();
  }
}
