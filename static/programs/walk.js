// Walking through a program line by line: the listing, the player's controls, and which step is shown.

import { html, icon, live, nothing, withTarget } from "../shell/dom.js";
import { withKey } from "../shell/key-names.js";
import { observe, signal } from "../signals.js";
import { say } from "../words.js";

const STEP_MS = 280;
/** @type {Record<string, number>} */
const KEYS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

export class Walk {
  #last;
  #timer = signal(0);
  /** The step that is shown. */
  at = 0;

  /** @param {number} stepCount */
  constructor(stepCount) {
    observe(this);
    this.#last = stepCount - 1;
  }

  get isAtEnd() {
    return this.at === this.#last;
  }

  /** The ARIA role of the sentence that describes each step. It has none while the steps run, so it is not read out. */
  get statusRole() {
    return this.#timer.value ? nothing : "status";
  }

  /**
   * @param {{figures: unknown, source: string[], line: number, calledFrom?: number, notes?: unknown}} view `line` is an index
   *   into `source`. The lines from `calledFrom` on are a function that it has called.
   * @param {{label: string, to: number}} skip The button that skips ahead, and the step that it goes to.
   */
  template({ figures, source, line, calledFrom = source.length, notes }, skip) {
    const lines = source.map((text, at) => {
      const [indent, code] = [text.slice(0, text.length - text.trimStart().length), text.trimStart()];
      return html`<span class=${at >= calledFrom ? "called" : nothing} aria-current=${at === line ? "step" : nothing}><span class="indent">${indent}</span><span>${code || " "}</span></span>`;
    });
    return html`
      <div class="walk">
        <div class="boards" tabindex="0" role="group" aria-label=${say("The board at this line")}>${figures}</div>
        <pre tabindex="0" aria-label=${say("The program")}>${lines}</pre>
        ${notes}
        <div class="row player">
          <button class="square outlined" aria-label=${say("Previous line")} title=${withKey(say("Previous line"), "ArrowLeft")} @click=${() => this.#goTo(this.at - 1)}>${icon("step-back")}</button>
          <button class="primary" @click=${() => this.#playOrPause()}>${icon(this.#timer.value ? "pause" : "play")}${this.#timer.value ? say("Stop") : say("Run")}</button>
          <button class="square outlined" aria-label=${say("Next line")} title=${withKey(say("Next line"), "ArrowRight")} @click=${() => this.#goTo(this.at + 1)}>${icon("step-forward")}</button>
          <button class="outlined" @click=${() => this.#goTo(skip.to)}>${skip.label}</button>
          <input type="range" aria-label=${say("Progress")} min="0" max=${this.#last} .value=${live(String(this.at))}
            @input=${withTarget((input) => this.#goTo(input.valueAsNumber))}>
        </div>
      </div>`;
  }

  /** Call this after rendering. @param {HTMLElement} dialog */
  scrollToLine(dialog) {
    const line = dialog.querySelector(".walk [aria-current]");
    if (line instanceof HTMLElement)
      line.parentElement?.scrollTo({ top: line.offsetTop - line.parentElement.clientHeight / 3 });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const scrollsListing = event.key.startsWith(say("Arrow")) && /** @type {Element} */ (event.target).matches("pre");
    if (!KEYS[event.key] || scrollsListing) return;
    event.preventDefault();
    this.#goTo(this.at + KEYS[event.key]);
  }

  stop() {
    clearInterval(this.#timer.value);
    this.#timer.value = 0;
  }

  #playOrPause() {
    if (this.#timer.value || !this.#last) return this.#goTo(this.at);
    this.at %= this.#last;
    this.#timer.value = setInterval(() => {
      if (++this.at >= this.#last) this.stop();
    }, STEP_MS);
  }

  /** @param {number} at */
  #goTo(at) {
    this.stop();
    this.at = Math.max(0, Math.min(at, this.#last));
  }
}
