// The Patterns drawer. The server searches, and sends a page of entries at a time as the list is scrolled.

/** @import { Signal } from "../signals.js" */
/** @import { LibraryPage } from "../net/protocol.js" */

import { ACTIONS } from "../input/actions.js";
import { openEntry, stampEntry } from "../input/open-pattern.js";
import { request } from "../net/api.js";
import { coloursQuery } from "../preferences.js";
import { button } from "../shell/button.js";
import { caveat, element, html, icon, nothing, repeat, withTarget } from "../shell/dom.js";
import { signal } from "../signals.js";
import { say } from "../words.js";

const NEAR_END_PIXELS = 800;

export class PatternsDrawer {
  #app;
  #filter = { query: "", category: "" };
  /** @type {Signal<LibraryPage | null>} */
  #found = signal(null);
  #failure = signal("");
  /** The search in flight. Answers to earlier ones are ignored. @type {string | null} */
  #pendingPath = null;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    this.#failure.value = "";
    if (isOpen && !this.#found.peek()) this.#search(0);
  }

  template() {
    const { query, category } = this.#filter;
    /** @param {"query" | "category"} field */
    const filterBy = (field) =>
      withTarget(({ value }) => {
        this.#filter[field] = value;
        this.#search(0);
      });
    const options = this.#found.value?.categories.map(
      (name) => html`<option .selected=${name === category}>${name}</option>`,
    );
    return html`
      <div class="finder">
        <label class="search">
          ${icon("search")}
          <input type="search" aria-label=${say("Search")} placeholder=${say("Search")} .value=${query} @input=${filterBy("query")}>
        </label>
        <div class="row">
          <select aria-label=${say("Category")} @change=${filterBy("category")}><option value="">${say("All kinds")}</option>${options}</select>
          ${button(this.#app, ACTIONS.open, "outlined")}
        </div>
      </div>
      <div id="entries" class="scroll" @scroll=${withTarget((list) => this.#fetchMore(list))}>${this.#list()}</div>`;
  }

  #list() {
    if (!this.#found.value || this.#failure.value)
      return html`<p class="empty">${this.#failure.value || say("Loading…")}</p>`;
    const { entries, problems } = this.#found.value;
    const inSections = !this.#filter.query.trim() && !this.#filter.category;
    return html`
      ${problems.map(caveat)}
      ${entries.length ? nothing : html`<p class="empty">${say("No pattern matches that.")}</p>`}
      ${repeat(
        entries,
        (entry) => entry.id,
        (entry, index) => html`
          ${inSections && entry.category !== entries[index - 1]?.category ? html`<h3>${entry.category}</h3>` : nothing}
          <div class="entry-row"><button class="entry" @click=${() => openEntry(this.#app, entry)}>
            <span class="thumbnail">
              <img alt="" loading="lazy" src="/api/patterns/${entry.id}.png?${coloursQuery(this.#app)}" @error=${markUnreadable}>${icon("triangle-alert")}
            </span>
            <span>
              <strong>${entry.name}</strong> <span class="credit">${entry.credit}</span>
              <span class="note">${entry.text}</span>
            </span>
          </button>
          <button class="square" title=${say("Use as a stamp")} aria-label=${say("Stamp {name}", { name: entry.name })}
            @click=${() => stampEntry(this.#app, entry)}>${icon("stamp")}</button></div>`,
      )}`;
  }

  /** @param {Element} list */
  #fetchMore({ scrollHeight, scrollTop, clientHeight }) {
    const { entries = [], total = 0 } = this.#found.value ?? {};
    const isNearEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS;
    if (isNearEnd && entries.length < total && !this.#pendingPath) this.#search(entries.length);
  }

  /** @param {number} start */
  async #search(start) {
    const path = `/api/patterns?${new URLSearchParams({ ...this.#filter, start: String(start) })}`;
    if (path === this.#pendingPath) return;
    this.#pendingPath = path;
    /** @type {LibraryPage | Error} */
    const found = await request(path)
      .then((response) => response.json())
      .catch((error) => error);
    if (path !== this.#pendingPath) return;
    this.#pendingPath = null;
    this.#failure.value = found instanceof Error ? found.message : "";
    if (!(found instanceof Error)) {
      this.#found.value = {
        ...found,
        entries: [...(this.#found.value?.entries.slice(0, start) ?? []), ...found.entries],
      };
    }
    if (!start) element("entries")?.scrollTo(0, 0);
  }
}

const markUnreadable = withTarget((image) => image.classList.add("unreadable"));
