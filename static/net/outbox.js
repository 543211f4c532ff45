// Delivers a person's work: strokes, and the drafts and hand-ins of lessons. Each piece is taken exactly once, or its
// maker is told that it was refused. It is sent again until it is answered, with a serial number by which the server
// knows a repeat. Work on a lesson or a program is kept in localStorage meanwhile, and so outlasts a reload.
//
// A stroke goes over the socket while this page is at its board. All else is posted, one piece at a time and in order.

import { Trigger } from "../signals.js";
import { store, stored, storedKeys } from "../storage.js";
import { say } from "../words.js";
import { messageOf, RefusedError, randomId, request } from "./api.js";

/** @import { Paint, Receipt } from "./protocol.js" */

/**
 * @typedef {{run_id: string, step: number}} StepPlace
 * @typedef {Partial<StepPlace> & {serial: [string, number], stroke?: Paint, [field: string]: unknown}} Body
 *
 * @typedef {object} Piece
 * @property {string} key A later piece with the same key replaces this one.
 * @property {string} path Where it is posted. Empty for a stroke outside a lesson, which only the socket can take.
 * @property {Body} body
 * @property {boolean} [isForOwnBoard]
 * @property {string} [missed] Why the socket refused this stroke. It is then posted, to be put on its own board.
 * @property {boolean} [isOnSocket]
 * @property {(receipt: Receipt) => void} [answer]
 */

const PREFIX = "lifeboard.outbox.";
const [RETRY_MS, SLOW_MS, GIVE_UP_MS] = [2000, 3000, 60_000];
const BEHIND = {
  offline: say("Your work is not saved yet. It will be sent when the connection is back."),
  unsaved: say("Your work is not saved yet: the server cannot store it. This page keeps it, and goes on trying."),
};

export class Outbox {
  #state;
  #messages;
  #socket;
  #changes = new Trigger();
  /** A random name for this page, which is the first half of each serial number. */
  name = randomId();
  #count = 0;
  /** The pieces that are not saved yet, by key, the oldest first. @type {Map<string, Piece>} */
  #pieces = new Map();
  /** The pieces that a reload would lose. @type {WeakSet<Piece>} */
  #unstored = new WeakSet();
  /** @type {Piece | null} */
  #posting = null;
  /** Why posted work is waiting, if it is. @type {keyof typeof BEHIND | null} */
  #trouble = null;
  #timer = 0;
  #isBoardGone = false;
  #lastStroke = Promise.resolve(true);

  /**
   * @param {string} workPath Where a lesson's work is posted.
   * @param {Pick<import("../state.js").State, "run" | "seat" | "connected">} state
   * @param {Pick<import("../shell/messages.js").Messages, "set" | "remove" | "warn">} messages
   * @param {{submit: (paint: Paint) => Promise<import("./connection.js").CommandResult>, mayEdit: () => boolean}} socket
   */
  constructor(workPath, state, messages, socket) {
    this.workPath = workPath;
    this.#state = state;
    this.#messages = messages;
    this.#socket = socket;
    for (const piece of storedPieces()) {
      this.#pieces.set(piece.key, piece);
      this.#count = piece.body.serial[1] + 1;
    }
  }

  /** Whether a reload now would lose some work. */
  get hasUnstoredWork() {
    return !this.#isBoardGone && this.#waiting.some((piece) => this.#unstored.has(piece));
  }

  /** Whether some work could not be sent, or could not be saved. */
  get isBehind() {
    return this.#waiting.length > 0 && this.#trouble !== null;
  }

  /**
   * Deliver a stroke. Resolves to false if it was refused.
   * @param {Paint} paint
   */
  send(paint) {
    const { run, seat } = this.#state;
    if (this.#isBoardGone) {
      this.#messages.warn(say("That stroke was not drawn: the board is gone."));
      return Promise.resolve(false);
    }
    const serial = this.#nextSerial();
    const stroke = { ...paint, serial };
    const place = seat?.whose && run ? { run_id: run.id, step: run.step.index } : null;
    const piece = { key: String(serial), path: place ? this.workPath : "", body: { ...place, serial, stroke } };
    this.#lastStroke = this.#add({ ...piece, isForOwnBoard: Boolean(seat?.whose) }).then(({ refusal }) => !refusal);
    return this.#lastStroke;
  }

