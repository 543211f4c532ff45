// Edits the rule in three ways: as a sentence with toggles, as a preset, and as text.

import { caveat, html, live, onSubmit, withTarget } from "../shell/dom.js";

const COUNTS = [..."012345678"];

/** @param {string} digits */
const listed = (digits) => [...digits].join(", ").replace(/, (\d)$/, " or $1");

/**
 * @param {string} born
 * @param {string} survives
 */
function sentence(born, survives) {
  const neighbours = (/** @type {string} */ digits) => (digits === "1" ? "neighbour" : "neighbours");
  const birth = born ? `Born with ${listed(born)} ${neighbours(born)}` : "Never born";
  if (!survives) return `${birth}, never survives`;
  return `${birth}, survives with ${listed(survives)}${born ? "" : ` ${neighbours(survives)}`}`;
}

export class RuleEditor {
  #app;
  /** The board and its rule when the text was typed. */
  #typedFor = "";
  /** Text that has not been accepted. It goes, with its error, when the rule or the board changes. @type {string | null} */
  #typed = null;
  #error = "";

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    const typedFor = `${this.#app.status?.placement} ${this.#app.status?.rule}`;
    if (!isOpen || typedFor !== this.#typedFor) [this.#typedFor, this.#typed, this.#error] = [typedFor, null, ""];
  }

  /** @param {string} rule In canonical form, such as B3/S23. */
  template(rule) {
    const { presets } = this.#app.settings;
    const [born, survives] = rule.slice(1).split("/S");
    /** @type {(label: string, digits: string, ruleWith: (digits: string) => string) => unknown} */
    const toggles = (label, digits, ruleWith) => html`
      <div class="counts" role="group" aria-label=${label}>
        <span>${label}</span>
        ${COUNTS.map((count) => {
          const toggled = COUNTS.filter((other) => digits.includes(other) !== (other === count)).join("");
          return html`<button aria-label="${label} with ${count}" aria-pressed=${digits.includes(count)}
            ?disabled=${ruleWith(toggled).startsWith("B0")} @click=${() => this.#set(ruleWith(toggled), true)}>${count}</button>`;
        })}
      </div>`;
    const isPreset = presets.some(([, preset]) => preset === rule);
    const type = withTarget(({ value }) => {
      [this.#typed, this.#error] = [value, ""];
      this.#app.update();
    });

    return html`
      <p id="rule-sentence">${sentence(born, survives)}</p>
      ${toggles("Born", born, (digits) => `B${digits}/S${survives}`)}
      ${toggles("Survives", survives, (digits) => `B${born}/S${digits}`)}
      <form class="row" @submit=${onSubmit(() => {})}>
        <select aria-label="Preset" @change=${withTarget((input) => this.#set(input.value, true))}>
          <option hidden .selected=${live(!isPreset)}>Custom</option>
          ${presets.map(([name, preset]) => html`<option value=${preset} .selected=${live(preset === rule)}>${name}</option>`)}
        </select>
        <input aria-label="Rule" .value=${live(this.#typed ?? rule)} maxlength="200" spellcheck="false" autocapitalize="characters"
          autocomplete="off" @input=${type} @change=${withTarget(({ value }) => this.#set(value, false))}>
      </form>
      ${caveat(this.#error)}`;
  }

  /**
   * @param {string} rule
   * @param {boolean} isCanonical
   */
  async #set(rule, isCanonical) {
    const { error } = await this.#app.submit({ type: "rule", rule }, isCanonical ? { rule } : {});
    [this.#typed, this.#error] = error ? [rule, error] : [null, ""];
    this.#app.update();
  }
}
