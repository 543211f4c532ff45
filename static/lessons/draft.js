// The marks, words or program that this page has for a step. Each change goes to the outbox, and so to the server.
import { observe } from "../signals.js";

/** @import { StepPlace } from "../net/outbox.js" */
/** @import { RunView } from "../net/protocol.js" */

const TYPING_MS = 400;

/** @type {(run: RunView) => StepPlace} */
export const placeOf = (run) => ({ run_id: run.id, step: run.step.index });

export class Draft {
  #state;
  #outbox;
  /** A prediction's marked cells, as "x,y" from the corner of its frame. @type {ReadonlySet<string>} */
  marks = new Set();
  text = "";
  /** Rises with each change. */
  revision = 0;
  #subject = "";
  /** Whether the last change was made on this page. */
  #isChangedHere = false;
  /** The `order` of the server's draft that this one was made from. By it the server notices another device's draft. */
  #seen = 0;

  /**
   * @param {Pick<import("../state.js").State, "run" | "seat">} state
   * @param {import("../net/outbox.js").Outbox} outbox
   */
  constructor(state, outbox) {
    this.#state = state;
    this.#outbox = outbox;
    observe(this);
  }

  get answer() {
    const cells = [...this.marks].map((key) => /** @type {[number, number]} */ (key.split(",").map(Number)));
    return { cells, text: this.text };
  }

  /** Whether the server has saved exactly this draft as handed in. */
  get isHandedIn() {
    const work = this.#state.run?.work;
    return Boolean(work?.is_handed_in && this.#equals(work));
  }

  /** Whether something has been handed in at this step that the server has not yet saved. */
  get isOnItsWay() {
    const { run } = this.#state;
    return Boolean(run && this.unsavedAt(placeOf(run)).some((body) => body.hands_in));
  }

  /** @param {StepPlace} place */
  unsavedAt(place) {
    return this.#outbox.unsaved(this.#outbox.workPath, place).filter((body) => !body.stroke);
  }

  /**
   * Take the server's copy, which another device may have changed, unless this page has a newer one.
   * @param {RunView | null} run
   */
  follow(run) {
    const subject = String([run?.id, run?.step.index, run?.is_revealed, this.#isWatching]);
    const isSameStep = subject === this.#subject;
    this.#subject = subject;
    const unsaved = run && !(run.is_revealed && run.work.is_handed_in) && this.unsavedAt(placeOf(run)).at(-1);
    const isEcho = this.#isChangedHere && run?.work.page === this.#outbox.name;
    if (isSameStep && (unsaved || isEcho)) return;
    const work = /** @type {Partial<RunView["work"]> & {seen?: number}} */ (unsaved || run?.work || {});
    [this.#seen, this.#isChangedHere] = [work.seen ?? work.order ?? 0, false];
    if (this.#equals(work)) return;
    [this.marks, this.text, this.revision] = [new Set(work.cells?.map(String)), work.text ?? "", this.revision + 1];
  }

  /** @param {Partial<RunView["work"]>} work */
  #equals({ cells = [], text = "" }) {
    return text === this.text && cells.length === this.marks.size && cells.every((one) => this.marks.has(String(one)));
  }

  /** A host who looks at a guest's board is shown that guest's draft. */
  get #isWatching() {
    const { seat } = this.#state;
    return Boolean(seat?.whose && seat.rights.includes("host"));
  }

  /** Whether the draft may be changed now. */
  get isOpen() {
    const { run, seat } = this.#state;
    return Boolean(run && !run.is_revealed && !this.#isWatching && !(seat?.whose && !seat.rights.length));
  }

  /** @param {Partial<Pick<Draft, "marks" | "text">>} changes */
  change(changes) {
    const { run } = this.#state;
    if (!run || !this.isOpen) return;
    Object.assign(this, changes);
    [this.revision, this.#isChangedHere] = [this.revision + 1, true];
    this.keep(placeOf(run), this.answer);
  }

  /**
   * Send a draft for any step, even one that the class has left.
   * @param {StepPlace} place
   * @param {object} answer
   */
  keep(place, answer) {
    const key = `${place.run_id}.${place.step}`;
    this.#outbox.post(this.#outbox.workPath, { ...place, ...answer, seen: this.#seen }, { key, afterMs: TYPING_MS });
  }

  /**
   * @param {StepPlace} place
   * @param {object} answer
   */
  handIn(place, answer) {
    this.#isChangedHere = true;
    return this.#outbox.post(this.#outbox.workPath, { ...place, ...answer, seen: this.#seen, hands_in: true });
  }
}