  /**
   * Post a piece of work. Resolves to the server's first answer, or never if a later piece replaces it before that.
   * @param {string} path
   * @param {object} fields
   * @param {{key?: string, afterMs?: number}} [how] Without a key, nothing replaces it.
   */
  post(path, fields, { key, afterMs } = {}) {
    const serial = this.#nextSerial();
    return this.#add({ key: key ?? String(serial), path, body: { ...fields, serial } }, afterMs);
  }

  /**
   * What has yet to be saved of the work that was posted to this path, the oldest first.
   * @param {string} path
   * @param {StepPlace} [place]
   */
  unsaved(path, place) {
    const bodies = this.#waiting.filter((piece) => piece.path === path).map(({ body }) => body);
    return bodies.filter(({ run_id, step }) => run_id === place?.run_id && step === place?.step);
  }

  /** Resolves once the last stroke has been answered. */
  flushed() {
    return this.#lastStroke;
  }

  /** Refuse new strokes until `resume`. Waiting pieces are kept, in case the board is restored. */
  noteBoardGone() {
    this.#isBoardGone = true;
    this.#report();
  }

  /** Call this after connecting, or a change of rights. */
  resume() {
    this.#isBoardGone = false;
    this.flush();
  }

  /** Send whatever can be sent now. */
  flush() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#sendStrokes();
    if (!this.#posting) this.#postAll();
    this.#report();
  }

  get #waiting() {
    this.#changes.depend();
    return [...this.#pieces.values()];
  }

  /** @returns {[string, number]} */
  #nextSerial() {
    return [this.name, this.#count++];
  }

