// Owns the page's state and the board's status, and sends commands to the room.
//
// The server decides everything. So that controls respond at once, a command may come with the status that it is
// expected to produce. That is shown until a frame that includes the command arrives.

import { Annotations } from "./annotations/annotations.js";
import { paintEditor } from "./board/editor-painter.js";
import { reducesFlashing, throttleFrames } from "./board/reduce-flashing.js";
import { paintStateArrows } from "./board/state-arrows.js";
import { Surface } from "./board/surface.js";
import { TrueAges } from "./board/true-ages.js";
import { Viewport } from "./board/viewport.js";
import { applyPeople, applySeat } from "./class/people.js";
import { HostView } from "./class/shared-view.js";
import { Editor } from "./edit/editor.js";
import { offerToReplace } from "./input/open-pattern.js";
import { Learn } from "./learn/learn.js";
import { hasLargeField } from "./lessons/kinds/kinds.js";
import { Results } from "./lessons/results/results.js";
import { RunningLesson } from "./lessons/running.js";
import { LessonsDrawer } from "./lessons/writing/lessons-drawer.js";
import { boardRequest, NeedsConsentError } from "./net/api.js";
import { Connection } from "./net/connection.js";
import { rectOf } from "./net/frame.js";
import { Outbox } from "./net/outbox.js";
import { element, messageOf } from "./shell/dom.js";
import { isPhone } from "./shell/layout.js";
import { Messages } from "./shell/messages.js";
import { Readout } from "./shell/readout.js";
import { fittingScreen } from "./shell/screen-fit.js";
import { reportStatus } from "./shell/status-messages.js";
import { initialState, reconciled } from "./state.js";

/** @import { Right } from "./net/connection.js" */
/** @import { Command, Settings, Status } from "./net/protocol.js" */
/** @import { State } from "./state.js" */

/** These commands are refused if they would drop a drawing of which no copy can be kept, unless sent with `anyway`. */
const REPLACING = ["clear", "random", "reset", "fill"];

export class App {
  // Safari 15 fails on a field whose initial value has a parenthesised part, so use no JSDoc casts here.
  /** The last frame's status, with the expected results of pending commands. @type {Status | null} */
  status = null;
  viewport = new Viewport(() => {
    this.editor.keepMirrorInView();
    this.surface?.redraw();
  });
  editor = new Editor(this);
  annotations = new Annotations(this);
  outbox = new Outbox(this);
  hostView = new HostView(this);
  readout = new Readout(this);
  learn = new Learn(this);
  lessonsDrawer = new LessonsDrawer(this);
  lesson = new RunningLesson(this);
  results = new Results(this);
  messages = new Messages();
  /** @type {{expected: Partial<Status>, revision: number, done: () => void}[]} */
  #pending = [];
  /** Called after each change and each redraw. @type {(() => void) | undefined} */
  onChange;
  /** @type {State} */
  #state;
  #connection;
  #sentView = "";
  #isSendingView = false;
  #isNewBoard = false;
  /** @type {((value: null) => void)[]} */
  #awaitingFrame = [];
  /** @type {Settings} */
  settings;

