// The host's view and pointer. A host's page sends them, and the other pages follow them.
import { rectOf, rectStrings } from "../net/frame.js";

/** @import { Cell } from "../board/camera.js" */
/** @import { HostView as ViewMessage, Lead } from "../net/protocol.js" */

const INTERVAL_MS = 40;

export class HostView {
  #app;
  /** @type {ViewMessage | null} */
  #received = null;
  /** Whether the viewport has yet to move to the received view. */
  #needsMove = false;
  /** @type {Cell | null} */
  #ownPointer = null;
  #sent = "";
  #isSending = false;
  /** Whether this page has had input since another host's view arrived. If so, it takes over. */
  #isInUse = false;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    for (const type of ["pointerdown", "keydown", "wheel"]) {
      addEventListener(type, () => this.#onInput(), { capture: true });
    }
  }

  /** Only a guest on the shared board can. */
  get canFollowHost() {
    return !this.#app.may("host") && !this.#app.state.seat?.whose;
  }

  /** The cell that the host points at, on another page. @returns {Cell | null} */
  get pointer() {
    const pointer = this.#current?.pointer;
    return pointer ? { x: BigInt(pointer[0]), y: BigInt(pointer[1]) } : null;
  }

  /** @param {ViewMessage} received */
  receive(received) {
    const { viewport, state, messages, surface } = this.#app;
    const last = this.#received;
    const hasMoved =
      JSON.stringify([received.view, received.placement]) !== JSON.stringify([last?.view, last?.placement]);
    const isRecalled = this.canFollowHost && last !== null && received.calls > last.calls;
    if (isRecalled && !viewport.followsHost) messages.confirm("The host has called you back.");
    viewport.followsHost ||= isRecalled || (state.projector && hasMoved);
    [this.#received, this.#isInUse] = [received, false];
    this.#needsMove ||= hasMoved || isRecalled;
    surface.redraw();
  }

  /** A guest who had panned away follows the host again. */
  onNewBoard() {
    this.#app.viewport.followsHost = this.canFollowHost;
    this.#needsMove = true;
  }

  toggleFollowing() {
    const { viewport } = this.#app;
    if (!this.canFollowHost) return viewport.setFollowsPattern(!viewport.followsPattern);
    [viewport.followsHost, this.#needsMove] = [!viewport.followsHost, true];
    return viewport.setFollowsPattern(false);
  }

  /** @param {Cell | null} cell */
  point(cell) {
    this.#ownPointer = cell;
    if (cell) this.#onInput();
    this.#send();
  }

  /** Bring back the guests who have panned away. */
  recallGuests() {
    return this.#app.emit({ ...this.#command(), recall: true });
  }

  onConnected() {
    [this.#sent, this.#isInUse] = ["", false];
  }

  /** Move to the received view, unless a gesture is in progress, and send this page's own. */
  update() {
    const { viewport, editor, lesson } = this.#app;
    const received = this.#current;
    if (this.#needsMove && received && viewport.followsHost && !editor.isBusy) {
      const { view } = received;
      this.#needsMove = false;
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
    return this.#received?.placement === this.#app.status?.placement ? this.#received : null;
  }

  /** @returns {Lead} */
  #command() {
    const { viewport, status } = this.#app;
    const [view, cell] = [viewport.sharedRect, this.#ownPointer];
    return {
      type: "lead",
      placement: status?.placement ?? 0,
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
      !this.#isSending &&
      !app.viewport.followsHost &&
      this.#sent !== JSON.stringify(this.#command())
    ) {
      [this.#sent, this.#isSending] = [JSON.stringify(this.#command()), true];
      const reply = app.emit({ ...this.#command(), claims: this.#isInUse });
      await Promise.all([reply, new Promise((resolve) => setTimeout(resolve, INTERVAL_MS))]);
      this.#isSending = false;
      this.#send();
    }
  }
}
