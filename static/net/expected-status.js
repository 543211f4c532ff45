// The board's status as the page shows it. So that controls respond at once, a command may come with the fields that it
// is expected to change. Those are shown until the command is refused, or a frame that includes it arrives.
import { observe, untracked } from "../signals.js";

/** @import { Status } from "./protocol.js" */

export class ExpectedStatus {
  /** Null until the first frame, and then always the same object, with a signal for each field. @type {Readonly<Status> | null} */
  current = null;
  /** @type {Status | null} */
  #confirmed = null;
  /** @type {{expected: Partial<Status>, revision: number, done: () => void}[]} */
  #pending = [];

  constructor() {
    observe(this);
  }

  /** @param {Status} status A frame's. */
  confirm(status) {
    this.#confirmed = status;
    this.#settle();
  }

  /**
   * Resolves to the reply once the command is refused, or its result is in a frame.
   * @template {{revision?: number | null}} Reply
   * @param {Partial<Status>} expected
   * @param {Promise<Reply>} replied
   */
  async expect(expected, replied) {
    const pending = { expected, revision: Number.MAX_SAFE_INTEGER, done: () => {} };
    const seen = new Promise((done) => Object.assign(pending, { done }));
    this.#pending.push(pending);
    this.#settle();
    const reply = await replied;
    pending.revision = reply.revision ?? 0;
    this.#settle();
    await seen;
    return reply;
  }

  /** Stop waiting for frames of this board, because none will come. */
  abandon() {
    this.#settle(Number.POSITIVE_INFINITY);
  }

  /** Resolve the commands that `revision` includes, and work out the status again. */
  #settle(revision = this.#confirmed?.revision ?? 0) {
    for (const pending of this.#pending) if (pending.revision <= revision) pending.done();
    this.#pending = this.#pending.filter((pending) => pending.revision > revision);
    if (!this.#confirmed) return;
    const next = Object.assign({}, this.#confirmed, ...this.#pending.map(({ expected }) => expected));
    untracked(() => {
      this.current ??= observe({ ...next });
      const current = /** @type {Record<string, unknown>} */ (this.current);
      // Each frame has new arrays. One that equals the last is not assigned, so that nothing renders because of it.
      for (const [key, value] of Object.entries(next))
        if (!Array.isArray(value) || String(value) !== String(current[key])) current[key] = value;
    });
  }
}
