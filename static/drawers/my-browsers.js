// The My browsers dialog: it lists the browsers that have this person's boards, adds one by its code, and removes one.

import { messageOf, request, sleep } from "../net/api.js";
import { renderDialog } from "../shell/dialog.js";
import { caveat, html, icon, nothing, onSubmit, sayMarked } from "../shell/dom.js";
import { signal } from "../signals.js";
import { formatDate, say } from "../words.js";

/** @import { Signal } from "../signals.js" */
/** @import { OwnBrowser, OwnBrowsers } from "../net/protocol.js" */
/** @typedef {Pick<import("../app.js").App, "may" | "messages" | "settings" | "state" | "update">} Needs */

const POLL_MS = 1000;

export class MyBrowsersDialog {
  #app;
  /** @type {Signal<OwnBrowsers | null>} */
  #listed = signal(null);
  #problem = signal("");
  /** The id of the browser whose Remove has been pressed once. */
  #asking = signal("");
  #isPolling = false;

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
  }

  sync() {
    if (this.#app.state.dialog !== "browsers") [this.#problem.value, this.#asking.value] = ["", ""];
    else if (!this.#isPolling) this.#poll();
  }

  render() {
    const listed = this.#app.state.dialog === "browsers" && this.#listed.value;
    const contents = listed ? this.#contents(listed) : caveat(this.#problem.value);
    renderDialog(this.#app, "browsers", say("My browsers"), contents);
  }

  /** @param {OwnBrowsers} listed */
  #contents({ browsers, address, is_reachable }) {
    const share = html`<button class="outlined" @click=${() => this.#app.update({ dialog: "share" })}>${say("Open Share")}</button>`;
    const offer = html`
      <div class="offer">
        <span>${say("So far, only this computer can open that address. Share lets others on your network reach it.")}</span>
        ${this.#app.may("host") ? share : nothing}
      </div>`;
    return html`
      <p>${say("Add a tablet or a second computer, and it has all your boards, lessons and classes.")}</p>
      <ol>
        <li>${sayMarked("On that device, go to {address}", { address: html`<b id="add-address">${address.replace(/^http:\/\//, "")}</b>` })}</li>
        <li>
          <label for="browser-code">${say("Type the code that it shows")}</label>
          <form class="row" @submit=${onSubmit((field) => this.#add(field("code")))}>
            <input id="browser-code" name="code" required maxlength="12" autocomplete="off" autocapitalize="characters" autocorrect="off" spellcheck="false">
            <button class="primary">${say("Add")}</button>
          </form>
        </li>
      </ol>
      ${caveat(this.#problem.value)}${is_reachable ? nothing : offer}
      ${browsers.length ? html`<h3>${say("These have your boards")}</h3><ul>${browsers.map((one) => this.#row(one))}</ul>` : nothing}`;
  }

  /** @param {OwnBrowser} browser */
  #row(browser) {
    const isAsking = this.#asking.value === browser.id;
    const toggleAsking = () => {
      this.#asking.value = isAsking ? "" : browser.id;
    };
    return html`
      <li class="row">
        ${icon("monitor")}
        <div>
          <strong>${browser.name || say("A browser")}</strong>
          <span class="note">${browser.is_this ? say("This browser") : say("Added {date}", { date: formatDate(browser.added_at, "short") })}</span>
        </div>
        ${isAsking ? html`<button class="outlined" @click=${() => this.#remove(browser)}>${say("Yes, remove")}</button>` : nothing}
        <button @click=${toggleAsking}>${isAsking ? say("Cancel") : say("Remove")}</button>
      </li>`;
  }

  /** The list changes when the other browser has noticed that its code was typed. */
  async #poll() {
    this.#isPolling = true;
    do {
      await this.#load().catch((error) => {
        if (!this.#listed.value) this.#problem.value = messageOf(error);
      });
      await sleep(POLL_MS);
    } while (this.#app.state.dialog === "browsers");
    this.#isPolling = false;
  }

  async #load() {
    this.#listed.value = await (await request("/api/browsers")).json();
  }

  /** @param {string} code */
  async #add(code) {
    if (!(await this.#post("/api/browsers", { code }))) return;
    document.querySelector("#browsers")?.querySelector("form")?.reset();
    this.#app.messages.confirm(say("That code is right. Carry on in the other browser."));
  }

  /** @param {OwnBrowser} browser */
  async #remove({ id, is_this }) {
    this.#asking.value = "";
    if ((await this.#post(`/api/browsers/${id}/remove?room=${this.#app.settings.room}`, {})) && is_this)
      location.assign("/");
  }

  /**
   * Resolves to whether it worked.
   * @param {string} path
   * @param {object} body
   */
  async #post(path, body) {
    try {
      await request(path, { method: "POST", body: JSON.stringify(body) });
      await this.#load();
      this.#problem.value = "";
    } catch (error) {
      this.#problem.value = messageOf(error);
    }
    return !this.#problem.value;
  }
}
