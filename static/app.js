// The page's state, and the one way in which it talks to its room.
//
// The server decides everything. So that controls answer at once, a command may carry a expected: what the
// status is expected to become. The expected is shown until a frame that follows the command replaces it.
import { reducesFlashing, throttleFrames } from "./board/reduce-flashing.js";
import { Surface } from "./board/surface.js";
import { Viewport } from "./board/viewport.js";
import { HostView } from "./class/host-view.js";
import { applyPeople, applySeat } from "./class/people.js";
import { Editor } from "./edit/editor.js";
import { Learn } from "./learn/learn.js";
import { Connection } from "./net/connection.js";
import { rectOf } from "./net/frame.js";
import { Outbox } from "./net/outbox.js";
import { loadPreferences } from "./preferences.js";
import { element } from "./shell/dom.js";
import { freeArea } from "./shell/layout.js";
import { Messages } from "./shell/messages.js";

/**
 * @typedef {import("./net/frame.js").Status} Status
 * @typedef {import("./net/connection.js").Command} Command
 * @typedef {import("./net/connection.js").Right} Right
 *
 * @typedef {object} Settings
 * @property {string} room
 * @property {Right[]} rights Until the socket says.
 * @property {import("./class/share-dialog.js").Joining | null} joining
 * @property {[string, string][]} presets
 * @property {{id: string, title: string, goal: string}[]} challenges
 * @property {number} maxSide
 * @property {number} maxViewPixels
 */

// Not inside the class: Safari 15 trips over brackets in a field's first value.
const firstState = () => ({
  connected: false,
  tool: /** @type {keyof typeof import("./edit/tools.js").TOOLS | "hand"} */ ("pencil"),
  drawer: /** @type {"patterns" | "board" | "history" | "export" | "boards" | "class" | "learn" | null} */ (null),
  about: /** @type {import("./net/frame.js").About | null} */ (null),
  caption: false,
  hint: true,
  dialog: /** @type {"help" | "share" | "walk" | "check" | null} */ (null),
  /** Whether a phone's menu is showing the rest of its buttons. */
  menuOpen: false,
  seat: /** @type {import("./net/connection.js").Seat | null} */ (null),
  people: /** @type {import("./class/people.js").People | null} */ (null),
  wall: false,
  projector: false,
  /** What the Learn drawer shows, if not its list. */
  panel: /** @type {"why" | "predict" | "census" | "challenges" | null} */ (null),
  counts: false,
  fates: false,
  ...loadPreferences(),
});

export class App {
  state = firstState();
  /** The last frame's, with any wishes. @type {Status | null} */
  status = null;
  viewport = new Viewport(freeArea, () => this.surface?.redraw());
  editor = new Editor(this);
  outbox = new Outbox(this);
  hostView = new HostView(this);
  learn = new Learn(this);
  messages = new Messages();
  /** @type {{expected: Partial<Status>, revision: number, done: () => void}[]} */
  #unseen = [];
  #connection;
  #onChange;
  #watched = "";
  #asking = false;
  #isNewBoard = false;
  /** @type {Settings} */
  settings;