  /**
   * @param {Piece} piece
   * @param {number} [afterMs]
   * @returns {Promise<Receipt>}
   */
  #add(piece, afterMs) {
    this.#pieces.delete(piece.key);
    this.#pieces.set(piece.key, piece);
    // Each piece has an entry of its own, so that two tabs never write over each other's.
    if (!(piece.path && store(PREFIX + piece.key, piece))) this.#unstored.add(piece);
    this.#changes.notify();
    const answered = new Promise((answer) => Object.assign(piece, { answer }));
    if (afterMs) this.#flushIn(afterMs);
    else this.flush();
    return answered;
  }

  /** @param {number} ms */
  #flushIn(ms) {
    this.#timer ||= setTimeout(() => this.flush(), ms);
  }

  /**
   * @param {Piece} piece
   * @param {Receipt} receipt
   */
  #settle(piece, receipt) {
    if (receipt.is_saved && this.#pieces.get(piece.key) === piece) {
      this.#pieces.delete(piece.key);
      this.#changes.notify();
      // Another tab may have stored a later piece under the same key.
      if (String(stored(PREFIX + piece.key)?.body.serial) === String(piece.body.serial))
        store(PREFIX + piece.key, null);
    }
    // The caller shows the refusal of a hand-in itself. After a reload there is no caller, so it is shown here.
    if (receipt.refusal && !(piece.answer && piece.body.hands_in)) this.#messages.warn(receipt.refusal);
    piece.answer?.(receipt);
    piece.answer = undefined;
  }

  /**
   * How a piece can travel now, if it can.
   * @param {Piece} piece
   */
  #wayOf({ path, body, isForOwnBoard, missed }) {
    const { run, seat } = this.#state;
    if (!body.stroke) return "post";
    const isAtItsStep = run?.id === body.run_id && run?.step.index === body.step;
    const isAtItsBoard = !isForOwnBoard || (isAtItsStep && Boolean(seat?.whose) && this.#socket.mayEdit());
    if (isAtItsBoard && !missed) return "socket";
    const isPaused = isAtItsStep && seat?.whose && !seat.rights.length;
    return path && seat && !isPaused ? "post" : null;
  }

  #sendStrokes() {
    if (this.#posting?.body.stroke) return; // A stroke that is being posted must not be overtaken by a later one.
    for (const piece of this.#waiting) {
      if (this.#wayOf(piece) === "socket" && !piece.isOnSocket && this.#state.connected) this.#sendStroke(piece);
    }
  }

  /** @param {Piece} piece */
  async #sendStroke(piece) {
    piece.isOnSocket = true;
    const { error, dropped } = await this.#socket.submit(/** @type {Paint} */ (piece.body.stroke));
    piece.isOnSocket = false;
    const isStillHere = this.#wayOf(piece) === "socket";
    if (!dropped && (!error || (isStillHere && !piece.path))) this.#settle(piece, { is_saved: true, refusal: error });
    else if (!dropped && isStillHere) piece.missed = error;
    else if (!isStillHere) piece.answer?.({ is_saved: false });
    if (this.#pieces.has(piece.key)) this.#flushIn(0);
    this.#report();
  }

  /** Post the waiting pieces, the oldest first, since the server ignores one that is older than one which it has. */
  async #postAll() {
    const tried = new Set();
    const next = () => this.#waiting.find((one) => !tried.has(one) && !one.isOnSocket && this.#wayOf(one) === "post");
    let trouble = /** @type {keyof typeof BEHIND | null} */ (null);
    for (let piece = next(); piece && !this.#isBoardGone && trouble !== "offline"; piece = next()) {
      tried.add(piece);
      this.#posting = piece;
      const receipt = await this.#post(piece);
      if (receipt) this.#settle(piece, receipt);
      trouble = !receipt ? "offline" : receipt.is_saved ? trouble : "unsaved";
      if (this.#timer && !trouble && next()?.key === piece.key) break; // The draft is still being typed, so wait.
    }
    this.#posting = null;
    this.#trouble = trouble;
    if (trouble) this.#flushIn(RETRY_MS);
    if (!tried.size) return;
    this.#sendStrokes();
    this.#report();
  }

  /**
   * Post one piece. Resolves to its receipt, or to null if it should be sent again.
   * @param {Piece} piece
   * @returns {Promise<Receipt | null>}
   */
  async #post(piece) {
    const aborter = new AbortController();
    const noteSlow = () => {
      this.#trouble ??= "offline";
      this.#report();
    };
    const timers = [
      setTimeout(() => aborter.abort(), GIVE_UP_MS),
      piece.body.hands_in ? 0 : setTimeout(noteSlow, SLOW_MS),
    ];
    // Half of a surrogate pair, as a length limit can leave, is not text that can be stored.
    const body = JSON.stringify(piece.body, (_, value) =>
      typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value,
    );
    try {
      return await (await request(piece.path, { method: "POST", body, signal: aborter.signal })).json();
    } catch (error) {
      const isFinal = error instanceof RefusedError && this.#wayOf(piece) === "post";
      return isFinal ? { is_saved: true, refusal: piece.missed ?? messageOf(error) } : null;
    } finally {
      timers.forEach(clearTimeout);
    }
  }

  #report() {
    const [messages, state] = [this.#messages, this.#state];
    this.#changes.notify();
    const isOffline = !state.connected && this.#waiting.some((piece) => this.#wayOf(piece) === "socket");
    const trouble = this.#pieces.size && !this.#isBoardGone && (this.#trouble ?? (isOffline && "offline"));
    if (trouble) messages.set("outbox", { text: BEHIND[trouble], afterMs: 300 });
    else messages.remove("outbox");
  }
}

/** What earlier pages left unsaved, the oldest first. @returns {Piece[]} */
function storedPieces() {
  const pieces = storedKeys(PREFIX).flatMap((key) => stored(key) ?? []);
  return pieces.sort((one, other) => one.body.serial[1] - other.body.serial[1]);
}
