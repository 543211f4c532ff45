// Saves a lesson as it is edited, one request at a time, and tries again until that works.
import { messageOf, NeedsConsentError, UnreachableError } from "../../net/api.js";
import { observe, signal } from "../../signals.js";
import { loadLesson, saveLesson } from "./requests.js";

/** @import { Signal } from "../../signals.js" */
/** @import { Lesson, OpenedLesson } from "../../net/protocol.js" */

const TYPING_MS = 300;
const RETRY_MS = 2000;

export class Saver {
  /** Why the last save failed, if it did. */
  failure = "";
  /** Whether the last save failed because another tab has saved since. Saving then waits for `catchUp`. */
  isBehind = false;
  #saved;
  #latest;
  /** A request that failed may still have been stored, so it is sent again before anything newer.
   * @type {Signal<Lesson | null>} */
  #unanswered = signal(null);
  #queue = Promise.resolve();
  #timer = 0;

  /** @param {OpenedLesson} opened */
  constructor({ id, revision, lesson, problems }) {
    this.id = id;
    this.revision = Number(revision);
    /** What each step lacked when it was last saved. */
    this.problems = problems;
    this.#saved = signal(lesson);
    this.#latest = signal(lesson);
    observe(this, ["failure", "isBehind", "problems"]);
  }

  get isSaved() {
    return this.#latest.value === this.#saved.value && !this.#unanswered.value;
  }

  /**
   * @param {Lesson} lesson
   * @param {boolean} isTyping
   */
  note(lesson, isTyping) {
    if (lesson === this.#latest.value) return;
    this.#latest.value = lesson;
    this.#saveIn(isTyping ? TYPING_MS : 0);
  }

  /** Save now. Resolves to whether all is saved. */
  async flush() {
    this.#queue = this.#queue.then(() => this.#save());
    await this.#queue;
    return this.isSaved;
  }

  /** Go on from the stored revision, so that the next save replaces it. Resolves to the stored lesson. */
  async catchUp() {
    const { revision, lesson } = await loadLesson(this.id);
    [this.revision, this.#saved.value, this.isBehind] = [Number(revision), lesson, false];
    this.#saveIn(0);
    return lesson;
  }

  /** Give up whatever has not been saved. */
  stop() {
    [this.#latest.value, this.#unanswered.value] = [this.#saved.value, null];
  }

  /** @param {number} ms */
  #saveIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), ms);
  }

  async #save() {
    try {
      while (!this.isSaved && !this.isBehind) {
        const lesson = this.#unanswered.value ?? this.#latest.value;
        this.#unanswered.value = lesson;
        const { revision, problems } = await saveLesson(this.id, this.revision, lesson);
        [this.revision, this.problems, this.#saved.value, this.#unanswered.value] = [revision, problems, lesson, null];
      }
      if (!this.isBehind) this.failure = "";
    } catch (error) {
      [this.failure, this.isBehind] = [messageOf(error), error instanceof NeedsConsentError];
      if (!(error instanceof UnreachableError)) this.#unanswered.value = null;
      if (!this.isBehind) this.#saveIn(RETRY_MS);
    }
  }
}
