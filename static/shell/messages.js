// The notes that appear above the controls: the hint, progress, confirmations and refusals.
import { element, html, icon, nothing, render } from "./dom.js";

/**
 * @typedef {object} Message
 * @property {string} text
 * @property {boolean} [busy]
 * @property {boolean} [warning]
 * @property {number} [progress] From 0 to 1.
 * @property {{label: string, run: () => void}} [action]
 * @property {number} [afterMs] Not shown unless it lasts this long.
 * @property {() => boolean} [holds] It goes as soon as this is false, and cannot be dismissed before.
 */

const CONFIRMATION_MS = 4500;
export const WARNING_MS = 20000;

export class Messages {
  /** @type {Map<unknown, {message: Message, visible: boolean}>} */
  #all = new Map();
  /** Where they were last rendered. @type {HTMLElement | null} */
  #place = null;

  /**
   * Show a message, or change the one that has this key.
   * @param {unknown} key
   * @param {Message} message
   */
  set(key, message) {
    const entry = this.#all.get(key) ?? { message, visible: false };
    if (!this.#all.has(key) && message.afterMs) {
      setTimeout(() => {
        entry.visible = true;
        this.#render();
      }, message.afterMs);
    }
    entry.message = message;
    entry.visible ||= !message.afterMs;
    this.#all.set(key, entry);
    this.#render();
  }

  /** @param {unknown} key */
  remove(key) {
    if (this.#all.delete(key)) this.#render();
  }

  /** @param {string} text */
  confirm(text) {
    this.showFor("toast", { text }, CONFIRMATION_MS);
  }

  /** @param {string} text */
  warn(text) {
    this.showFor("toast", { text, warning: true }, WARNING_MS);
  }

  /** Remove the last refusal, once it is out of date. */
  removeWarning() {
    if (this.#all.get("toast")?.message.warning) this.remove("toast");
  }

  /**
   * @param {string} text
   * @param {{label: string, run: () => void}} action
   * @param {() => boolean} [holds] Whether its cause is still there.
   */
  offer(text, { label, run }, holds) {
    const key = {};
    const accept = () => {
      this.remove(key);
      run();
    };
    this.set(key, { text, action: { label, run: accept }, holds });
    setTimeout(() => this.remove(key), WARNING_MS);
  }

  /**
   * @template Result
   * @param {Message} message
   * @param {Promise<Result>} work
   */
  during(message, work) {
    this.set(work, { busy: true, ...message });
    return work.finally(() => this.remove(work));
  }

  /**
   * @param {string} key A later message with the same key replaces this one.
   * @param {Message} message
   * @param {number} ms
   */
  showFor(key, message, ms) {
    this.set(key, message);
    setTimeout(() => this.#all.get(key)?.message === message && this.remove(key), ms);
  }

  /** Remove the messages whose causes have gone, and move the rest if a dialog has opened or closed. */
  sync() {
    for (const [key, { message }] of this.#all) if (message.holds?.() === false) this.#all.delete(key);
    this.#render();
  }

  #render() {
    // Messages that would look the same, such as "Working…" for two commands, share a line.
    const byText = new Map(
      [...this.#all]
        .filter(([, entry]) => entry.visible)
        .map(([key, { message }]) => [message.action ? key : message.text, { key, message }]),
    );
    const items = [...byText.values()].map(
      ({ key, message: { text, busy, warning, progress, action, holds } }) => html`
        <div class="message ${warning ? "warning" : ""}">
          ${busy ? icon("loader-circle") : warning ? icon("triangle-alert") : nothing}
          <span>${text}</span>
          ${progress === undefined ? nothing : html`<progress aria-label="Progress" value=${progress}></progress>`}
          ${action ? html`<button @click=${action.run}>${action.label}</button>` : nothing}
          ${warning && !holds ? html`<button class="square" aria-label="Dismiss" @click=${() => this.remove(key)}>${icon("x")}</button>` : nothing}
        </div>`,
    );
    // A modal dialog covers the rest of the page, so it has a place of its own for them.
    const place = /** @type {HTMLElement} */ (document.querySelector("dialog[open] .messages")) ?? element("messages");
    if (this.#place && this.#place !== place) render(nothing, this.#place);
    this.#place = place;
    render(items, place);
  }
}
