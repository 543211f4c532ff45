// The Name and notes drawer. What is typed is saved as it goes, and is kept here until the server has it.

import { caveat, html, live, withTarget } from "../shell/dom.js";
import { signal, Trigger } from "../signals.js";
import { inTurn, say, sayIn } from "../words.js";

/** @typedef {Pick<import("../app.js").App, "may" | "messages" | "state" | "submit" | "update">} Needs */

/** @typedef {import("../net/protocol.js").Describe["part"]} Part */

const MAX_TITLE_CHARACTERS = 200;
const MAX_NOTES_CHARACTERS = 100_000;
const TYPING_PAUSE_MS = 400;

export class AboutDrawer {
  #app;
  /** Text that the server does not have yet. @type {Map<Part, string>} */
  #unsaved = new Map();
  /**
   * The field that is being typed in. It shows `text` as it was typed, and not as the server tidies it.
   * @type {{part: Part, text: string, hasStep: boolean} | null}
   */
  #typing = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** Text that has been sent and not yet answered. @type {Map<Part, string>} */
  #sent = new Map();
  #answers = new Trigger();
  #refusal = signal("");

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
    addEventListener("beforeunload", (event) => {
      if (!this.#unsaved.size) return;
      this.#save();
      event.preventDefault();
    });
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    if (!isOpen) this.#stopTyping();
    if (this.#canSave && !this.#timer && !this.#refusal.peek()) this.#save();
  }

  get #canSave() {
    return this.#app.state.connected && this.#app.may("edit");
  }

  template() {
    this.#answers.depend();
    const { about } = this.#app.state;
    if (this.#app.state.run)
      return html`<p class="empty">${say("This board belongs to the lesson. Yours is back when that ends.")}</p>`;
    const saved = { name: about?.name, author: about?.author, comments: about?.comments.join("\n") };
    /** @param {Part} part */
    const text = (part) =>
      live(this.#typing?.part === part ? this.#typing.text : (this.#unsaved.get(part) ?? saved[part] ?? ""));
    /** @param {Part} part */
    const type = (part) => withTarget(({ value }) => this.#type(part, value));
    /** @type {(part: Part, label: string, placeholder: string) => unknown} */
    const line = (part, label, placeholder) => html`
      <label for="about-${part}">${label}</label>
      <input id="about-${part}" dir="auto" autocomplete="off" enterkeyhint="done" placeholder=${placeholder}
        maxlength=${MAX_TITLE_CHARACTERS} .value=${text(part)} @input=${type(part)} @keydown=${closeOnEnter}>`;
    /** @param {KeyboardEvent} event */
    const closeOnEnter = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      event.stopPropagation();
      this.#app.update({ drawer: null });
    };
    return html`
      <div class="scroll">
        <section class="about" @focusout=${() => this.#stopTyping()}>
          ${line("name", sayIn("of a board", "Name"), say("Untitled"))}
          ${line("author", say("Author"), say("Who made it?"))}
          <label for="about-comments">${say("Notes")}</label>
          <textarea id="about-comments" dir="auto" rows="5" placeholder=${say("What should people look for?")}
            maxlength=${MAX_NOTES_CHARACTERS} .value=${text("comments")} @input=${type("comments")}></textarea>
          ${caveat(this.#refusal.value)}
          <p class="note">${say("Saved as you type. Guests see these, and downloads carry them.")}</p>
        </section>
      </div>`;
  }

  /**
   * @param {Part} part
   * @param {string} text
   */
  #type(part, text) {
    if (this.#typing?.part === part) this.#typing.text = text;
    else this.#typing = { part, text, hasStep: false };
    this.#unsaved.set(part, text);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), TYPING_PAUSE_MS);
  }

  #stopTyping() {
    if (this.#typing) this.#save();
    this.#typing = null;
  }

  /** Send every unsaved field. All the typing in one visit to a field makes one step of Undo. */
  #save() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#canSave) return;
    for (const [part, text] of this.#unsaved) if (this.#sent.get(part) !== text) this.#send(part, text);
  }

  /**
   * @param {Part} part
   * @param {string} text
   */
  async #send(part, text) {
    const app = this.#app;
    const typing = this.#typing?.part === part ? this.#typing : null;
    const again = typing?.hasStep ?? false;
    if (typing) typing.hasStep = true;
    this.#sent.set(part, text);
    const { dropped, error } = await app.submit({ type: "describe", part, text, again });
    if (this.#sent.get(part) === text) this.#sent.delete(part);
    if (dropped) return;
    this.#refusal.value = error ? inTurn(say("That has not been saved."), error) : "";
    if (!error && this.#unsaved.get(part) === text) this.#unsaved.delete(part);
    if (error && app.state.drawer !== "about") app.messages.warn(this.#refusal.value);
    this.#answers.notify();
  }
}
