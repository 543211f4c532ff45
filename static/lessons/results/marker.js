// Marks a class's work in the background, in a host's page. A verdict from a student's browser can be forged, so each program
// that counts is run again here. The same requests have the server judge the drawings that were never checked.
import { messageOf, sleep } from "../../net/api.js";
import { observe, signal } from "../../signals.js";

/** @import { UnmarkedProgram } from "../../net/protocol.js" */
/** @typedef {Pick<import("../../app.js").App, "api" | "hasRight" | "results" | "state">} Needs */

const [REST_MS, RETRY_MS] = [500, 15_000];

export class Marker {
  #app;
  /** Why marking has stopped, if it has. */
  problem = "";
  #queue = Promise.resolve(true);
  #isBusy = signal(false);
  /** The class's run that this page was last in, or has just left. */
  #lastRun = "";
  /** Runs that this page has left, whose last drafts may need marking. @type {Set<string>} */
  #ended = new Set();

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
    observe(this);
  }

  sync() {
    const { run } = this.#app.state;
    if (this.#lastRun && run?.id !== this.#lastRun) this.#ended.add(this.#lastRun);
    this.#lastRun = run?.tally && Object.keys(run.tally.places).length ? run.id : "";
    if (!this.#isBusy.value && this.#nextRun) this.#keepUp();
  }

  /**
   * Resolves to whether everything has been marked.
   * @param {string} id The run's id.
   * @param {boolean} includesOpen Whether to take the drafts that students are still at work on too.
   */
  mark(id, includesOpen) {
    this.#queue = this.#queue.then(async () => {
      this.problem = await this.#markAll(id, includesOpen).then(() => "", messageOf);
      return !this.problem;
    });
    return this.#queue;
  }

  get #nextRun() {
    const { state, results } = this.#app;
    if (!state.connected || !this.#app.hasRight("host")) return undefined;
    const [ended] = this.#ended;
    return ended ?? (state.run?.tally?.has_unmarked ? state.run.id : results?.table?.has_unmarked && results.table.id);
  }

  async #keepUp() {
    this.#isBusy.value = true;
    for (let id = this.#nextRun; id; id = this.#nextRun) {
      const wasLeft = this.#ended.delete(id);
      const restMs = (await this.mark(id, false)) || wasLeft ? REST_MS : RETRY_MS;
      await sleep(restMs);
    }
    this.#isBusy.value = false;
  }

  /**
   * @param {string} id
   * @param {boolean} includesOpen
   */
  async #markAll(id, includesOpen) {
    // Students who are typing make new drafts all the time. So that this ends, it takes only as many as were waiting.
    let [marked, turns] = [/** @type {object | undefined} */ (undefined), includesOpen ? Number.POSITIVE_INFINITY : 0];
    for (;;) {
      const body = { marked, includes_open: turns > 0 };
      const { count, program } = await this.#app.api.request(`runs/${id}/marking`, body);
      turns = Math.min(turns - 1, count);
      if (!program) return;
      marked = { step: program.step.index, text: program.text, results: await this.#run(program) };
    }
  }

  /** A busy moment on this computer must not cost a student their mark, so a program gets a second run. @param {UnmarkedProgram} program */
  async #run({ text, step, claims_right }) {
    const task = "task" in step ? step.task : undefined;
    const { markProgram } = await import("../../programs/marking.js");
    const first = await markProgram(this.#app.api, text, task);
    return (claims_right && first.marking.verdict !== "Right" ? await markProgram(this.#app.api, text, task) : first)
      .results;
  }
}
