// A student's work on an exported lesson: kept in their browser, and packed as a hand-in.
// docs/reference/homework.md describes a hand-in, which every later Lifeboard must be able to read.

import { randomId } from "../net/api.js";
import { signal } from "../signals.js";
import { store, stored } from "../storage.js";
import { gzipSync, strFromU8, strToU8 } from "../vendor/fflate/esm/browser.js";

/** @import { PageContents, StepData } from "../net/protocol.js" */

/**
 * @typedef {{cells?: [number, number][], text?: string, isFinal?: boolean}} Answer
 * @typedef {{id: string, name: string, step: number, count: number, answers: Record<string, Answer>}} Saved
 *   `count` rises with each change. The answers are by their steps' keys, so they outlast an edit to another step.
 */

const LINE = /.{1,60}/g;

/** @returns {Saved} */
const blank = () => ({ id: randomId(), name: "", step: 0, count: 0, answers: {} });

export class Work {
  #contents;
  #key;
  #saved;
  /** False if this browser keeps nothing, so that the work lasts only until the page closes. */
  isKept = signal(true);

  /**
   * @param {PageContents} contents
   * @param {() => void} onOtherTab Called when another tab has changed the work.
   */
  constructor(contents, onOtherTab) {
    this.#contents = contents;
    this.#key = `lifeboard.${contents.is_practice ? "practice" : "homework"}.${contents.lesson_id}`;
    this.#saved = signal(this.#load());
    this.isKept.value = store(this.#key, this.saved);
    addEventListener("storage", ({ key }) => {
      const loaded = this.#load();
      if (key !== this.#key || (loaded.id === this.saved.id && loaded.count === this.saved.count)) return;
      this.#saved.value = { ...loaded, step: this.saved.step };
      onOtherTab();
    });
    addEventListener("beforeunload", (event) => !this.isKept.value && this.saved.count && event.preventDefault());
  }

  get saved() {
    return this.#saved.value;
  }

  /** @param {Partial<Saved>} changes */
  change(changes) {
    this.#saved.value = { ...this.saved, ...changes };
    this.isKept.value = store(this.#key, this.saved);
  }

  /** @type {(step: StepData) => Answer} */
  answerTo({ key }) {
    return this.saved.answers[key] ?? {};
  }

  /** @type {(step: StepData, changes: Answer) => void} */
  answer(step, changes) {
    const { answers, count } = this.saved;
    this.change({ count: count + 1, answers: { ...answers, [step.key]: { ...this.answerTo(step), ...changes } } });
  }

  /** To predict that nothing will be alive is an answer. @param {StepData} step */
  isAnswered(step) {
    const { cells, text, isFinal } = this.answerTo(step);
    return Boolean(cells?.length || text?.trim() || isFinal);
  }

  /** Begin again as someone else. Returns a function that undoes this. */
  startAfresh() {
    const before = this.saved;
    this.change(blank());
    return () => this.change(before);
  }

  /** The hand-in, as text that outlasts an email's wrapping and quoting. */
  packed() {
    const [{ title, lesson_id, is_practice, steps = [] }, { id, name, count }] = [this.#contents, this.saved];
    const answers = steps.flatMap((step, at) => {
      const { cells = [], text = "" } = this.answerTo(step);
      return this.isAnswered(step) ? [{ step: at, cells, text }] : [];
    });
    const keys = steps.map(({ key }) => key);
    const handIn = { lesson: lesson_id, title, is_practice, keys, name: name.trim(), browser: id, count, answers };
    const code = btoa(strFromU8(gzipSync(strToU8(JSON.stringify(handIn)), { mtime: 0 }), true)).replace(/=/g, "");
    // The server looks for these markers, so they are not translated.
    return [
      `${name.trim()}: ${title}`,
      "[Lifeboard hand-in 1]",
      ...(code.match(LINE) ?? []),
      "[End of hand-in]\n",
    ].join("\n");
  }

  /** @returns {Saved} */
  #load() {
    return { ...blank(), ...stored(this.#key) };
  }
}
