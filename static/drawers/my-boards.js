// My boards: the rooms that this browser owns, its automatic copies, and those that it has deleted.
//
// While the drawer is open, each card keeps its place whatever is done to its board. So no Delete moves under the pointer.
import { listBoards } from "../net/api.js";
import { html, icon, nothing, repeat } from "../shell/dom.js";
import { signal } from "../signals.js";
import { BoardCard, leaveFor } from "./board-card.js";

/** @import { Signal } from "../signals.js" */
/** @import { SavedBoard } from "../net/protocol.js" */
/** @import { Section } from "./board-card.js" */

export class MyBoardsDrawer {
  #app;
  /** The cards, the newest first, or null until they have loaded. @type {Signal<BoardCard[] | null>} */
  #cards = signal(null);
  /** Whether the page was connected when the list was last asked for. Null while closed. @type {boolean | null} */
  #wasConnected = null;
  #requests = 0;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    if (location.hash !== "#boards") return;
    history.replaceState(null, "", location.pathname);
    app.update({ drawer: "boards" });
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    const [was, { connected }] = [this.#wasConnected, this.#app.state];
    this.#wasConnected = isOpen ? connected : null;
    if (!isOpen || was === null) this.#cards.value = null;
    if (isOpen && (was === null || (connected && !was))) this.#runAndReload(async () => {});
  }

  template() {
    const app = this.#app;
    const create = () => leaveFor(app, "/new");
    const classes = app.settings.classes
      .filter(({ code }) => code !== app.settings.room)
      .map(
        ({ code, title }) =>
          html`<a class="button line" href="/r/${code}">${icon("users")}<span class="name">${title}</span><span class="credit">${code.toUpperCase()}</span></a>`,
      );
    const empty = this.#cards.value ? "A board is kept here once you have drawn on it or played it." : "Loading…";
    const ordinary = this.#cardsIn("ordinary");
    return html`
      <div class="finder"><button class="outlined" @click=${create}>${icon("plus")}New board</button></div>
      <div id="boards" class="scroll">
        ${classes.length ? html`<nav class="classes" aria-label="My classes"><h3>My classes</h3>${classes}</nav>` : nothing}
        ${ordinary.length ? list(ordinary) : html`<p class="empty">${empty}</p>`}
        ${this.#folded("automatic", "Automatic copies", "Drawings that were cleared or replaced. Only 100 are kept, so rename any that you do not want to lose.")}
        ${this.#folded("deleted", "Recently deleted", "These are kept for 30 days, or until their space is needed.")}
      </div>`;
  }

  /** @param {Section} section */
  #cardsIn(section) {
    return this.#cards.value?.filter((card) => card.section === section) ?? [];
  }

  /**
   * @param {Section} section
   * @param {string} title
   * @param {string} note
   */
  #folded(section, title, note) {
    const cards = this.#cardsIn(section);
    if (!cards.length) return nothing;
    return html`
      <details ?open=${section === "automatic" && !this.#app.hasRight("host")}>
        <summary>${icon("chevron-right")}${title}<span class="credit">${cards.filter((card) => card.belongs).length}</span></summary>
        <p class="note">${note}</p>
        ${list(cards)}
      </details>`;
  }

  /** @param {() => Promise<unknown>} work */
  #runAndReload(work) {
    return this.#app.messages.warnOfFailure(work().then(() => this.#reload()));
  }

  async #reload() {
    const number = ++this.#requests;
    const boards = await listBoards(this.#app.settings.room);
    if (number === this.#requests) this.#show(boards);
  }

  /** @param {SavedBoard[]} boards */
  #show(boards) {
    // A board that was just deleted has two cards. If it is restored from the upper one, the one in Recently deleted goes.
    const kept = (this.#cards.value ?? []).filter((card, _, cards) => {
      card.update(boards.find(({ code }) => code === card.board.code));
      const hasTwin = cards.some((other) => other !== card && other.board.code === card.board.code);
      return !(hasTwin && card.section === "deleted" && !card.board.deleted_at && !card.wasUsed);
    });
    /** @param {SavedBoard} board */
    const hasCard = ({ code, deleted_at }) =>
      kept.some((card) => card.board.code === code && (!deleted_at || card.section === "deleted"));
    const added = boards
      .filter((board) => !hasCard(board))
      .sort((one, other) => (other.deleted_at ?? 0) - (one.deleted_at ?? 0));
    this.#cards.value = [
      ...added.map((board) => new BoardCard(this.#app, board, (work) => this.#runAndReload(work))),
      ...kept,
    ];
  }
}

/** @param {BoardCard[]} cards */
const list = (cards) =>
  repeat(
    cards,
    (card) => card,
    (card) => card.template(),
  );
