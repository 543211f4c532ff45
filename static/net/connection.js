// The socket to one room. It sends commands, receives frames, and reconnects when it drops.
import { io } from "../vendor/socket.io-client/dist/socket.io.esm.min.js";
import { say } from "../words.js";
import { decodeFrame } from "./frame.js";

/** @import { Command, HostView, LessonStatus, People, Reply, SeatView, Watch } from "./protocol.js" */

/**
 * @typedef {SeatView["rights"][number]} Right
 * @typedef {Omit<Reply, "id"> & {dropped?: boolean}} CommandResult `dropped` means that no reply will come.
 * @typedef {{barred?: boolean, gone?: boolean, restorable?: boolean}} Refusal Why connecting was refused.
 */

// Each frame has a weight that grows with its size, and frames are acknowledged when their weights add up to
// WEIGHT_PER_ACK. The server counts in the same way, and stops sending when twice that is unacknowledged.
const [WEIGHT_PER_ACK, HEAVIEST_FRAME, BYTES_A_WEIGHT] = [16, 4, 2048];
const RETRY_MS = 2000;
const TRANSPORTS = ["websocket", "polling"];

export class Connection {
  #socket;
  #nextId = 0;
  #frames = 0;
  #weight = 0;
  #subscription = "";
  #retry = 0;
  /** The view that is wanted, and the one that the server was last sent, as JSON. */
  #view = { wanted: "", sent: "", isSending: false };
  /** @type {Map<Reply["id"], (reply: CommandResult) => void>} */
  #waiting = new Map();

  /**
   * @param {string} room
   * @param {object} listener
   * @param {(frame: import("./frame.js").Frame, isFirst: boolean) => void} listener.onFrame
   * @param {(reason: string, refusal?: Refusal) => void} listener.onLost
   * @param {(text: string) => void} listener.onWarning
   * @param {(seat: SeatView, hasMoved: boolean) => void} listener.onSeat
   * @param {(people: People) => void} listener.onPeople
   * @param {(status: LessonStatus) => void} listener.onLesson
   * @param {(view: HostView) => void} listener.onHostView
   */
  constructor(room, { onFrame, onLost, onWarning, onSeat, onPeople, onLesson, onHostView }) {
    const socket = io({
      query: { room },
      transports: [...TRANSPORTS],
      tryAllTransports: true,
      reconnectionDelay: 300,
      reconnectionDelayMax: 1500,
      timeout: 5000,
    });
    this.#socket = socket;

    socket.on("frame", (data) => {
      this.#frames++;
      this.#weight += Math.min(HEAVIEST_FRAME, 1 + Math.floor(data.byteLength / BYTES_A_WEIGHT));
      if (this.#weight >= WEIGHT_PER_ACK) {
        socket.emit("ack", this.#frames);
        this.#weight = 0;
      }
      onFrame(decodeFrame(data), this.#frames === 1);
    });
    socket.on("seat", (/** @type {SeatView} */ seat) => {
      const hasMoved = this.#subscription !== "" && this.#subscription !== seat.subscription;
      this.#subscription = seat.subscription;
      onSeat(seat, hasMoved);
      if (hasMoved) this.#reset();
    });
    socket.on("people", onPeople);
    socket.on("lesson", onLesson);
    socket.on("lead", onHostView);
    socket.on("reply", (/** @type {Reply} */ reply) => {
      if (reply.barred) location.reload(); // The server then serves a page that says why.
      if (reply.is_browser_removed) location.assign("/#removed");
      this.#waiting.get(reply.id)?.(reply);
      this.#waiting.delete(reply.id);
      if (reply.rejoin) {
        socket.disconnect();
        onLost(reply.error ?? "");
      }
      if (reply.deleted) this.retry(0); // Connecting is then refused, with word of whether the board can be restored.
      if (reply.warning) onWarning(reply.warning);
    });
    // A school's filter may drop a WebSocket's data without refusing it. So after a timeout, tries alternate with polling.
    let isPolling = false;
    const tryOtherTransport = () => {
      isPolling = !isPolling;
      socket.io.opts.transports = isPolling ? ["polling"] : [...TRANSPORTS];
    };
    socket.on("disconnect", (reason) => {
      if (reason === "ping timeout" && !this.#frames) tryOtherTransport();
      [this.#subscription, socket.sendBuffer] = ["", []];
      this.#reset(say("The connection dropped before that was confirmed."));
      onLost(say("Connection lost. Reconnecting…"));
      this.retry();
    });
    socket.on("connect_error", (/** @type {Error & {data?: Refusal}} */ error) => {
      if (error.data?.barred) location.reload();
      if (error.message === "timeout") tryOtherTransport();
      onLost(socket.active ? say("Connection lost. Reconnecting…") : error.message, error.data);
      this.retry();
    });
  }

  /** Connect again after a wait, unless the socket is connected or is trying by itself. */
  retry(afterMs = RETRY_MS) {
    clearTimeout(this.#retry);
    if (!this.#socket.active) this.#retry = setTimeout(() => this.#socket.connect(), afterMs);
  }

  /**
   * @param {Command} command
   * @returns {Promise<CommandResult>}
   */
  send(command) {
    if (!this.#socket.connected)
      return Promise.resolve({ error: say("That was not done: there is no connection."), dropped: true });
    const id = this.#nextId++;
    this.#socket.emit("command", { ...command, id });
    return new Promise((answer) => this.#waiting.set(id, answer));
  }

  /** Ask for frames of a view. One request is sent at a time, so that none queue up on a slow link. @param {Watch} command */
  async watch(command) {
    const view = this.#view;
    view.wanted = JSON.stringify(command);
    while (!view.isSending && view.wanted !== view.sent && view === this.#view) {
      [view.sent, view.isSending] = [view.wanted, true];
      await this.send(JSON.parse(view.sent));
      view.isSending = false;
    }
  }

  /** @param {string} [error] The error given to the commands that still await a reply. */
  #reset(error) {
    this.#frames = this.#weight = 0;
    this.#view = { wanted: "", sent: "", isSending: false };
    for (const answer of this.#waiting.values()) answer({ error, dropped: true });
    this.#waiting.clear();
  }
}
