// One board in My boards, and what can be done to it.
//
// When Delete asks first, Cancel takes its place and "Yes, delete" is at the other end, so a double click deletes nothing.

import { guestsHere } from "../class/people.js";
import { openSavedBoard, stampSavedBoard } from "../input/open-pattern.js";
import { boardRequest, NeedsConsentError } from "../net/api.js";
import { element, html, icon, nothing, onSubmit, withTarget } from "../shell/dom.js";
import { tintIfPlain } from "../shell/tinted.js";
import { flush, observe, signal } from "../signals.js";
import { formatDate, say, sayCount, sayIn } from "../words.js";

/** @import { Signal } from "../signals.js" */
/** @import { SavedBoard } from "../net/protocol.js" */

/** @typedef {"ordinary" | "automatic" | "deleted"} Section */

export class BoardCard {
  #app;
  #runAndReload;
  /** @type {Signal<"resting" | "renaming" | "asking" | "erased">} */
  #mode = signal("resting");
  /** What the card says while it is asking. */
  #warning = signal("");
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
    observe(this, ["board"]);
  }

  /** Whether its board is still of the kind that its section lists. */
  get belongs() {
    return this.#mode.value !== "erased" && this.section === sectionOf(this.board);
  }

  /** @param {SavedBoard} [board] The board as the server now lists it. Left out if it is no longer stored. */
  update(board) {
    if (board) this.board = board;
    else this.#mode.value = "erased";
  }

  template() {
    const { code, title, changed_at, deleted_at } = this.board;
    const isGone = Boolean(deleted_at) || this.#mode.value === "erased";
    return html`
      <div id=${this.#id} class="card ${isGone && !this.belongs ? "gone" : ""}" tabindex="-1"
        aria-current=${!isGone && code === this.#app.settings.room} @keydown=${(/** @type {KeyboardEvent} */ event) => this.#cancelOnEscape(event)}>
        <span class="thumbnail tinted">
          ${this.#mode.value === "erased" ? nothing : html`<img alt="" loading="lazy" src="/api/boards/${code}.png?at=${changed_at}" @load=${tintIfPlain}>`}
        </span>
        <div>
          ${this.#mode.value === "renaming" ? this.#nameField() : isGone ? html`<strong>${title}</strong>` : html`<a href="/r/${code}" @click=${(/** @type {MouseEvent} */ event) => this.#open(event)}>${title}</a>`}
          ${this.#mode.value === "renaming" ? nothing : this.#caption()}
          <div class="card-tools">${this.#tools()}</div>
        </div>
      </div>`;
  }

  /** While guests are here, a copy of the board is opened in this room, so that they are not left behind. @param {MouseEvent} event */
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
    const people = sayCount("A class of {count} guest", "A class of {count} guests", guests);
    if (this.#mode.value === "asking") return html`<p class="question" role="alert">${this.#warning.value}</p>`;
    if (this.#mode.value === "erased") return html`<p class="credit">${say("Deleted for good")}</p>`;
    if (deleted_at)
      return html`<p class="credit">${say("Deleted {date}", { date: formatDate(deleted_at, "short") })}</p>`;
    const date = this.section === "deleted" ? say("Restored") : formatDate(changed_at, "short");
    return html`<p class="credit"><span>${date}</span>${guests ? html`<span class="class-mark" role="img" aria-label=${people} title=${people}>${icon("users")}${guests}</span>` : nothing}</p>`;
  }

  #tools() {
    const { code, title, deleted_at } = this.board;
    /** @type {(id: string, label: string, run: () => void, classes: string, picture?: string) => unknown} */
    const tool = (id, label, run, classes, picture) =>
      html`<button class=${classes} data-tool=${id} title=${picture ? label : nothing} aria-label=${say("{action} {name}", { action: label, name: title })} @click=${run}>${picture ? icon(picture) : label}</button>`;
    if (this.#mode.value === "erased") return nothing;
    if (this.#mode.value === "asking") {
      const erase = () => this.#run(() => boardRequest(`${code}/erase`));
      return html`
        ${tool("confirm", say("Yes, delete"), deleted_at ? erase : () => this.#delete("?anyway"), "danger")}
        <button class="outlined cancel" @click=${() => this.#cancel()}>${say("Cancel")}</button>`;
    }
    if (deleted_at) {
      const restore = () => this.#run(() => this.#app.restore(code), "a");
      return html`
        ${tool("restore", say("Restore"), restore, "outlined")}
        ${this.section === "deleted" ? tool("erase", say("Delete for good"), () => this.#ask(say("This cannot be undone.")), "last") : nothing}`;
    }
    if (this.section === "deleted") return nothing;
    return html`
      ${tool("rename", say("Rename"), () => this.#enter("renaming", "input"), "square", "text-cursor-input")}
      ${tool("copy", say("Duplicate"), () => this.#run(() => boardRequest(`${code}/copy`), '[data-tool="copy"]'), "square", "copy")}
      ${this.#app.may("edit") && !this.#app.state.run?.step.is_drawn ? tool("stamp", say("Stamp"), () => stampSavedBoard(this.#app, code, title), "square", "stamp") : nothing}
      ${tool("delete", say("Delete"), () => this.#delete(), "square last", "trash")}`;
  }

  #nameField() {
    /** @type {(title: string, focus?: string) => void} */
    const rename = (title, focus) => {
      if (this.#mode.value !== "renaming") return;
      this.#enter("resting", focus);
      this.#runAndReload(() => boardRequest(this.board.code, { title }));
    };
    // Enter fires a change too, while the field still has the focus.
    const onChange = withTarget((input) => input !== document.activeElement && rename(input.value));
    return html`
      <form class="row" @submit=${onSubmit((field) => rename(field("title"), '[data-tool="rename"]'))}>
        <input id="new-title" name="title" aria-label=${sayIn("of a board", "Name")} maxlength="200" .value=${this.board.title} @change=${onChange}>
      </form>`;
  }

  /** @param {KeyboardEvent} event */
  #cancelOnEscape(event) {
    if (event.key !== "Escape" || !["renaming", "asking"].includes(this.#mode.value)) return;
    event.stopPropagation();
    this.#cancel();
  }

  #cancel() {
    this.#enter("resting", this.#mode.value === "renaming" ? '[data-tool="rename"]' : ".last");
  }

  /** @param {string} warning */
  #ask(warning) {
    this.#warning.value = warning;
    this.#enter("asking", ".cancel");
  }

  #delete(query = "") {
    const remove = () =>
      boardRequest(this.board.code + query, { deleted: true }).catch((error) =>
        error instanceof NeedsConsentError ? this.#ask(error.message) : Promise.reject(error),
      );
    return this.#run(remove, '.cancel, [data-tool="restore"], .last');
  }

  /**
   * @param {"resting" | "renaming" | "asking"} mode
   * @param {string} [focus] A selector for what takes the focus.
   */
  #enter(mode, focus) {
    this.#mode.value = mode;
    if (focus) this.#focus(focus);
  }

  /**
   * @param {() => Promise<unknown>} work
   * @param {string} [focus] A selector for what takes the focus afterwards. By default, the card does.
   */
  async #run(work, focus) {
    if (this.#isBusy) return;
    const wasAsking = this.#mode.value === "asking";
    this.#isBusy = this.wasUsed = true;
    this.#app.messages.removeWarning();
    await this.#runAndReload(work);
    this.#isBusy = false;
    if (wasAsking && this.#mode.value === "asking") this.#enter("resting");
    flush();
    if (document.activeElement?.closest(`#drawer-title, #${this.#id}`)) this.#focus(focus);
  }

  /** @param {string} [selector] */
  #focus(selector) {
    flush();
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
  const text = say("Your class will not come with you, because the other board has a different code.");
  if (!guestsHere(app.state.people)) return run();
  return app.messages.showFor("toast", { text, warning: true, action: { label: say("Go anyway"), run } });
}
