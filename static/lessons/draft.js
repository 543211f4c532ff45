// The marks or words that this page has for a step. The server is sent them as they change, so that they outlast it.

const TYPING_MS = 400;

export class Draft {
  #app;
  /** A prediction's marked cells, as "x,y" from the corner of its frame. @type {ReadonlySet<string>} */
  marks = new Set();
  text = "";
  /** Rises with each change. */
  revision = 0;
  #subject = "";
  #isSent = true;
  #timer = 0;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    document.addEventListener("visibilitychange", () => this.flush());
  }

  get answer() {
    const cells = [...this.marks].map((key) => /** @type {[number, number]} */ (key.split(",").map(Number)));
    return { cells, text: this.text };
  }

  /** Whether what the server has as handed in is just what this page shows. */
  get isHandedIn() {
    const work = this.#app.state.run?.work;
    if (!work?.is_handed_in || work.text !== this.text) return false;
    return work.cells.length === this.marks.size && work.cells.every((cell) => this.marks.has(String(cell)));
  }

  /**
   * Take the server's copy on reaching a step, and once nothing can be changed. In between, this page's is the newer.
   * @param {import("../net/protocol.js").RunView | null} run
   */
  follow(run) {
    const subject = String([run?.id, run?.step.index, run?.is_revealed]);
    if (subject === this.#subject && !this.#isWatching) return;
    [this.#subject, this.#isSent] = [subject, true];
    [this.marks, this.text] = [new Set(run?.work.cells.map(String)), run?.work.text ?? ""];
  }

  /** A host who looks at a guest's board is shown that guest's draft. */
  get #isWatching() {
    return this.#app.hasRight("host") && Boolean(this.#app.state.seat?.whose);
  }

  /** Whether the draft may be changed now. */
  get isOpen() {
    const { run, seat } = this.#app.state;
    return Boolean(run && !run.is_revealed && !this.#isWatching && !(seat?.whose && !seat.rights.length));
  }

  /** @param {Partial<Pick<Draft, "marks" | "text">>} changes */
  change(changes) {
    if (!this.isOpen) return;
    Object.assign(this, changes);
    [this.revision, this.#isSent] = [this.revision + 1, false];
    this.#timer ||= setTimeout(() => this.flush(), TYPING_MS);
    this.#app.learn.refresh();
  }

  /** Send any change now. It is sent again if the connection drops. A refusal means that the step is over. */
  async flush() {
    const { run } = this.#app.state;
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#isSent || !run) return;
    const subject = this.#subject;
    this.#isSent = true;
    const { dropped } = await this.#app.emit({ type: "draft", run_id: run.id, step: run.step.index, ...this.answer });
    if (!dropped || subject !== this.#subject) return;
    this.#isSent = false;
    this.#timer ||= setTimeout(() => this.flush(), TYPING_MS);
  }
}
