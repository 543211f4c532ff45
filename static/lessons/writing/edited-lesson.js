// A lesson as it is being edited: its steps, the one that is open, and Undo. Every edit makes a new lesson value.
import { Saver } from "./saver.js";

/** @import { Lesson, OpenedLesson } from "../../net/protocol.js" */
/** @import { Step } from "./requests.js" */

/** @typedef {{lesson: Lesson, at: number | null}} Version `at` is the open step's index. */

export const MAX_STEPS = 100;
const MOST_UNDO = 200;
/** Under this key a step has the fields of the options that it has left. A symbol is copied, but never saved. */
const SET_ASIDE = Symbol("set aside");

/** @typedef {Partial<Step> & {[SET_ASIDE]?: Record<string, Partial<Step>>}} StepChanges */

export class Draft {
  /** @type {Version} */
  #version;
  /** @type {{before: Version, after: Version, field?: string}[]} */
  #done = [];
  /** @type {{before: Version, after: Version}[]} */
  #undone = [];
  #onChange;

  /**
   * @param {OpenedLesson} opened
   * @param {number} at
   * @param {() => void} onChange
   */
  constructor(opened, at, onChange) {
    const { lesson } = opened;
    this.#version = { lesson, at: lesson.step?.length ? Math.min(at, lesson.step.length - 1) : null };
    this.#onChange = onChange;
    this.saver = new Saver(opened, onChange);
  }

  get lesson() {
    return this.#version.lesson;
  }

  /** @returns {Step[]} */
  get steps() {
    return this.lesson.step ?? [];
  }

  get at() {
    return this.#version.at;
  }

  get step() {
    return this.at === null ? null : this.steps[this.at];
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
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
    const [last, after] = [this.#done[this.#done.length - 1], { lesson: { ...this.lesson, ...changes }, at }];
    if (field && last?.field === field && last.after === this.#version && !this.canRedo) last.after = after;
    else this.#done = [...this.#done.slice(1 - MOST_UNDO), { before: this.#version, after, field }];
    this.#undone = [];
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
      Object.fromEntries(keys.map((key) => [key, one?.[/** @type {keyof Step} */ (key)]])),
    );
    const aside = { ...step?.[SET_ASIDE], [from]: fields };
    this.editStep({ ...blank, ...(aside[to] ?? fresh), [SET_ASIDE]: aside });
  }

  /** @param {Step} step */
  insert(step, at = this.steps.length) {
    this.edit({ step: [...this.steps.slice(0, at), step, ...this.steps.slice(at)] }, { at });
  }

  /** Swap the open step with the one at `to`. @param {number} to */
  move(to) {
    const [steps, from] = [[...this.steps], Number(this.at)];
    [steps[from], steps[to]] = [steps[to], steps[from]];
    this.edit({ step: steps }, { at: to });
  }

  /** No step is open afterwards, so that the same Delete is not under the pointer again. */
  remove() {
    this.edit({ step: this.steps.filter((_, at) => at !== this.at) }, { at: null });
  }

  /** Put back the step that was deleted last, and keep whatever has been typed since. */
  bringBack() {
    const { lesson, at } = this.#done.filter(({ before }) => before.at !== null).pop()?.before ?? this.#version;
    if (at !== null && lesson.step) this.insert(lesson.step[at], at);
  }

  /** Take another version of the whole lesson. @param {Lesson} lesson */
  replace(lesson) {
    const count = lesson.step?.length ?? 0;
    this.edit({ notes: "", step: [], ...lesson }, { at: count ? Math.min(this.at ?? 0, count - 1) : null });
  }

  undo() {
    const edit = this.#done.pop();
    if (!edit) return;
    this.#undone.push(edit);
    this.#show(edit.before);
  }

  redo() {
    const edit = this.#undone.pop();
    if (!edit) return;
    this.#done.push(edit);
    this.#show(edit.after);
  }

  /** @param {Version} version */
  #show(version, isTyping = false) {
    this.#version = version;
    this.saver.note(version.lesson, isTyping);
    this.#onChange();
  }
}
