// My boards: the rooms that this person owns, their automatic copies, and those that they have deleted.
//
// While the drawer is open, each card keeps its place whatever is done to its board. So no Delete moves under the pointer.
import { listBoards } from "../net/api.js";
import { element, html, icon, iconButton, nothing, repeat, withTarget } from "../shell/dom.js";
import { signal } from "../signals.js";
import { say } from "../words.js";
import { backUp, restoreBackup } from "./backups.js";
import { BoardCard, leaveFor } from "./board-card.js";

/** @import { Signal } from "../signals.js" */
/** @import { SavedBoard } from "../net/protocol.js" */
/** @import { Section } from "./board-card.js" */

/** Why this browser lacks the boards that its user expects, by the end of the address. @type {Record<string, string>} */
const WHY_MISSING = {
  "#used-key": say("That link works only once, so your boards are not here. Start Lifeboard again for a new link."),
  "#removed": say("This browser has been removed from My browsers, so your boards are no longer here."),
};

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
    const why = WHY_MISSING[location.hash];
    if (location.hash === "#boards") app.update({ drawer: "boards" });
    else if (why) app.messages.showFor("missing-boards", { text: why, warning: true });
    else return;
    history.replaceState(null, "", location.pathname);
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
    const empty = this.#cards.value
      ? say("A board is kept here once you have drawn on it or played it.")
      : say("Loading…");
    const ordinary = this.#cardsIn("ordinary");
    return html`
      <div class="finder"><button class="outlined" @click=${create}>${icon("plus")}${say("New board")}</button></div>
      <div id="boards" class="scroll">
        ${classes.length ? html`<nav class="classes" aria-label=${say("My classes")}><h3>${say("My classes")}</h3>${classes}</nav>` : nothing}
        ${ordinary.length ? list(ordinary) : html`<p class="empty">${empty}</p>`}
        ${this.#folded("automatic", say("Automatic copies"), say("Drawings that were cleared or replaced. Only 100 are kept, so rename any that you do not want to lose."))}
        ${this.#folded("deleted", say("Recently deleted"), say("These are kept for 30 days, or until their space is needed."))}
      </div>
      ${this.#footer()}`;
  }

  #footer() {
    const app = this.#app;
    const restore = withTarget((input) => {
      if (input.files?.length) restoreBackup(app, input.files[0]);
      input.value = ""; // This lets the same file be chosen again.
    });
    return html`
      <footer id="keeping">
        ${iconButton("", "download", say("Back up"), () => backUp(app))}
        <button aria-label=${say("Restore a backup")} @click=${() => element("backup-file").click()}>${icon("folder-open")}${say("Restore")}</button>
        ${iconButton("", "monitor", say("My browsers"), () => app.update({ dialog: "browsers" }))}
        <input id="backup-file" type="file" hidden @change=${restore}>
        <p class="note">${say("A backup holds your students' names and marks. Keep it private.")}</p>
      </footer>`;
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
