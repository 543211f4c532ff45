// A lesson as it is being edited: its steps, the one that is open, and Undo. Every edit makes a new lesson value.
import { signal } from "../../signals.js";
import { Saver } from "./saver.js";

/** @import { Signal } from "../../signals.js" */
/** @import { Lesson, OpenedLesson } from "../../net/protocol.js" */
/** @import { EditedStep } from "./requests.js" */

/** @typedef {{lesson: Lesson, at: number | null}} Version `at` is the open step's index. */

export const MAX_STEPS = 100;
const MOST_UNDO = 200;
/** Under this key `switchStep` keeps the fields of a step's earlier options. A symbol key is copied, but never saved. */
const SET_ASIDE = Symbol("set aside");

/** @typedef {Partial<EditedStep> & {[SET_ASIDE]?: Record<string, Partial<EditedStep>>}} StepChanges */

export class EditedLesson {
  /** @type {Signal<Version>} */
  #version;
  /** @type {Signal<{before: Version, after: Version, field?: string}[]>} */
  #done = signal([]);
  /** @type {Signal<{before: Version, after: Version}[]>} */
  #undone = signal([]);

  /**
   * @param {OpenedLesson} opened
   * @param {number} at
   */
  constructor(opened, at) {
    const { lesson } = opened;
    this.#version = signal({ lesson, at: lesson.step?.length ? Math.min(at, lesson.step.length - 1) : null });
    this.saver = new Saver(opened);
  }

  get lesson() {
    return this.#version.value.lesson;
  }

  /** @returns {EditedStep[]} */
  get steps() {
    return this.lesson.step ?? [];
  }

  get at() {
    return this.#version.value.at;
  }

  get step() {
    return this.at === null ? null : this.steps[this.at];
  }

  get canUndo() {
    return this.#done.value.length > 0;
  }

  get canRedo() {
    return this.#undone.value.length > 0;
  }

  /** @param {number} at */
  open(at) {
    this.#show({ lesson: this.lesson, at });
  }

  /**
   * @param {Partial<Lesson>} changes
   * @param {{at?: number | null, field?: string}} how Typing that goes on in one `field` is one step of Undo.
   */
  edit(changes, { at = this.at, field } = {}) {
    const [last, after] = [
      this.#done.value[this.#done.value.length - 1],
      { lesson: { ...this.lesson, ...changes }, at },
    ];
    if (field && last?.field === field && last.after === this.#version.value && !this.canRedo) last.after = after;
    else this.#done.value = [...this.#done.value.slice(1 - MOST_UNDO), { before: this.#version.value, after, field }];
    this.#undone.value = [];
    this.#show(after, Boolean(field));
  }

  /**
   * Change the open step. A key that is given as undefined is dropped.
   * @param {StepChanges} changes
   * @param {string} [field]
   */
  editStep(changes, field) {
    this.edit({ step: this.steps.map((step, at) => (at === this.at ? { ...step, ...changes } : step)) }, { field });
  }

  /**
   * Change an option of the open step, such as its kind. The old option's fields come back if it is chosen again.
   * @param {{from: string, to: string, keys: string[]}} option `keys` are the fields that go with it.
   * @param {object} fresh What the new option starts with, the first time.
   */
  switchStep({ from, to, keys }, fresh) {
    /** @type {StepChanges | null} */
    const step = this.step;
    const [fields, blank] = [step, null].map((one) =>
      Object.fromEntries(keys.map((key) => [key, one?.[/** @type {keyof EditedStep} */ (key)]])),
    );
    const aside = { ...step?.[SET_ASIDE], [from]: fields };
    this.editStep({ ...blank, ...(aside[to] ?? fresh), [SET_ASIDE]: aside });
  }

  /** @param {EditedStep} step */
  insert(step, at = this.steps.length) {
    this.edit({ step: [...this.steps.slice(0, at), step, ...this.steps.slice(at)] }, { at });
  }

  /** Swap the open step with the one at `to`. @param {number} to */
  move(to) {
    const [steps, from] = [[...this.steps], Number(this.at)];
    [steps[from], steps[to]] = [steps[to], steps[from]];
    this.edit({ step: steps }, { at: to });
  }

  /** Delete the open step. No step is open afterwards, so that the same Delete is not under the pointer again. */
  remove() {
    this.edit({ step: this.steps.filter((_, at) => at !== this.at) }, { at: null });
  }

  /** Put back the step that was deleted last, and keep whatever has been typed since. */
  bringBack() {
    const { lesson, at } =
      this.#done.value.filter(({ before }) => before.at !== null).pop()?.before ?? this.#version.value;
    if (at !== null && lesson.step) this.insert(lesson.step[at], at);
  }

  /** Take another version of the whole lesson. @param {Lesson} lesson */
  replace(lesson) {
    const count = lesson.step?.length ?? 0;
    const cleared = Object.fromEntries(Object.keys(this.lesson).map((key) => [key, undefined]));
    this.edit({ ...cleared, ...lesson }, { at: count ? Math.min(this.at ?? 0, count - 1) : null });
  }

  undo() {
    const edit = this.#done.value.at(-1);
    if (!edit) return;
    [this.#done.value, this.#undone.value] = [this.#done.value.slice(0, -1), [...this.#undone.value, edit]];
    this.#show(edit.before);
  }

  redo() {
    const edit = this.#undone.value.at(-1);
    if (!edit) return;
    [this.#undone.value, this.#done.value] = [this.#undone.value.slice(0, -1), [...this.#done.value, edit]];
    this.#show(edit.after);
  }

  /** @param {Version} version */
  #show(version, isTyping = false) {
    this.#version.value = version;
    this.saver.note(version.lesson, isTyping);
  }
}
