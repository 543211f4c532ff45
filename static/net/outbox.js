// Strokes on their way to the server. Each is drawn exactly once, or refused aloud, whatever the connection does:
// it is sent again until it is answered, under a serial number by which the server knows a repeat.

/** @typedef {import("./connection.js").Command} Command */

export class Outbox {
  #app;
  #sender = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #sent = 0;
  #unanswered = 0;
  #last = Promise.resolve(true);
  /** @type {(() => void)[]} */
  #waiting = [];
  /** Those for a guest's own board, while the host has them elsewhere. @type {Command[]} */
  #deferred = [];

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    addEventListener("beforeunload", (event) => this.#unanswered && event.preventDefault());
  }

  /**
   * Resolves to whether it was drawn, or will be.
   * @param {Command} stroke
   */
  send(stroke) {
    const app = this.#app;
    app.update({ hint: false });
    const command = { ...stroke, placement: app.status?.placement, serial: [this.#sender, this.#sent++] };
    this.#last = this.#deliver(command, Boolean(app.state.seat?.whose));
    return this.#last;
  }

  /** Resolves once the strokes so far have landed. */
  flushed() {
    return this.#last;
  }

  /** The connection is back, or the seat has changed. Strokes go in the order in which they were made. */
  resume() {
    this.#app.messages.remove("outbox");
    if (this.#isOnOwnBoard) for (const command of this.#deferred.splice(0)) this.#deliver(command, true);
    for (const resume of this.#waiting.splice(0)) resume();
  }

  get #isOnOwnBoard() {
    return Boolean(this.#app.state.seat?.whose) && this.#app.may("edit");
  }

  /**
   * @param {Command} command
   * @param {boolean} isForOwnBoard
   */
  async #deliver(command, isForOwnBoard) {
    const app = this.#app;
    const mustWait = () => isForOwnBoard && !this.#isOnOwnBoard;
    /** @type {import("./connection.js").Reply} */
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
