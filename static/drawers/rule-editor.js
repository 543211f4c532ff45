// Edits the rule in three ways: as a sentence with toggles, from a list, and as text.

import { caveat, element, html, icon, live, nothing, onSubmit, withTarget } from "../shell/dom.js";
import { flush, signal } from "../signals.js";
import { inTurn, say } from "../words.js";
import { helpToBegin, offerOf, rulePicker } from "./rule-picker.js";

/** @import { Signal } from "../signals.js" */
/** @import { RuleParts } from "../net/protocol.js" */

/** @type {(half: RuleParts["born"]) => string} */
const spelt = (half) => half.map((letters, count) => (letters === null ? "" : `${count}${letters}`)).join("");

export class RuleEditor {
  #app;
  /** The value of `#key` when the text was typed. */
  #typedFor = "";
  /** Text that has not been accepted. It and its error are dropped when the rule or the board changes. @type {Signal<string | null>} */
  #typed = signal(null);
  #error = signal("");
  /** A rule that would merge some states, and waits for the user's consent. @type {Signal<string | null>} */
  #wanted = signal(null);
  #isPicking = signal(false);
  /** The rule with its latest toggles, until the server has answered them. @type {Signal<RuleParts | null>} */
  #toggled = signal(null);

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    if (!isOpen || this.#key !== this.#typedFor)
      [this.#typed.value, this.#error.value, this.#wanted.value] = [null, "", null];
    this.#typedFor = this.#key;
    this.#isPicking.value &&= isOpen;
  }

  /** A string that changes whenever the error on show, or its count of cells, may be out of date. */
  get #key() {
    const { status } = this.#app;
    return `${status?.placement} ${status?.rule} ${this.#wanted.value && [status?.drawing, status?.generation]}`;
  }

  /** @param {string} rule In canonical form, such as B3/S23. */
  template(rule) {
    const app = this.#app;
    const type = withTarget(({ value }) => {
      [this.#typed.value, this.#error.value, this.#wanted.value] = [value, "", null];
      this.#typedFor = this.#key;
    });
    const flip = () => {
      this.#isPicking.value = !this.#isPicking.value;
    };
    /** @param {string} chosen */
    const choose = async (chosen) => {
      element("rule-picker").focus();
      flip();
      await this.#set(chosen);
      if (app.status?.rule === chosen && rule !== chosen) await helpToBegin(app, chosen);
    };

    return html`
      ${rulePicker(app, rule, this.#isPicking.value, { flip, choose })}
      ${this.#isPicking.value ? nothing : this.#inWords(rule)}
      <form class="row" @submit=${onSubmit(() => {})}>
        <input aria-label=${say("Rule")} .value=${live(this.#typed.value ?? rule)} maxlength="200" spellcheck="false" autocapitalize="off"
          autocomplete="off" @input=${type} @change=${withTarget(({ value }) => this.#set(value))}>
      </form>
      ${this.#error.value ? html`<div id="rule-problem">${this.#wanted.value ? this.#mergeWarning(this.#wanted.value) : caveat(this.#error.value)}</div>` : nothing}`;
  }

  /** @param {string} rule */
  #mergeWarning(rule) {
    const cancel = () => {
      [this.#typed.value, this.#error.value, this.#wanted.value] = [null, "", null];
    };
    return html`
      <div class="caveat" role="alert">
        ${icon("triangle-alert")}<span>${inTurn(this.#error.value, say("Such cells would stay, but all in one state."))}</span>
        <button class="outlined" @click=${() => this.#set(rule, true)}>${say("Change it anyway")}</button>
        <button @click=${cancel}>${say("Leave it as it is")}</button>
      </div>`;
  }

  /** The sentence, and its toggles. @param {string} rule */
  #inWords(rule) {
    const parts = this.#toggled.value ?? this.#app.state.about?.rule;
    if (!parts) return nothing;
    if (parts.row_number) return this.#cases(parts, parts.row_number);
    const notes = parts.notes.map((note) => html`<p class="note">${note}</p>`);
    if (!parts.born.length) {
      const sentence = (!notes.length && offerOf(this.#app, rule)?.text) || parts.sentence;
      return html`<p id="rule-sentence">${sentence}</p>${notes}`;
    }
    /** @type {(label: string, half: "born" | "survives") => unknown} */
    const toggles = (label, half) => html`
      <div class="counts" role="group" aria-label=${label}>
        <span>${label}</span>
        ${parts[half].map(
          (letters, count) => html`
            <button aria-label=${half === "born" ? say("Born with {count}", { count }) : say("Survives with {count}", { count })} aria-pressed=${letters ? "mixed" : letters === ""}
              @click=${() => this.#toggle(parts, half, count)}>${count}${letters ? "*" : ""}</button>`,
        )}
      </div>`;
    return html`
      <p id="rule-sentence">${parts.sentence}</p>
      ${toggles(say("Born"), "born")}
      ${toggles(say("Survives"), "survives")}
      ${notes}`;
  }

  /**
   * The eight cases of one of Wolfram's rules for a row. Three dead cells can make nothing, or the board would fill.
   * @param {RuleParts} parts
   * @param {number} number
   */
  #cases(parts, number) {
    const cases = [7, 6, 5, 4, 3, 2, 1, 0].map((above) => {
      const [bits, toggled] = [above.toString(2).padStart(3, "0"), number ^ (1 << above)];
      return html`
        <button class="outlined" aria-label=${say("Alive below {bits}", { bits })} aria-pressed=${toggled < number} ?disabled=${!above || !toggled}
          @click=${() => this.#setAtOnce({ ...parts, row_number: toggled }, `W${toggled}`)}>
          ${[...bits].map((bit) => html`<i class=${bit === "1" ? "on" : ""}></i>`)}<i></i>
        </button>`;
    });
    return html`<p id="rule-sentence">${parts.sentence}</p><div class="cases" role="group" aria-label=${say("Cases")}>${cases}</div>`;
  }

  /**
   * @param {RuleParts} parts
   * @param {"born" | "survives"} half
   * @param {number} count
   */
  #toggle(parts, half, count) {
    const toggled = { ...parts, [half]: [...parts[half]] };
    toggled[half][count] = parts[half][count] === "" ? null : "";
    return this.#setAtOnce(toggled, `B${spelt(toggled.born)}/S${spelt(toggled.survives)}${toggled.suffix}`);
  }

  /**
   * Set a rule, and show its toggles before the server has answered.
   * @param {RuleParts} toggled
   * @param {string} rule
   */
  async #setAtOnce(toggled, rule) {
    this.#toggled.value = toggled;
    await this.#set(rule);
    if (this.#toggled.value === toggled) this.#toggled.value = null;
  }

  /** @param {string} rule */
  async #set(rule, merge = false) {
    const app = this.#app;
    const { error, would_lose } = await app.submit({ type: "rule", rule, merge });
    if (would_lose && app.status?.playing) await app.send({ type: "pause" }, { playing: false });
    [this.#typed.value, this.#error.value] = error ? [rule, error] : [null, ""];
    this.#wanted.value = would_lose ? rule : null;
    this.#typedFor = this.#key;
    flush();
    if (error) element("rule-problem")?.scrollIntoView({ block: "nearest" });
  }
}
