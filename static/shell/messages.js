// The notes that appear above the controls: the hint, progress, confirmations and refusals.
import { messageOf } from "../net/api.js";
import { derived, Trigger } from "../signals.js";
import { say } from "../words.js";
import { html, icon, nothing, render } from "./dom.js";

/**
 * @typedef {object} Message
 * @property {string} text
 * @property {boolean} [busy]
 * @property {boolean} [warning]
 * @property {number} [progress] From 0 to 1.
 * @property {{label: string, run: () => void}} [action]
 * @property {number} [afterMs] Not shown unless it lasts this long.
 * @property {() => boolean} [holds] Whether its cause is there. It is shown while this is true, with no Dismiss button.
 */

const CONFIRMATION_MS = 4500;
const WARNING_MS = 20000;

export class Messages {
  /** @type {Map<unknown, {message: Message, visible: boolean, hasHeld?: boolean}>} */
  #all = new Map();
  #changes = new Trigger();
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
        this.#changes.notify();
      }, message.afterMs);
    }
    entry.message = message;
    entry.visible ||= !message.afterMs;
    this.#all.set(key, entry);
    this.#changes.notify();
  }

  /** @param {unknown} key */
  remove(key) {
    if (this.#all.delete(key)) this.#changes.notify();
  }

  /** @param {string} text */
  confirm(text, holds = () => true) {
    this.showFor("toast", { text, holds }, CONFIRMATION_MS);
  }

  /** @param {string} text */
  warn(text) {
    this.showFor("toast", { text, warning: true });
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
  offer(text, action, holds) {
    this.showFor({}, { text, action, holds });
  }

  /** Show why some work failed, if it does. It never rejects. @param {Promise<unknown>} work */
  async warnOfFailure(work) {
    await work.catch((error) => this.warn(messageOf(error)));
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
   * Show a message for a while, or until its action is taken.
   * @param {unknown} key A later message with the same key replaces this one.
   * @param {Message} message
   */
  showFor(key, { action, ...rest }, ms = WARNING_MS) {
    const run = () => {
      this.remove(key);
      action?.run();
    };
    const message = { ...rest, action: action && { ...action, run } };
    this.set(key, message);
    setTimeout(() => this.#all.get(key)?.message === message && this.remove(key), ms);
  }

  /** @param {string | null} dialog The id of the open dialog. It covers the page, so the messages are shown in it. */
  render(dialog) {
    this.#changes.depend();
    // Messages that would look the same, such as "Working…" for two commands, share a line.
    /** @type {Map<unknown, {key: unknown, message: Message}>} */
    const byText = new Map();
    for (const [key, entry] of this.#all) {
      const { message, visible, hasHeld } = entry;
      // A message can come just before the state that it is about, so it is dropped only once it has held.
      entry.hasHeld = derived(() => message.holds?.() ?? true);
      if (hasHeld && !entry.hasHeld) this.#all.delete(key);
      if (visible && entry.hasHeld) byText.set(message.action ? key : message.text, { key, message });
    }
    const items = [...byText.values()].map(
      ({ key, message: { text, busy, warning, progress, action, holds } }) => html`
        <div class="message ${warning ? "warning" : ""}">
          ${busy ? icon("loader-circle") : warning ? icon("triangle-alert") : nothing}
          <span>${text}</span>
          ${progress === undefined ? nothing : html`<progress aria-label=${say("Progress")} value=${progress}></progress>`}
          ${action ? html`<button @click=${action.run}>${action.label}</button>` : nothing}
          ${warning && !holds ? html`<button class="square" aria-label=${say("Dismiss")} @click=${() => this.remove(key)}>${icon("x")}</button>` : nothing}
        </div>`,
    );
    const place = /** @type {HTMLElement} */ (document.querySelector(dialog ? `#${dialog} .messages` : "#messages"));
    if (this.#place && this.#place !== place) render(nothing, this.#place);
    this.#place = place;
    render(items, place);
  }
}
