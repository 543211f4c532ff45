// My boards: the rooms that this browser owns.
import { guestsHere } from "../class/people.js";
import { request } from "../net/api.js";
import { element, html, icon, messageOf, onSubmit, repeat, withTarget } from "../shell/dom.js";

/** @import { SavedBoard } from "../net/protocol.js" */

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class MyBoardsDrawer {
  #app;
  /** @type {SavedBoard[] | null} */
  #boards = null;
  #isLoaded = false;
  #renaming = "";

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    // Deleting the current board loads /#boards=CODE, where this drawer opens and offers Undo.
    const [hash, deleted] = location.hash.split("=");
    if (hash !== "#boards") return;
    history.replaceState(null, "", location.pathname);
    app.update({ drawer: "boards" });
    if (/^\w+$/.test(deleted ?? "")) this.#offerUndo(deleted, "The board was deleted.", true);
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    if (!isOpen) [this.#isLoaded, this.#renaming] = [false, ""];
    else if (!this.#isLoaded) this.#runAndReload(async () => {});
  }

  template() {
    const create = () => location.assign("/new");
    const note = guestsHere(this.#app.state.people)
      ? html`<p class="note">Your guests stay on this board. To show them another, open it here from Patterns or a file.</p>`
      : "";
    const empty = this.#boards ? "A board is kept here once you have drawn on it or played it." : "Loading…";
    return html`
      <div class="finder"><button class="outlined" @click=${create}>${icon("plus")}New board</button>${note}</div>
      <div id="boards" class="scroll">
        ${
          this.#boards?.length
            ? repeat(
                this.#boards,
                (board) => board.code,
                (board) => this.#card(board),
              )
            : html`<p class="empty">${empty}</p>`
        }
      </div>`;
  }

  /** @param {SavedBoard} board */
  #card({ code, title, changed_at }) {
    const isCurrent = code === this.#app.settings.room;
    /** @type {(name: string, label: string, run: () => void) => unknown} */
    const tool = (name, label, run) =>
      html`<button class="square" title=${label} aria-label="${label} ${title}" @click=${run}>${icon(name)}</button>`;
    const startRenaming = () => {
      this.#renaming = code;
      this.#app.update();
      /** @type {HTMLInputElement} */ (element("new-title")).select();
      element("new-title").focus();
    };
    /** @param {string} newTitle */
    const rename = (newTitle) => {
      if (this.#renaming !== code) return;
      this.#renaming = "";
      this.#runAndReload(() => post(`/${code}`, { title: newTitle }));
    };
    /** @param {KeyboardEvent} event */
    const stopOnEscape = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.#renaming = "";
      this.#app.update();
    };
    const remove = async () => {
      await post(`/${code}`, { deleted: true });
      if (isCurrent) location.assign(`/#boards=${code}`);
      else this.#offerUndo(code, `“${title}” was deleted.`, false);
    };
    const name =
      this.#renaming === code
        ? html`<form class="row" @submit=${onSubmit((field) => rename(field("title")))}>
            <input id="new-title" name="title" aria-label="Name" maxlength="200" .value=${title}
              @keydown=${stopOnEscape} @change=${withTarget((input) => rename(input.value))}>
          </form>`
        : html`<a href="/r/${code}">${title}</a>`;
    return html`
      <div class="card" aria-current=${isCurrent}>
        <span class="thumbnail tinted"><img alt="" loading="lazy" src="/api/boards/${code}.png?at=${changed_at}"></span>
        <div>
          ${name}
          <span class="credit">${when.format(1000 * changed_at)}</span>
          <div class="card-tools">
            ${tool("text-cursor-input", "Rename", startRenaming)}
            ${tool("copy", "Duplicate", () => this.#runAndReload(() => post(`/${code}/copy`)))}
            ${tool("trash", "Delete", () => this.#runAndReload(remove))}
          </div>
        </div>
      </div>`;
  }

  /**
   * @param {string} code
   * @param {string} text
   * @param {boolean} goesBack
   */
  #offerUndo(code, text, goesBack) {
    const { messages } = this.#app;
    const restore = async () => {
      await post(`/${code}`, { deleted: false });
      if (goesBack) location.assign(`/r/${code}`);
    };
    messages.offer(text, { label: "Undo", run: () => this.#runAndReload(restore) });
  }

  /**
   * @param {() => Promise<unknown>} work
   */
  async #runAndReload(work) {
    this.#isLoaded = true;
    try {
      await work();
      this.#boards = await (await request(`/api/boards?room=${this.#app.settings.room}`)).json();
    } catch (error) {
      this.#app.messages.warn(messageOf(error));
    }
    this.#app.update();
  }
}

/**
 * @param {string} path
 * @param {object} [changes]
 */
const post = (path, changes) => request(`/api/boards${path}`, { method: "POST", body: JSON.stringify(changes) });
