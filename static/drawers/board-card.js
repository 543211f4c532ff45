// One board in My boards, and what can be done to it.
//
// Delete is at the right of a card. Where it asks first, Cancel takes that place and the answer Delete is at the left.

import { guestsHere } from "../class/people.js";
import { openSavedBoard } from "../input/open-pattern.js";
import { boardRequest, NeedsConsentError } from "../net/api.js";
import { element, html, icon, nothing, onSubmit, withTarget } from "../shell/dom.js";
import { WARNING_MS } from "../shell/messages.js";
import { tintIfPlain } from "../shell/tinted.js";

/** @import { SavedBoard } from "../net/protocol.js" */

/** @typedef {"ordinary" | "automatic" | "deleted"} Section */

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class BoardCard {
  #app;
  #runAndReload;
  /** @type {"resting" | "renaming" | "asking" | "erased"} */
  #mode = "resting";
  /** What the card says while it is asking. */
  #warning = "";
  #isBusy = false;
  /** Whether anything has been done from this card. */
  wasUsed = false;

  /**
   * @param {import("../app.js").App} app
   * @param {SavedBoard} board
   * @param {(work: () => Promise<unknown>) => Promise<void>} runAndReload
   */
  constructor(app, board, runAndReload) {
    this.#app = app;
    this.#runAndReload = runAndReload;
    this.board = board;
    this.section = sectionOf(board);
  }

  /** Whether its board is still of the kind that its section lists. */
  get belongs() {
    return this.#mode !== "erased" && this.section === sectionOf(this.board);
  }

  /** @param {SavedBoard} [board] Left out if it is no longer stored. */
  update(board) {
    if (board) this.board = board;
    else this.#mode = "erased";
  }

  template() {
    const { code, title, changed_at, deleted_at } = this.board;
    const isGone = Boolean(deleted_at) || this.#mode === "erased";
    return html`
      <div id=${this.#id} class="card ${isGone && !this.belongs ? "gone" : ""}" tabindex="-1"
        aria-current=${!isGone && code === this.#app.settings.room} @keydown=${(/** @type {KeyboardEvent} */ event) => this.#cancelOnEscape(event)}>
        <span class="thumbnail tinted">
          ${this.#mode === "erased" ? nothing : html`<img alt="" loading="lazy" src="/api/boards/${code}.png?at=${changed_at}" @load=${tintIfPlain}>`}
        </span>
        <div>
          ${this.#mode === "renaming" ? this.#nameField() : isGone ? html`<strong>${title}</strong>` : html`<a href="/r/${code}" @click=${(/** @type {MouseEvent} */ event) => this.#open(event)}>${title}</a>`}
          ${this.#mode === "renaming" ? nothing : this.#caption()}
          <div class="card-tools">${this.#tools()}</div>
        </div>
      </div>`;
  }

  /** With a class here, a board opens in this room, so that no one is left behind. @param {MouseEvent} event */
  #open(event) {
    const [app, { code, title, guests }] = [this.#app, this.board];
    if (!guestsHere(app.state.people) || code === app.settings.room || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (guests) leaveFor(app, `/r/${code}`);
    else openSavedBoard(app, code, title);
  }

  get #id() {
    return `${this.section}-${this.board.code}`;
  }

  #caption() {
    const { changed_at, deleted_at, guests } = this.board;
    const people = `${guests} ${guests === 1 ? "guest" : "guests"}`;
    if (this.#mode === "asking") return html`<p class="question" role="alert">${this.#warning}</p>`;
    if (this.#mode === "erased") return html`<p class="credit">Deleted for good</p>`;
    if (deleted_at) return html`<p class="credit">Deleted ${when.format(1000 * deleted_at)}</p>`;
    const date = this.section === "deleted" ? "Restored" : when.format(1000 * changed_at);
    return html`<p class="credit"><span>${date}</span>${guests ? html`<span class="class-mark" role="img" aria-label="A class of ${people}" title="A class of ${people}">${icon("users")}${guests}</span>` : nothing}</p>`;
  }

  #tools() {
    const { code, title, deleted_at } = this.board;
    /** @type {(label: string, run: () => void, classes: string, face?: unknown) => unknown} */
    const tool = (label, run, classes, face = label) =>
      html`<button class=${classes} data-tool=${label} title=${face === label ? nothing : label} aria-label="${label} ${title}" @click=${run}>${face}</button>`;
    if (this.#mode === "erased") return nothing;
    if (this.#mode === "asking") {
      const erase = () => this.#run(() => boardRequest(`${code}/erase`));
      return html`
        ${tool("Yes, delete", deleted_at ? erase : () => this.#delete("?anyway"), "danger")}
        <button class="outlined cancel" data-tool="Cancel" @click=${() => this.#cancel()}>Cancel</button>`;
    }
    if (deleted_at) {
      const restore = () => this.#run(() => this.#app.restore(code), "a");
      return html`
        ${tool("Restore", restore, "outlined")}
        ${this.section === "deleted" ? tool("Delete for good", () => this.#ask("This cannot be undone."), "last") : nothing}`;
    }
    if (this.section === "deleted") return nothing;
    return html`
      ${tool("Rename", () => this.#enter("renaming", "input"), "square", icon("text-cursor-input"))}
      ${tool("Duplicate", () => this.#run(() => boardRequest(`${code}/copy`), '[data-tool="Duplicate"]'), "square", icon("copy"))}
      ${tool("Delete", () => this.#delete(), "square last", icon("trash"))}`;
  }

  #nameField() {
    /** @type {(title: string, focus?: string) => void} */
    const rename = (title, focus) => {
      if (this.#mode !== "renaming") return;
      this.#enter("resting", focus);
      this.#runAndReload(() => boardRequest(this.board.code, { title }));
    };
    // Enter fires a change too, while the field still has the focus.
    const onChange = withTarget((input) => input !== document.activeElement && rename(input.value));
    return html`
      <form class="row" @submit=${onSubmit((field) => rename(field("title"), '[data-tool="Rename"]'))}>
        <input id="new-title" name="title" aria-label="Name" maxlength="200" .value=${this.board.title} @change=${onChange}>
      </form>`;
  }

  /** @param {KeyboardEvent} event */
  #cancelOnEscape(event) {
    if (event.key !== "Escape" || !["renaming", "asking"].includes(this.#mode)) return;
    event.stopPropagation();
    this.#cancel();
  }

  #cancel() {
    this.#enter("resting", this.#mode === "renaming" ? '[data-tool="Rename"]' : ".last");
  }

  /** @param {string} warning */
  #ask(warning) {
    this.#warning = warning;
    this.#enter("asking", ".cancel");
  }

  #delete(query = "") {
    const remove = () =>
      boardRequest(this.board.code + query, { deleted: true }).catch((error) =>
        error instanceof NeedsConsentError ? this.#ask(error.message) : Promise.reject(error),
      );
    return this.#run(remove, '.cancel, [data-tool="Restore"], .last');
  }

  /**
   * @param {"resting" | "renaming" | "asking"} mode
   * @param {string} [focus] A selector for what takes the focus.
   */
  #enter(mode, focus) {
    this.#mode = mode;
    this.#app.update();
    if (focus) this.#focus(focus);
  }

  /**
   * @param {() => Promise<unknown>} work
   * @param {string} [focus] A selector for what takes the focus afterwards. By default, the card does.
   */
  async #run(work, focus) {
    if (this.#isBusy) return;
    const wasAsking = this.#mode === "asking";
    this.#isBusy = this.wasUsed = true;
    this.#app.messages.removeWarning();
    await this.#runAndReload(work);
    this.#isBusy = false;
    if (wasAsking && this.#mode === "asking") this.#enter("resting");
    if (document.activeElement?.closest(`#drawer-title, #${this.#id}`)) this.#focus(focus);
  }

  /** @param {string} [selector] */
  #focus(selector) {
    const card = element(this.#id);
    const target = (selector && card?.querySelector(selector)) || card;
    if (target instanceof HTMLElement) target.focus();
    if (target instanceof HTMLInputElement) target.select();
  }
}

/** @type {(board: SavedBoard) => Section} */
const sectionOf = ({ deleted_at, is_automatic }) => (deleted_at ? "deleted" : is_automatic ? "automatic" : "ordinary");

/**
 * Go to another room. If that would leave a class behind, say so first.
 * @param {import("../app.js").App} app
 * @param {string} path
 */
export function leaveFor(app, path) {
  const run = () => location.assign(path);
  const text = "Your class would stay here, since another board has another code.";
  if (!guestsHere(app.state.people)) return run();
  return app.messages.showFor("toast", { text, warning: true, action: { label: "Go anyway", run } }, WARNING_MS);
}
