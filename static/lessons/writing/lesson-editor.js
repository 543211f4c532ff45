// The editor: the lesson's title, a strip of its steps, and the form for the open one, whose board is beside it.
import { rectOf } from "../../board/rects.js";
import { outline } from "../../learn/signs.js";
import { element, html, icon, iconButton, nothing, sayMarked } from "../../shell/dom.js";
import { isTouchScreen } from "../../shell/layout.js";
import { flush, observe } from "../../signals.js";
import { inTurn, listed, say } from "../../words.js";
import { startLesson } from "../start.js";
import { coverForm } from "./cover-form.js";
import { EditedLesson, MAX_STEPS } from "./edited-lesson.js";
import { editorNotices } from "./editor-notices.js";
import { fold, lineField, squareButton, textField, warnIfCut } from "./fields.js";
import { objectNames } from "./requests.js";
import { StepBoard, subjectOf } from "./step-board.js";
import { stepForm } from "./step-form.js";
import { stepName, stepPicture } from "./step-summary.js";
import { whatIsUnfinished } from "./unfinished.js";

/** @typedef {Pick<import("../../app.js").App, "lesson" | "api" | "editor" | "messages" | "outbox" | "state" | "status" | "update" | "viewport">} Needs */

export class LessonEditor {
  title = say("Edit lesson");
  /** What a goal may ask to be left, by its key in a lesson. @type {Record<string, string>} */
  objectNames = {};
  #isBusy = false;

  /**
   * @param {Needs} app
   * @param {import("../../net/protocol.js").OpenedLesson} opened
   * @param {number} at
   */
  constructor(app, opened, at) {
    this.app = app;
    this.edited = new EditedLesson(opened, at);
    this.board = new StepBoard(app, this.edited);
    observe(this, ["objectNames"]);
  }

  async load() {
    this.objectNames = await objectNames().catch(() => this.objectNames);
  }

  /** Keep the open step in sight in the strip. */
  showOpenStep() {
    element("drawer")
      .querySelector('.strip [aria-current="true"]')
      ?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    const before = subjectOf(this.edited.step);
    this.edited[direction]();
    if (subjectOf(this.edited.step) !== before) this.board.follow();
  }

  /** Outline the cells to predict, or those that may be drawn in. @param {import("../../board/painter.js").PaintTarget} target */
  paint(target) {
    const { step } = this.edited;
    const rect = rectOf((step?.frame ?? step?.goal?.draw_in)?.map(String));
    if (rect && !this.app.state.run) outline(target, rect, target.colours.accent);
  }

  headerTools() {
    const { saver, canUndo, canRedo } = this.edited;
    return html`
      <div class="editor-tools">
        <span id="lesson-saved" class="credit">${saver.failure ? say("Not saved") : saver.isSaved ? say("Saved") : say("Saving…")}</span>
        ${squareButton(say("Undo in the lesson"), "undo-2", canUndo && (() => this.travel("undo")))}
        ${squareButton(say("Redo in the lesson"), "redo-2", canRedo && (() => this.travel("redo")))}
      </div>`;
  }

  template() {
    const { app, edited } = this;
    const { lesson, steps, step, at } = edited;
    const form = step && at !== null ? stepForm(this, step, at) : this.#noStep();
    const notes = textField(say("Notes for the teacher"), say("Students never see these."), lesson.notes, (notes) =>
      edited.edit({ notes }, { field: "notes" }),
    );
    return html`
      <div id="lesson-editor" class="scroll" @beforeinput=${warnIfCut(app)}>
        ${lineField(say("Lesson title"), say("Untitled lesson"), lesson.title, (title) => edited.edit({ title }, { field: "lesson" }))}
        ${steps.length ? this.#strip() : nothing}
        ${form}
        ${fold(say("Notes for the teacher"), notes)}
        ${fold(say("In the list of lessons"), coverForm(edited))}
      </div>
      <div class="lesson-footer">
        ${editorNotices(this)}
        <div class="row">
          <button class="outlined square draw" aria-label=${say("Draw on the board")} @click=${() => app.update({ drawer: null })}>${icon("pencil")}</button>
          <button class="primary add" data-action="Add ${steps.length}" @click=${() => this.#add(() => this.board.add())}>${say("Add this board as a step")}</button>
          <button class="outlined try" aria-label=${say("Try as a student")} ?disabled=${!steps.length} @click=${() => this.#try()}>${sayMarked("Try<span> as a student</span>")}</button>
        </div>
      </div>`;
  }

  #strip() {
    const { edited, board } = this;
    const tiles = edited.steps.map((step, at) => {
      const open = () => {
        edited.open(at);
        board.follow();
      };
      const isUnfinished = Boolean(edited.saver.problems[at]);
      return html`
        <button class=${isUnfinished ? "lacks" : ""} title=${stepName(step)} aria-current=${at === edited.at} @click=${open}
          aria-label=${listed([say("Step {number}: {name}", { number: at + 1, name: stepName(step) }), isUnfinished && say("unfinished")])}>
          ${stepPicture(step)}<span class="number">${at + 1}</span>
        </button>`;
    });
    return html`
      <div class="strip" role="group" aria-label=${say("Steps")}>
        ${tiles}
        <button class="blank" title=${say("Add a blank step")} aria-label=${say("Add a blank step")} @click=${() => this.#addBlank()}>${icon("plus")}</button>
      </div>`;
  }

  #noStep() {
    if (this.edited.steps.length) {
      const undo = iconButton("outlined", "undo-2", say("Bring it back"), () => {
        this.edited.bringBack();
        this.board.follow();
      });
      return html`<div class="empty"><p>${say("The step has been deleted.")}</p>${undo}</div>`;
    }
    return html`
      <div class="empty">
        <span class="badge">${icon("pencil")}</span>
        <strong>${say("Start with a board")}</strong>
        <p>${say("Draw a few cells or open a pattern, add the board as a step, and type a sentence.")}</p>
        ${iconButton("outlined", "plus", say("Add a blank step"), () => this.#addBlank())}
      </div>`;
  }

  #addBlank() {
    return this.#add(async () => {
      this.edited.insert({ kind: "show" });
      this.board.follow();
    });
  }

  /** @param {() => Promise<void>} addStep */
  async #add(addStep) {
    const count = this.edited.steps.length;
    if (count >= MAX_STEPS)
      return this.app.messages.warn(say("A lesson has at most {most} steps.", { most: MAX_STEPS }));
    await this.#run(addStep);
    flush();
    const text = element("drawer").querySelector(".step-tools + .fields > textarea");
    if (this.edited.steps.length > count && text instanceof HTMLElement && !isTouchScreen()) text.focus();
  }

  #try() {
    const { app, edited } = this;
    return this.#run(async () => {
      if (!(await edited.saver.flush())) return;
      const unfinished = whatIsUnfinished(edited.saver.problems);
      if (unfinished) return app.messages.warn(inTurn(say("This lesson cannot be tried yet."), unfinished));
      const start = { lesson: edited.saver.id, step: edited.at ?? 0, as_student: true, own_pace: true };
      await startLesson(app, start);
    });
  }

  /** @param {() => Promise<void>} work */
  async #run(work) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    await work();
    this.#isBusy = false;
  }
}
