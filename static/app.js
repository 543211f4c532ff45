// Joins the page's parts to one room: it owns the page's state, feeds the board's view, and sends commands.
//
// Safari 15 fails on a class field whose initial value has a parenthesised part. So use no JSDoc cast in one, in any file.

import { Annotations } from "./annotations/annotations.js";
import { BoardView } from "./board/board-view.js";
import { throttleFrames } from "./board/reduce-flashing.js";
import { TrueAges } from "./board/true-ages.js";
import { applyPeople, applySeat } from "./class/people.js";
import { SharedView } from "./class/shared-view.js";
import { offerToReplace } from "./input/open-pattern.js";
import { Learn } from "./learn/learn.js";
import { hasLargeField } from "./lessons/kinds/kinds.js";
import { RunningLesson } from "./lessons/running.js";
import { boardRequest, NeedsConsentError, RoomApi } from "./net/api.js";
import { Connection } from "./net/connection.js";
import { ExpectedStatus } from "./net/expected-status.js";
import { Outbox } from "./net/outbox.js";
import { reducesFlashing } from "./preferences.js";
import { element } from "./shell/dom.js";
import { boardArea, freeArea, isBottomSheet, isPhone } from "./shell/layout.js";
import { Messages } from "./shell/messages.js";
import { penState } from "./shell/palette.js";
import { fittingScreen } from "./shell/screen-fit.js";
import { reportStatus } from "./shell/status-messages.js";
import { derived, flush, observe, signal, watch } from "./signals.js";
import { closeWhatIsNotAllowed, initialState } from "./state.js";
import { say } from "./words.js";

/** @import { FrameSource } from "./board/board-view.js" */
/** @import { Right } from "./net/connection.js" */
/** @import { Frame } from "./net/frame.js" */
/** @import { Command, Settings, Status } from "./net/protocol.js" */
/** @import { State } from "./state.js" */

/** These commands are refused if they would drop a drawing of which no copy can be kept, unless sent with `anyway`. */
const REPLACING = ["clear", "random", "reset", "fill"];

export class App {
  /** Each field is a signal. Only App assigns to them. @type {State} */
  state = initialState();
  messages = new Messages();
  /** Like `results`, it is null until a host's parts have loaded. @type {import("./lessons/writing/lessons-drawer.js").LessonsDrawer | null} */
  lessonsDrawer = null;
  /** @type {import("./lessons/results/results.js").ResultsScreen | null} */
  results = null;
  #status = new ExpectedStatus();
  #connection;
  #isHidden = signal(document.hidden);
  #isAnotherBoard = false;
  /** @type {Parameters<FrameSource["listen"]>[0]} */
  #showOnBoard = () => {};
  /** @type {((value: null) => void)[]} */
  #awaitingFrame = [];

  /** @param {Settings} settings */
  constructor(settings) {
    const { state, messages } = this;
    watch(() => closeWhatIsNotAllowed(this));
    this.settings = settings;
    this.api = new RoomApi(settings.room, () => state.seat?.max_file_bytes ?? Infinity);
    this.outbox = new Outbox(this.api.url("lesson/work"), state, messages, {
      submit: (paint) => this.submit(paint),
      mayEdit: () => this.may("edit"),
    });
    this.annotations = new Annotations(this);
    this.sharedView = new SharedView(this);
    this.learn = new Learn(this);
    this.lesson = new RunningLesson(this);
    observe(this, ["results", "lessonsDrawer"]);
    watch(() => this.#loadTeaching());

    const { viewport, editor, surface, cellImage } = this.#newBoardView();
    this.viewport = viewport;
    this.editor = editor;
    this.surface = surface;
    this.cellImage = cellImage;
    if (!this.hasRight("draw")) editor.tool = "hand";
    const trueAges = new TrueAges(cellImage, this.api, () => surface.redraw());
    watch(() => state.theme === "ink" || trueAges.sync());
    watch(() => this.sharedView.sync());

    messages.set("connection", { text: say("Warming up the engine…"), busy: true, afterMs: 400 });
    this.#connection = this.#connect();
    document.addEventListener("visibilitychange", () => {
      this.#isHidden.value = document.hidden;
      this.outbox.flush();
    });
    addEventListener("beforeunload", (event) => this.outbox.hasUnstoredWork && event.preventDefault());
  }

  /** The last frame's status, with the expected results of pending commands. Each field is a signal. */
  get status() {
    return this.#status.current;
  }

  /** Whether the rule's states are teams, which have scores. @returns {boolean} */
  get hasTeams() {
    return derived(() => Boolean(this.status?.scores.length));
  }

  /** Change the state, and render at once. @param {Partial<State>} changes */
  update(changes) {
    Object.assign(this.state, changes);
    flush();
  }

  /** Resolves once the board that this page has moved to, or reconnected to, is shown. */
  async whenConnected() {
    if (!this.state.connected) await new Promise((resolve) => this.#awaitingFrame.push(resolve));
  }

  /** @type {(right?: Right) => boolean} */
  hasRight(right) {
    return !right || (this.state.seat ?? this.settings).rights.includes(right);
  }

  /**
   * Whether a right can be used now. A prediction suspends all but the host right.
   * A question on a phone suspends drawing, since its answers take the place of the tools.
   * @param {Right} [right]
   * @returns {boolean}
   */
  may(right) {
    const { state } = this;
    return derived(() => {
      if (right === "draw" && hasLargeField(state.run) && isPhone()) return false;
      return this.hasRight(right) && (!right || right === "host" || !state.run?.step.hides_future);
    });
  }

  /** Bring back a deleted board. If it is this page's, the page joins it again. @param {string} code */
  async restore(code) {
    await boardRequest(code, { deleted: false });
    this.#connection.retry(0);
  }

  /** Send a command whose result is not in a frame. Resolves to the reply. @param {Command} command */
  emit(command) {
    return this.#connection.send(command);
  }

  /**
   * Send a command. Resolves to the reply once it is refused, or its result is in a frame.
   * @param {Command} command
   * @param {Partial<Status>} [expected]
   */
  submit(command, expected = {}) {
    return this.#status.expect(
      expected,
      this.messages.during({ text: say("Working…"), afterMs: 700 }, this.emit(command)),
    );
  }

  /**
   * Submit a command and show any refusal. Resolves to whether it was accepted.
   * @param {Command} command
   * @param {Partial<Status>} [expected]
   * @returns {Promise<boolean>}
   */
  async send(command, expected) {
    this.update({ hint: false });
    const { error, would_lose } = await this.submit(command, expected);
    const sendAnyway = () => this.send(Object.assign({}, command, { anyway: true }), expected);
    if (would_lose && REPLACING.includes(command.type)) offerToReplace(this, new NeedsConsentError(error), sendAnyway);
    else if (error) this.messages.warn(error);
    return !error;
  }

  /** Load the parts that only a host uses, if this page is a host's, or a host is trying a lesson in it. */
  async #loadTeaching() {
    if (this.results || !(this.hasRight("host") || this.state.run?.is_trial)) return;
    const loaded = await import("./lessons/teaching.js").catch(() => null);
    if (!loaded) return this.messages.warn(say("That could not be loaded. Check the connection, and reload the page."));
    this.results ??= new loaded.ResultsScreen(this);
    this.lessonsDrawer ??= new loaded.LessonsDrawer(this);
  }

