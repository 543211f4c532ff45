// Delivers strokes. Each is drawn exactly once, or the user is told that it was refused, even if the connection drops:
// it is resent until it is answered, with a serial number by which the server detects repeats.

/** @import { Paint } from "./protocol.js" */

export class Outbox {
  #app;
  #sender = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #sent = 0;
  #unanswered = 0;
  #isBoardGone = false;
  #last = Promise.resolve(true);
  /** @type {(() => void)[]} */
  #waiting = [];
  /** Strokes for a guest's own board, held while the guest cannot edit it. @type {Paint[]} */
  #deferred = [];

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    addEventListener("beforeunload", (event) => this.#unanswered && !this.#isBoardGone && event.preventDefault());
  }

  /**
   * Resolves to false if the stroke was refused.
   * @param {Paint} stroke
   */
  send(stroke) {
    const app = this.#app;
    app.update({ hint: false });
    if (this.#isBoardGone) {
      app.messages.warn("That stroke was not drawn: the board is gone.");
      return Promise.resolve(false);
    }
    /** @type {Paint} */
    const command = { ...stroke, placement: app.status?.placement, serial: [this.#sender, this.#sent++] };
    this.#last = this.#deliver(command, Boolean(app.state.seat?.whose));
    return this.#last;
  }

  /** Resolves once the last stroke has been answered. */
  flushed() {
    return this.#last;
  }

  /** Refuse new strokes until `resume`. Those that are waiting go on doing so, in case the board is restored. */
  noteBoardGone() {
    this.#isBoardGone = true;
    this.#app.messages.remove("outbox");
  }

  /** Send the waiting strokes, in order. Call it after reconnecting or a change of rights. */
  resume() {
    this.#isBoardGone = false;
    this.#app.messages.remove("outbox");
    if (this.#isOnOwnBoard) for (const command of this.#deferred.splice(0)) this.#deliver(command, true);
    for (const resume of this.#waiting.splice(0)) resume();
  }

  get #isOnOwnBoard() {
    return Boolean(this.#app.state.seat?.whose) && this.#app.may("edit");
  }

  /**
   * @param {Paint} command
   * @param {boolean} isForOwnBoard
   */
  async #deliver(command, isForOwnBoard) {
    const app = this.#app;
    const mustWait = () => isForOwnBoard && !this.#isOnOwnBoard;
    /** @type {import("./connection.js").Outcome} */
    let reply = { dropped: true };
    this.#unanswered++;
    while (reply.dropped && !mustWait()) {
      if (app.state.connected) reply = await app.submit(command);
      else {
        app.messages.set("outbox", { text: "Your drawing will be sent when the connection is back.", afterMs: 300 });
        await new Promise((resume) => this.#waiting.push(() => resume(null)));
      }
    }
    this.#unanswered--;
    if ((reply.dropped || reply.error) && mustWait()) return this.#deferred.push(command) > 0;
    if (reply.error) app.messages.warn(reply.error);
    return !reply.error;
  }
}
