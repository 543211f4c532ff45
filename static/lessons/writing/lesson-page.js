// One lesson: its notes and steps, and the ways to start, change, download and print it.

import { guestsHere } from "../../class/people.js";
import { download } from "../../drawers/files.js";
import { messageOf, request } from "../../net/api.js";
import { html, icon, iconButton, nothing, onSubmit } from "../../shell/dom.js";
import { signal } from "../../signals.js";
import { inTurn, say } from "../../words.js";
import { KINDS } from "../kinds/kinds.js";
import { startLesson } from "../start.js";
import { openHomework } from "./homework-dialog.js";
import { copyLesson, loadLesson } from "./requests.js";
import { StartOptions } from "./start-options.js";
import { lessonName, stepName, stepPicture } from "./step-summary.js";
import { whatIsUnfinished } from "./unfinished.js";

/** @import { Signal } from "../../signals.js" */
/** @import { OpenedLesson } from "../../net/protocol.js" */

const NOT_YET = {
  started: say("This lesson cannot be started yet."),
  tried: say("This lesson cannot be tried yet."),
  printed: say("This lesson cannot be printed yet."),
  downloaded: say("This lesson cannot be downloaded yet."),
  set: say("This lesson cannot be set yet."),
};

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
    return this.#opened.value ? lessonName(this.#opened.value.lesson) : say("Lesson");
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
      return html`<div id="lesson-page" class="scroll"><p class="empty">${this.#problem.value || say("Loading…")}</p></div>`;
    const { notes, step: steps = [] } = opened.lesson;
    const start = () => this.#ifFinished(opened, "started", () => this.#options.start({ lesson: id }));
    const tryIt = () =>
      this.#ifFinished(opened, "tried", () =>
        startLesson(app, { lesson: id, as_student: true, own_pace: true, step: 0 }),
      );
    const folded = html`
      <details class="fold notes">
        <summary>${icon("chevron-right")}${say("Notes")}<span class="credit">${notes}</span></summary>
        <p>${notes}</p>
      </details>`;
    const setsForClass = guestsHere(app.state.people) || !this.#options.isHere;
    return html`
      <div id="lesson-page" class="scroll">
        ${this.#tools(opened)}
        ${notes ? folded : nothing}
        ${setsForClass && steps.length ? html`<p class="note">${say("Choosing a step sets it for the class.")}</p>` : nothing}
        ${steps.length ? html`<ol>${steps.map((_, at) => this.#stepRow(opened, at))}</ol>` : html`<p class="empty">${say("This lesson has no steps yet.")}</p>`}
      </div>
      <form class="lesson-footer" @submit=${onSubmit(start)}>
        ${this.#options.template()}
        <div class="row even">
          <button type="button" class="outlined" @click=${tryIt}>${say("Try as a student")}</button>
          <button class="primary">${icon("play")}${say("Start lesson")}</button>
        </div>
      </form>`;
  }

  /** @param {OpenedLesson} opened */
  #tools(opened) {
    const { id, revision } = opened;
    const edit = () =>
      this.#run(async () => this.#app.lessonsDrawer?.edit(await (revision ? loadLesson : copyLesson)(id)));
    const downloadFile = () => download(request(`/api/lessons/${id}/file`));
    /** @type {(path: string, label: string, spoken: string) => unknown} */
    const print = (path, label, spoken) => {
      /** @param {Event} event */
      const check = (event) => this.#isFinished(opened, "printed") || event.preventDefault();
      return html`<a class="button" href="/lessons/${id}/${path}" target="_blank" aria-label=${spoken} @click=${check}>${icon("printer")}${label}</a>`;
    };
    return html`
      <div class="lesson-tools">
        ${iconButton("", "pencil", revision ? say("Edit") : say("Copy and change"), edit)}
        ${iconButton("", "download", say("Download"), () => this.#ifFinished(opened, "downloaded", downloadFile))}
        ${iconButton("", "house", say("Homework"), () => this.#isFinished(opened, "set") && openHomework(this.#app, id))}
        ${print("worksheet", say("Worksheet"), say("Print worksheet"))}
        ${print("key", say("Answer key"), say("Print answer key"))}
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
    const solved = html`<span class="solved">${icon("check")}${say("Solved")}</span>`;
    return html`
      <li>
        <button class="lesson-row" aria-label=${stepName(step)} aria-describedby="step-state-${at}" @click=${choose}>
          ${stepPicture(step)}
          <span class="words">
            <strong>${stepName(step)}</strong>
            <span class="note">${at + 1}. ${KINDS[step.kind].name}${step.title && step.text ? ` · ${step.text}` : ""}</span>
          </span>
          <span id="step-state-${at}">${problem ? html`<span class="unfinished">${say("Unfinished")}</span>` : isSolved ? solved : icon("play")}</span>
        </button>
      </li>`;
  }

  /**
   * If the lesson is not finished, this says what it lacks.
   * @param {OpenedLesson} opened
   * @param {keyof typeof NOT_YET} done
   */
  #isFinished(opened, done) {
    const unfinished = whatIsUnfinished(opened.problems);
    if (unfinished) this.#app.messages.warn(inTurn(NOT_YET[done], unfinished));
    return !unfinished;
  }

  /**
   * @param {OpenedLesson} opened
   * @param {keyof typeof NOT_YET} done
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