  /** @param {Settings} settings */
  constructor(settings) {
    this.settings = settings;
    this.#state = initialState(settings.rights.includes("draw"));
    const trueAges = new TrueAges(this);
    this.surface = new Surface(/** @type {HTMLCanvasElement} */ (element("board")), this, () => {
      this.#sendView();
      trueAges.sync();
      this.hostView.update();
      this.onChange?.();
    });
    this.messages.set("connection", { text: "Warming up the engine…", busy: true, afterMs: 400 });
    this.#connection = new Connection(settings.room, {
      onFrame: fittingScreen(
        this,
        throttleFrames(
          () => reducesFlashing(this),
          (frame, isFirst) => this.#showFrame(frame, isFirst),
        ),
      ),
      onLost: (text, { gone, restorable } = {}) => {
        const run = () => this.restore(settings.room).catch((error) => this.messages.warn(messageOf(error)));
        this.messages.set("connection", {
          text,
          busy: !gone,
          action: restorable ? { label: "Restore", run } : undefined,
        });
        if (gone) this.outbox.noteBoardGone();
        this.#disconnect();
      },
      onWarning: (text) => this.messages.warn(text),
      onSeat: (seat, hasMoved) => {
        this.#isNewBoard ||= hasMoved || seat.board !== this.state.seat?.board;
        if (hasMoved) this.#disconnect();
        applySeat(this, seat);
      },
      onPeople: (people) => applyPeople(this, people),
      onLesson: ({ run }) => this.lesson.receive(run),
      onHostView: (view) => this.hostView.receive(view),
    });
    document.addEventListener("visibilitychange", () => this.#sendView());
  }

  get state() {
    return this.#state;
  }

  /**
   * Change the state and render. With no changes, it only renders.
   * @param {Partial<State>} [changes]
   */
  update(changes) {
    const { panel } = this.#state;
    this.#state = { ...this.#state, ...changes };
    this.#state = Object.freeze(reconciled(this));
    if (this.#state.panel !== panel) this.surface.redraw();
    this.onChange?.();
    this.#sendView();
  }

  /** Resolves once the board that this page has moved to, or reconnected to, is shown. */
  async whenConnected() {
    if (!this.#state.connected) await new Promise((resolve) => this.#awaitingFrame.push(resolve));
  }

  /** @param {Right} [right] */
  hasRight(right) {
    return !right || (this.state.seat ?? this.settings).rights.includes(right);
  }

  /**
   * Whether a right can be used now. A prediction suspends all but the host right.
   * A question on a phone suspends drawing, since its answers take the room of the tools.
   * @param {Right} [right]
   */
  may(right) {
    const { run } = this.#state;
    if (right === "draw" && hasLargeField(run) && isPhone()) return false;
    return this.hasRight(right) && (!right || right === "host" || !run?.step.hides_future);
  }

  /** @param {import("./board/painter.js").PaintTarget} target */
  paintOverlays(target) {
    for (const paint of [
      () => paintStateArrows(target, this.state.about?.states ?? []),
      () => this.annotations.paint(target),
      () => this.learn.paint(target),
      () => this.lessonsDrawer.paint(target),
      () => this.lesson.paint(target),
      () => paintEditor(target, this.editor, this.state.mirror),
    ]) {
      target.context.save();
      paint();
      target.context.restore();
    }
  }

  /**
   * Bring back a deleted board. If it is this page's, the page joins it again.
   * @param {string} code
   */
  async restore(code) {
    await boardRequest(code, { deleted: false });
    this.#connection.retry(0);
  }

  /**
   * Send a command whose result is not in a frame. Resolves to the reply.
   * @param {Command} command
   */
  emit(command) {
    return this.#connection.send(command);
  }

  /**
   * Send a command. Resolves to the reply once it is refused, or its result is in a frame.
   * @param {Command} command
   * @param {Partial<Status>} [expected]
   */
  async submit(command, expected = {}) {
    const pending = { expected, revision: Number.MAX_SAFE_INTEGER, done: () => {} };
    const seen = new Promise((resolve) => Object.assign(pending, { done: resolve }));
    this.#pending.push(pending);
    this.#resolvePending();
    const reply = await this.messages.during({ text: "Working…", afterMs: 700 }, this.#connection.send(command));
    pending.revision = reply.revision ?? 0;
    this.#resolvePending();
    await seen;
    return reply;
  }

  /**
   * Submit a command and show any refusal. Resolves to whether it was accepted.
   * @param {Command} command
   * @param {Partial<Status>} [expected]
   * @returns {Promise<boolean>}
   */
  async send(command, expected) {
    if (this.state.hint) this.update({ hint: false });
    const { error, would_lose } = await this.submit(command, expected);
    const sendAnyway = () => this.send(Object.assign({}, command, { anyway: true }), expected);
    if (would_lose && REPLACING.includes(command.type)) offerToReplace(this, new NeedsConsentError(error), sendAnyway);
    else if (error) this.messages.warn(error);
    return !error;
  }

  /**
   * @param {import("./net/frame.js").Frame} frame
   * @param {boolean} isFirst Whether it is the first since connecting, or moving to another board.
   */
  #showFrame(frame, isFirst) {
    const { status, about } = frame;
    const { viewport, surface, messages } = this;
    const last = this.#isNewBoard ? null : viewport.status;
    this.#isNewBoard = false;
    if (last && last.generation === last.timeline[0] && status.generation !== last.generation) viewport.rememberStart();
    viewport.status = status;
    surface.setFrame(frame);
    this.#resolvePending();

    if (isFirst) {
      this.#sentView = "";
      messages.remove("connection");
      this.update({ connected: true });
      this.outbox.resume();
      this.hostView.onConnected();
      for (const resolve of this.#awaitingFrame.splice(0)) resolve(null);
    }
    if (about) this.update({ about });
    reportStatus(this, status, last);
    if (last?.placement !== status.placement) {
      this.editor.reset();
      this.update({ caption: this.state.about?.caption ?? false });
      const view = this.lesson.prediction.frame ?? rectOf(this.state.about?.view);
      viewport.showNewBoard(view, this.state.about?.keep_in_view ?? false, this.lesson.subjectOnBoard);
      this.hostView.onNewBoard();
    } else if (String(status.bounds) !== String(last.bounds)) {
      if (!this.editor.isBusy) viewport.widenSubject();
      if (!status.playing && !last.playing) viewport.findPattern();
    }
    surface.redraw();
  }

  #disconnect() {
    this.update({ connected: false });
    this.#resolvePending(Number.POSITIVE_INFINITY);
  }

  /** Resolve the commands that `revision` includes, and recompute the status. */
  #resolvePending(revision = this.viewport.status?.revision ?? 0) {
    for (const pending of this.#pending) if (pending.revision <= revision) pending.done();
    const hadPending = this.#pending.length > 0;
    this.#pending = this.#pending.filter((pending) => pending.revision > revision);
    const confirmed = this.viewport.status;
    this.status = confirmed && Object.assign({}, confirmed, ...this.#pending.map((pending) => pending.expected));
    this.#state = Object.freeze(reconciled(this));
    if (hadPending) this.onChange?.();
  }

  /** Tell the server what is in view. One message is sent at a time, so that none queue up on a slow link. */
  async #sendView() {
    if (this.#isSendingView || !this.state.connected) return;
    const isHidden = document.hidden || this.state.wall;
    /** @type {Command} */
    const command = isHidden
      ? { type: "watch", view: null }
      : { ...this.viewport.watchCommand(this.settings.maxViewPixels), explain: this.learn.wantsExplanation };
    if (JSON.stringify(command) === this.#sentView) return;
    [this.#sentView, this.#isSendingView] = [JSON.stringify(command), true];
    await this.#connection.send(command);
    this.#isSendingView = false;
    this.#sendView();
  }
}