  /** @returns {BoardView} */
  #newBoardView() {
    const { state, messages, annotations, learn, lesson } = this;
    /** @type {FrameSource} */
    const source = {
      maxViewPixels: this.settings.maxViewPixels,
      listen: (show) => {
        this.#showOnBoard = show;
      },
      request: (view) => {
        if (!state.connected) return;
        const isUnseen = this.#isHidden.value || state.wall;
        this.#connection.watch(isUnseen ? { type: "watch", view: null } : { ...view, explain: learn.wantsExplanation });
      },
    };
    /** @type {import("./edit/editor.js").EditSink} */
    const sink = {
      paint: (paint) => {
        this.update({ hint: false });
        const team = (this.hasTeams && state.seat?.team) || undefined;
        return this.outbox.send({ ...paint, placement: this.status?.placement, team });
      },
      send: (command) => this.send(command),
    };
    return new BoardView(/** @type {HTMLCanvasElement} */ (element("board")), source, sink, {
      layout: { freeArea, boardArea, isBottomSheet },
      opening: () => ({ view: lesson.prediction.area, subject: lesson.subjectOnBoard }),
      beforePress: () => annotations.takeLabelUnderPointer(),
      messages,
      may: (right) => this.may(right),
      pen: () => penState(this),
      maxStrokeCells: () => state.seat?.max_stroke_cells ?? 1,
      moreTools: annotations.tools,
      overlays: [annotations, learn, { paint: (target) => this.lessonsDrawer?.paint(target) }, lesson, this.sharedView],
      wantsPlainCells: () => learn.wantsPlainCells,
      reducesMotion: () => reducesFlashing(state),
    });
  }

  /** @returns {Connection} */
  #connect() {
    const { state, messages, settings } = this;
    const showFrame = throttleFrames(
      () => reducesFlashing(state),
      (frame, isFirst) => this.#showFrame(frame, isFirst),
    );
    return new Connection(settings.room, {
      onFrame: fittingScreen(this, showFrame),
      onLost: (text, { gone, restorable } = {}) => {
        const action = { label: say("Restore"), run: () => messages.warnOfFailure(this.restore(settings.room)) };
        messages.set("connection", { text, busy: !gone, action: restorable ? action : undefined });
        if (gone) this.outbox.noteBoardGone();
        this.#disconnect();
      },
      onWarning: (text) => messages.warn(text),
      onSeat: (seat, hasMoved) => {
        this.#isAnotherBoard ||= hasMoved || seat.board !== state.seat?.board;
        if (hasMoved) this.#disconnect();
        applySeat(this, seat);
      },
      onPeople: (people) => applyPeople(this, people),
      onLesson: ({ run }) => this.lesson.receive(run),
      onHostView: (view) => this.sharedView.receive(view),
    });
  }

  /**
   * @param {Frame} frame
   * @param {boolean} isFirst Whether it is the first since connecting, or moving to another board.
   */
  #showFrame(frame, isFirst) {
    const { status, about = this.state.about } = frame;
    const last = this.#isAnotherBoard ? null : this.viewport.status;
    const isNewPlacement = last?.placement !== status.placement;
    this.#isAnotherBoard = false;
    this.#status.confirm(status);
    // These are rendered together with the frame, so they do not go through `update`.
    Object.assign(this.state, { about }, isNewPlacement && { caption: about?.caption ?? false });
    if (isFirst) {
      Object.assign(this.state, { connected: true });
      this.messages.remove("connection");
      this.outbox.resume();
      this.sharedView.onConnected();
      for (const resolve of this.#awaitingFrame.splice(0)) resolve(null);
    }
    reportStatus(this, status, last);
    this.#showOnBoard(frame, !last);
    if (isNewPlacement) this.sharedView.onNewBoard(status.placement);
  }

  #disconnect() {
    this.update({ connected: false });
    this.#status.abandon();
  }
}
