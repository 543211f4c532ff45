// My lessons, and the built-in ones. A deleted lesson keeps its place, with Undo, until the list is opened again.
import { messageOf } from "../../net/api.js";
import { element, html, icon, iconButton, nothing, repeat } from "../../shell/dom.js";
import { flush, signal } from "../../signals.js";
import { formatDate, say } from "../../words.js";
import { copyLesson, listLessons, newLesson, setDeleted } from "./requests.js";
import { coverPicture, lessonFacts, lessonName } from "./step-summary.js";

/** @import { Signal } from "../../signals.js" */
/** @import { LessonSummary } from "../../net/protocol.js" */
/** @typedef {Pick<import("../../app.js").App, "lessonsDrawer" | "messages">} Needs */

export class LessonList {
  title = say("Lessons");
  #app;
  /** @type {Signal<LessonSummary[] | null>} */
  #lessons = signal(null);
  /** The ids of the lessons that have had a row in the main list. They keep it even if they are then deleted. */
  #placed = new Set();
  #isBusy = false;

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
  }

  load() {
    return this.#run(null);
  }

  template() {
    const create = () => this.#run(async () => this.#app.lessonsDrawer?.edit(await newLesson()));
    const all = this.#lessons.value ?? [];
    const builtIn = all.filter((one) => !one.changed_at);
    const mine = all.filter((one) => one.changed_at && this.#placed.has(one.id));
    const deleted = all.filter((one) => !this.#placed.has(one.id));
    const folded = html`
      <details class="fold">
        <summary>${icon("chevron-right")}${say("Recently deleted")}<span class="credit">${say("Kept for 30 days")}</span></summary>
        ${this.#rows(deleted, say("Restore"))}
      </details>`;
    const lists = html`
      ${mine.length ? html`<h3>${say("My lessons")}</h3>${this.#rows(mine)}` : nothing}
      <h3>${say("Ready-made")}</h3>${this.#rows(builtIn)}
      ${deleted.length ? folded : nothing}`;
    return html`
      <div class="finder">
        <div class="row even">
          ${iconButton("outlined", "plus", say("New lesson"), create)}
          ${iconButton("outlined", "folder-open", say("Open a file"), () => element("open-file").click())}
        </div>
      </div>
      <div id="lesson-list" class="scroll">${this.#lessons.value ? lists : html`<p class="empty">${say("Loading…")}</p>`}</div>`;
  }

  /** @param {LessonSummary[]} lessons */
  #rows(lessons, restoreLabel = say("Undo")) {
    return repeat(
      lessons,
      ({ id }) => id,
      (lesson) => this.#row(lesson, restoreLabel),
    );
  }

  /**
   * Undo takes the place of Duplicate, so that Delete does not come back under the pointer.
   * @param {LessonSummary} lesson
   * @param {string} restoreLabel
   */
  #row(lesson, restoreLabel) {
    const { id, steps, cover, changed_at, deleted_at } = lesson;
    const name = lessonName(lesson);
    /** @type {(label: string, classes: string, face: unknown, work: () => Promise<unknown>) => unknown} */
    const tool = (label, classes, face, work) =>
      html`<button class=${classes} title=${label} aria-label=${say("{action} {name}", { action: label, name })} @click=${() => this.#run(work, id)}>${face}</button>`;
    const tools = deleted_at
      ? tool(restoreLabel, "outlined restore", restoreLabel, () => setDeleted(id, false))
      : html`
        ${tool(say("Duplicate"), "square", icon("copy"), () => copyLesson(id))}
        ${tool(say("Delete"), "square", icon("trash"), () => setDeleted(id, true))}`;
    const date = deleted_at ? say("Deleted") : changed_at && formatDate(changed_at);
    return html`
      <div id="lesson-${id}" class="entry-row">
        <button class="lesson-row" aria-label=${name} aria-describedby="about-${id}" ?disabled=${Boolean(deleted_at)} @click=${() => this.#app.lessonsDrawer?.open(id)}>
          ${coverPicture(cover)}
          <span class="words">
            <strong>${name}</strong>
            <span id="about-${id}" class="about">
              ${cover.summary ? html`<span>${cover.summary}</span>` : nothing}
              <span class="note">${lessonFacts(cover, steps)}</span>
              ${date ? html`<span class="note">${date}</span>` : nothing}
            </span>
          </span>
        </button>
        ${changed_at ? tools : nothing}
      </div>`;
  }

  /**
   * @param {(() => Promise<unknown>) | null} work
   * @param {string} [id] The lesson whose row keeps the focus, if the button that had it goes.
   */
  async #run(work, id) {
    if (this.#isBusy) return;
    this.#isBusy = Boolean(work); // Merely loading the list must not swallow a click.
    try {
      await work?.();
      this.#lessons.value = await listLessons();
      for (const lesson of this.#lessons.value) if (!lesson.deleted_at) this.#placed.add(lesson.id);
    } catch (error) {
      this.#app.messages.warn(messageOf(error));
    }
    if (work) this.#isBusy = false;
    flush();
    const button = element(`lesson-${id}`)?.querySelector("button:enabled");
    if (button instanceof HTMLElement && document.activeElement === element("drawer-title")) button.focus();
  }
}
