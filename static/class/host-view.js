// The host's view and pointer: telling the room of ours, and following another's.
import { rectOf, rectText } from "../net/frame.js";

/**
 * @typedef {import("../board/camera.js").Cell} Cell
 * @typedef {{placement: number, view: Record<string, string> | null, pointer: string[] | null, calls: number}} News
 */

const INTERVAL_MS = 40;

export class Lead {
  #app;
  /** @type {News | null} */
  #news = null;
  /** Whether the view has yet to move to the news. */
  #isOwed = false;
  /** @type {Cell | null} */
  #ownPointer = null;
  #sent = "";
  #isSending = false;
  /** Whether someone has used this page since another host led. */
  #isInUse = false;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    for (const type of ["pointerdown", "keydown", "wheel"]) {
      addEventListener(type, () => this.#noteUse(), { capture: true });
    }
  }

  /** Whether this is a guest's page, on the shared board. */
  get hasLeader() {
    return !this.#app.may("host") && !this.#app.state.seat?.whose;
  }

  /** Another host's. @returns {Cell | null} */
  get pointer() {
    const pointer = this.#current?.pointer;
    return pointer ? { x: BigInt(pointer[0]), y: BigInt(pointer[1]) } : null;
  }

  /** @param {News} news */
  take(news) {
    const { viewport, state, messages, surface } = this.#app;
    const last = this.#news;
    const hasMoved = JSON.stringify([news.view, news.placement]) !== JSON.stringify([last?.view, last?.placement]);
    const isCalledBack = this.hasLeader && last !== null && news.calls > last.calls;
    if (isCalledBack && !viewport.isLed) messages.confirm("The host has called you back.");
    viewport.isLed ||= isCalledBack || (state.projector && hasMoved);
    [this.#news, this.#isInUse] = [news, false];
    this.#isOwed ||= hasMoved || isCalledBack;
    surface.redraw();
  }

  /** On a new board, a guest follows again. */
  startOver() {
    this.#app.viewport.isLed = this.hasLeader;
    this.#isOwed = true;
  }

  toggleFollowing() {
    const { viewport } = this.#app;
    if (!this.hasLeader) return viewport.setFollowing(!viewport.following);
    [viewport.isLed, this.#isOwed] = [!viewport.isLed, true];
    return viewport.setFollowing(false);
  }

  /** @param {Cell | null} cell */
  point(cell) {
    this.#ownPointer = cell;
    if (cell) this.#noteUse();
    this.#send();
  }

  /** Bring back the guests who have panned away. */
  callBack() {
    return this.#app.tell({ ...JSON.parse(this.#message()), recall: true });
  }

  forgetSent() {
    [this.#sent, this.#isInUse] = ["", false];
  }

  /** After anything may have moved. The board never moves under a guest's pencil. */
  update() {
    const { viewport, editor } = this.#app;
    const news = this.#current;
    if (this.#isOwed && news && viewport.isLed && !editor.isBusy) {
      const { view } = news;
      this.#isOwed = false;
      viewport.setFollowing(view === null);
      if (view) viewport.fit(rectOf([view.x, view.y, view.width, view.height]));
    }
    this.#send();
  }

  #noteUse() {
    this.#isInUse = true;
    if (this.#app.may("host")) this.#app.viewport.isLed = false;
  }

  get #current() {
    return this.#news?.placement === this.#app.status?.placement ? this.#news : null;
  }

  #message() {
    const { viewport, status } = this.#app;
    const [view, cell] = [viewport.shown, this.#ownPointer];
    const pointer = cell && [String(cell.x), String(cell.y)];
    return JSON.stringify({ type: "lead", placement: status?.placement, view: view && rectText(view), pointer });
  }

  /** One at a time, and only when there is someone to see it. */
  async #send() {
    const app = this.#app;
    const { connected, people } = app.state;
    if (!people || people.pages < 2) this.#sent = "";
    else if (connected && !this.#isSending && !app.viewport.isLed && this.#sent !== this.#message()) {
      [this.#sent, this.#isSending] = [this.#message(), true];
      const told = app.tell({ ...JSON.parse(this.#sent), claims: this.#isInUse });
      await Promise.all([told, new Promise((resolve) => setTimeout(resolve, INTERVAL_MS))]);
      this.#isSending = false;
      this.#send();
    }
  }
}