  /**
   * @param {Settings} settings
   * @param {() => void} onChange
   */
  constructor(settings, onChange) {
    this.settings = settings;
    this.#onChange = onChange;
    if (!this.may("draw")) this.state.tool = "hand";
    this.surface = new Surface(/** @type {HTMLCanvasElement} */ (element("board")), this, () => {
      this.#watch();
      this.hostView.update();
      onChange();
    });
    this.messages.set("connection", { text: "Warming up the engine…", busy: true, afterMs: 400 });
    this.#connection = new Connection(settings.room, {
      onFrame: throttleFrames(
        () => reducesFlashing(this),
        (frame, isFirst) => this.#take(frame, isFirst),
      ),
      onLost: (text) => {
        this.messages.set("connection", { text, busy: true });
        this.update({ connected: false });
        this.#settle(Number.POSITIVE_INFINITY);
      },
      onSeat: (seat, hasMoved) => {
        this.#isNewBoard ||= hasMoved || seat.whose !== this.state.seat?.whose;
        if (hasMoved) this.state.connected = false;
        if (hasMoved) this.#settle(Number.POSITIVE_INFINITY);
        applySeat(this, seat);
      },
      onPeople: (people) => applyPeople(this, people),
      onHostView: (news) => this.hostView.receive(news),
    });
    document.addEventListener("visibilitychange", () => this.#watch());
  }

  /** @param {Partial<App["state"]>} [changes] */
  update(changes) {
    Object.assign(this.state, changes);
    this.#onChange();
    this.#watch();
  }

  /** @param {Right} [right] */
  hasRight(right) {
    return !right || (this.state.seat ?? this.settings).rights.includes(right);
  }

  /**
   * A prediction holds the board still for everyone.
   * @param {Right} [right]
   */
  may(right) {
    return this.hasRight(right) && (!right || right === "host" || !this.viewport.status?.prediction);
  }

  /**
   * Send a command that no frame will show.
   * @param {Command} command
   */
  emit(command) {
    return this.#connection.send(command);
  }

  /**
   * Resolves once the command has been refused, or shows in a frame.
   * @param {Command} command
   * @param {Partial<Status>} [expected]
   */
  async submit(command, expected = {}) {
    const pending = { expected, revision: Number.MAX_SAFE_INTEGER, done: () => {} };
    const seen = new Promise((resolve) => Object.assign(pending, { done: resolve }));
    this.#unseen.push(pending);
    this.#settle();
    const reply = await this.messages.during({ text: "Working…", afterMs: 700 }, this.#connection.send(command));
    pending.revision = reply.revision ?? 0;
    this.#settle();
    await seen;
    return reply;
  }

  /**
   * The same, telling the user of any refusal. Resolves to whether it was done.
   * @param {Command} command
   * @param {Partial<Status>} [expected]
   */
  async send(command, expected) {
    if (this.state.hint) this.update({ hint: false });
    const { error } = await this.submit(command, expected);
    if (error) this.messages.warn(error);
    return !error;
  }

  /**
   * @param {import("./net/frame.js").Frame} frame
   * @param {boolean} isFirst On this connection.
   */
  #take(frame, isFirst) {
    const { status, about } = frame;
    const { viewport, surface, messages } = this;
    const last = this.#isNewBoard ? null : viewport.status;
    this.#isNewBoard = false;
    viewport.status = status;
    surface.cellImage.trails = this.state.trails;
    surface.cellImage.setFrame(frame);
    this.#settle();

    if (isFirst) {
      this.#watched = "";
      messages.remove("connection");
      this.update({ connected: true });
      this.outbox.resume();
      this.hostView.onConnected();
    }
    if (about) this.update({ about });
    if (last && last.game !== status.game && (last.can_undo || last.generation !== status.generation)) {
      messages.warn("The server stopped before it had saved this board, so it has begun afresh.");
    }
    if (status.unsaved !== last?.unsaved) {
      const text = `This board is not being saved: ${status.unsaved}. Use Export to keep it.`;
      if (status.unsaved && this.hasRight("edit")) messages.set("unsaved", { text, warning: true });
      else messages.remove("unsaved");
    }
    if (status.notice && status.notice !== last?.notice) messages.warn(status.notice);
    if (last?.placement !== status.placement) {
      this.editor.reset();
      this.update({ caption: this.state.about?.caption ?? false });
      viewport.showNewBoard(rectOf(this.state.about?.view ?? null), this.state.about?.keep_in_view ?? false);
      this.hostView.onNewBoard();
    } else if (!status.playing && !last.playing && String(status.bounds) !== String(last.bounds))
      viewport.findPattern();
    this.learn.applyStatus(status, last);
    surface.redraw();
  }

  /** Let go of the wishes that frames have caught up with. */
  #settle(revision = this.viewport.status?.revision ?? 0) {
    for (const pending of this.#unseen) if (pending.revision <= revision) pending.done();
    const waited = this.#unseen.length > 0;
    this.#unseen = this.#unseen.filter((pending) => pending.revision > revision);
    const told = this.viewport.status;
    this.status = told && Object.assign({}, told, ...this.#unseen.map((pending) => pending.expected));
    if (waited) this.#onChange();
  }

  /** Tell the server what is in view, one message at a time, so that a slow link is never behind a queue. */
  async #watch() {
    if (this.#asking || !this.state.connected) return;
    const isHidden = document.hidden || this.state.wall;
    const command = isHidden
      ? { type: "watch", view: null }
      : { ...this.viewport.watchCommand(this.settings.maxViewPixels), explain: this.learn.wantsExplanation };
    if (JSON.stringify(command) === this.#watched) return;
    [this.#watched, this.#asking] = [JSON.stringify(command), true];
    await this.#connection.send(command);
    this.#asking = false;
    this.#watch();
  }
}
