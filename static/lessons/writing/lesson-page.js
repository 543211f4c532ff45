// One lesson: its notes and steps, and the ways to start, change, download and print it.

import { guestsHere } from "../../class/people.js";
import { download } from "../../drawers/files.js";
import { messageOf, request } from "../../net/api.js";
import { html, icon, iconButton, nothing, onSubmit } from "../../shell/dom.js";
import { signal } from "../../signals.js";
import { KINDS } from "../kinds/kinds.js";
import { startLesson } from "../start.js";
import { openHomework } from "./homework-dialog.js";
import { copyLesson, loadLesson } from "./requests.js";
import { StartOptions } from "./start-options.js";
import { lessonName, stepName, stepPicture } from "./step-summary.js";
import { whatIsUnfinished } from "./unfinished.js";

/** @import { Signal } from "../../signals.js" */
/** @import { OpenedLesson } from "../../net/protocol.js" */

export class LessonPage {
  #app;
  #id;
  #options;
  /** @type {Signal<OpenedLesson | null>} */
  #opened = signal(null);
  #problem = signal("");
  #isBusy = false;

  /**
   * @param {import("../../app.js").App} app
   * @param {string} id
   */
  constructor(app, id) {
    this.#app = app;
    this.#id = id;
    this.#options = new StartOptions(app);
  }

  get title() {
    return this.#opened.value ? lessonName(this.#opened.value.lesson) : "Lesson";
  }

  async load() {
    this.#options.load();
    try {
      this.#opened.value = await loadLesson(this.#id);
    } catch (error) {
      [this.#opened.value, this.#problem.value] = [null, messageOf(error)];
    }
  }

  template() {
    const [app, opened, id] = [this.#app, this.#opened.value, this.#id];
    if (!opened)
      return html`<div id="lesson-page" class="scroll"><p class="empty">${this.#problem.value || "Loading…"}</p></div>`;
    const { notes, step: steps = [] } = opened.lesson;
    const start = () => this.#ifFinished(opened, "started", () => this.#options.start({ lesson: id }));
    const tryIt = () =>
      this.#ifFinished(opened, "tried", () =>
        startLesson(app, { lesson: id, as_student: true, own_pace: true, step: 0 }),
      );
    const folded = html`
      <details class="fold notes">
        <summary>${icon("chevron-right")}Notes<span class="credit">${notes}</span></summary>
        <p>${notes}</p>
      </details>`;
    const setsForClass = guestsHere(app.state.people) || !this.#options.isHere;
    return html`
      <div id="lesson-page" class="scroll">
        ${this.#tools(opened)}
        ${notes ? folded : nothing}
        ${setsForClass && steps.length ? html`<p class="note">Choosing a step sets it for the class.</p>` : nothing}
        ${steps.length ? html`<ol>${steps.map((_, at) => this.#stepRow(opened, at))}</ol>` : html`<p class="empty">This lesson has no steps yet.</p>`}
      </div>
      <form class="lesson-footer" @submit=${onSubmit(start)}>
        ${this.#options.template()}
        <div class="row even">
          <button type="button" class="outlined" @click=${tryIt}>Try as a student</button>
          <button class="primary">${icon("play")}Start lesson</button>
        </div>
      </form>`;
  }

  /** @param {OpenedLesson} opened */
  #tools(opened) {
    const { id, revision } = opened;
    const edit = () =>
      this.#run(async () => this.#app.lessonsDrawer?.edit(await (revision ? loadLesson : copyLesson)(id)));
    const downloadFile = () => download(request(`/api/lessons/${id}/file`));
    /** @type {(path: string, label: string) => unknown} */
    const print = (path, label) => {
      /** @param {Event} event */
      const check = (event) => this.#isFinished(opened, "printed") || event.preventDefault();
      return html`<a class="button" href="/lessons/${id}/${path}" target="_blank" aria-label="Print ${label.toLowerCase()}" @click=${check}>${icon("printer")}${label}</a>`;
    };
    return html`
      <div class="lesson-tools">
        ${iconButton("", "pencil", revision ? "Edit" : "Copy and change", edit)}
        ${iconButton("", "download", "Download", () => this.#ifFinished(opened, "downloaded", downloadFile))}
        ${iconButton("", "house", "Homework", () => this.#isFinished(opened, "set") && openHomework(this.#app, id))}
        ${print("worksheet", "Worksheet")}
        ${print("key", "Answer key")}
      </div>`;
  }

  /**
   * @param {OpenedLesson} opened
   * @param {number} at
   */
  #stepRow(opened, at) {
    const [step, problem] = [(opened.lesson.step ?? [])[at], opened.problems[at]];
    const start = () => this.#options.start({ lesson: this.#id, step: at, is_one_step: true });
    const choose = () =>
      problem ? this.#app.lessonsDrawer?.edit(opened, at) : this.#ifFinished(opened, "started", start);
    const isSolved = step.id && this.#app.state.solved.includes(step.id);
    const solved = html`<span class="solved">${icon("check")}Solved</span>`;
    return html`
      <li>
        <button class="lesson-row" aria-label=${stepName(step)} aria-describedby="step-state-${at}" @click=${choose}>
          ${stepPicture(step)}
          <span class="words">
            <strong>${stepName(step)}</strong>
            <span class="note">${at + 1}. ${KINDS[step.kind].name}${step.title && step.text ? ` · ${step.text}` : ""}</span>
          </span>
          <span id="step-state-${at}">${problem ? html`<span class="unfinished">Unfinished</span>` : isSolved ? solved : icon("play")}</span>
        </button>
      </li>`;
  }

  /**
   * If the lesson is not finished, this says what it lacks.
   * @param {OpenedLesson} opened
   * @param {string} done What it cannot be yet, such as "printed".
   */
  #isFinished(opened, done) {
    const unfinished = whatIsUnfinished(opened.problems);
    if (unfinished) this.#app.messages.warn(`This lesson cannot be ${done} yet. ${unfinished}`);
    return !unfinished;
  }

  /**
   * @param {OpenedLesson} opened
   * @param {string} done
   * @param {() => Promise<unknown>} work
   */
  #ifFinished(opened, done, work) {
    if (this.#isFinished(opened, done)) this.#run(work);
  }

  /** @param {() => Promise<unknown>} work */
  async #run(work) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    await this.#app.messages.warnOfFailure(work());
    this.#isBusy = false;
  }
}
