// The host's view and pointer. A host's page sends them, and the other pages follow them.
import { rectOf, rectStrings } from "../board/rects.js";
import { sleep } from "../net/api.js";
import { element } from "../shell/dom.js";
import { signal } from "../signals.js";
import { say } from "../words.js";

/** @import { Signal } from "../signals.js" */
/** @import { Cell } from "../board/camera.js" */
/** @import { HostView, Lead } from "../net/protocol.js" */
/** @typedef {Pick<import("../app.js").App, "editor" | "emit" | "lesson" | "may" | "messages" | "state" | "surface" | "viewport">} Needs */

const INTERVAL_MS = 40;
const POINTER_RADIUS = 11;

export class SharedView {
  #app;
  /** @type {Signal<HostView | null>} */
  #received = signal(null);
  /** Whether the viewport has yet to move to the received view. */
  #needsMove = signal(false);
  /** @type {Signal<Cell | null>} */
  #ownPointer = signal(null);
  /** The placement of the board that the viewport has been fitted to. */
  #placement = signal(0);
  #sent = "";
  #isSending = signal(false);
  /** Whether this page has had input since another host's view arrived. If so, guests follow this one instead. */
  #isInUse = false;

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
    for (const type of ["pointerdown", "keydown", "wheel"]) {
      addEventListener(type, () => this.#onInput(), { capture: true });
    }
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
      element("board").addEventListener(type, (event) => {
        this.#ownPointer.value = app.viewport.camera.cellAt(...app.surface.pixelOf(event));
        this.#onInput();
      });
    }
    element("board").addEventListener("pointerleave", () => {
      this.#ownPointer.value = null;
    });
  }

  /** Only a guest who is on the shared board can follow the host's view. */
  get canFollowHost() {
    return !this.#app.may("host") && !this.#app.state.seat?.whose;
  }

  /** Draw the host's pointer, as a ring that hides no cell. @param {import("../board/painter.js").PaintTarget} target */
  paint({ context, camera, colours, ratio }) {
    const rect = this.#current?.pointer && rectOf([...this.#current.pointer, 1, 1]);
    if (!rect) return;
    const { left, top, right, bottom } = camera.boxOf(rect);
    context.beginPath();
    context.arc((left + right) / 2, (top + bottom) / 2, Math.max(POINTER_RADIUS * ratio, 0.8 * (right - left)), 0, 7);
    [context.strokeStyle, context.fillStyle, context.lineWidth] = [colours.signal, `${colours.signal}30`, 3 * ratio];
    context.fill();
    context.stroke();
  }

  /** @param {HostView} received */
  receive(received) {
    const { viewport, state, messages } = this.#app;
    const last = this.#received.value;
    const hasMoved =
      JSON.stringify([received.view, received.placement]) !== JSON.stringify([last?.view, last?.placement]);
    const isRecalled = this.canFollowHost && last !== null && received.calls > last.calls;
    if (isRecalled && !viewport.followsHost) messages.confirm(say("The host has called you back."));
    viewport.followsHost ||= isRecalled || (state.projector && hasMoved);
    [this.#received.value, this.#isInUse] = [received, false];
    this.#needsMove.value ||= hasMoved || isRecalled;
  }

  /** On a new board, a guest who had panned away follows the host again. @param {number} placement */
  onNewBoard(placement) {
    this.#placement.value = placement;
    this.#app.viewport.followsHost = this.canFollowHost;
    this.#needsMove.value = true;
  }

  toggleFollowing() {
    const { viewport } = this.#app;
    if (!this.canFollowHost) return viewport.setFollowsPattern(!viewport.followsPattern);
    [viewport.followsHost, this.#needsMove.value] = [!viewport.followsHost, true];
    return viewport.setFollowsPattern(false);
  }

  /** Bring back the guests who have panned away. */
  recallGuests() {
    return this.#app.emit({ ...this.#command(), recall: true });
  }

  onConnected() {
    [this.#sent, this.#isInUse] = ["", false];
  }

  /** Move to the received view, unless a gesture is in progress, and send this page's own. */
  sync() {
    const { viewport, editor, lesson } = this.#app;
    const received = this.#current;
    if (this.#needsMove.value && received && viewport.followsHost && !editor.isBusy) {
      const { view } = received;
      this.#needsMove.value = false;
      viewport.setFollowsPattern(view === null);
      if (view) viewport.fit(rectOf([view.x, view.y, view.width, view.height]), lesson.subjectOnBoard);
    }
    this.#send();
  }

  #onInput() {
    this.#isInUse = true;
    if (this.#app.may("host")) this.#app.viewport.followsHost = false;
  }

  get #current() {
    return this.#received.value?.placement === this.#placement.value ? this.#received.value : null;
  }

  /** @returns {Lead} */
  #command() {
    const { viewport } = this.#app;
    const [view, cell] = [viewport.sharedRect, this.#ownPointer.value];
    return {
      type: "lead",
      placement: this.#placement.value,
      view: view && rectStrings(view),
      pointer: cell && [`${cell.x}`, `${cell.y}`],
    };
  }

  /** Send one message at a time, and only if another page is there to see it. */
  async #send() {
    const app = this.#app;
    const { connected, people } = app.state;
    if (!people || people.pages < 2) this.#sent = "";
    else if (
      connected &&
      !this.#isSending.value &&
      !app.viewport.followsHost &&
      this.#sent !== JSON.stringify(this.#command())
    ) {
      [this.#sent, this.#isSending.value] = [JSON.stringify(this.#command()), true];
      const reply = app.emit({ ...this.#command(), claims: this.#isInUse });
      await Promise.all([reply, sleep(INTERVAL_MS)]);
      this.#isSending.value = false;
    }
  }
}
