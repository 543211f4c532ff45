// Edits the rule in three ways: as a sentence with toggles, as a preset, and as text.

import { caveat, html, live, nothing, onSubmit, withTarget } from "../shell/dom.js";

/**
 * The counts in one half of a rule, each with what follows it: "" if all its shapes count, or else letters, as in 2-a.
 * @typedef {Map<string, string>} Counts
 */

/** @type {(half: string) => Counts} */
const countsIn = (half) => new Map([...half.matchAll(/(\d)(\D*)/g)].map(([, count, letters]) => [count, letters]));

/** @param {Counts} counts */
const listed = (counts) =>
  [...counts]
    .map(([count, letters]) => (letters ? `${count}*` : count))
    .join(", ")
    .replace(/, (\S+)$/, " or $1");

/**
 * @param {Counts} born
 * @param {Counts} survives
 */
function sentence(born, survives) {
  const neighbours = (/** @type {Counts} */ counts) => (/^1\*?$/.test(listed(counts)) ? "neighbour" : "neighbours");
  const birth = born.size ? `Born with ${listed(born)} ${neighbours(born)}` : "Never born";
  if (!survives.size) return `${birth}, never survives`;
  return `${birth}, survives with ${listed(survives)}${born.size ? "" : ` ${neighbours(survives)}`}`;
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
    const isPreset = presets.some(([, preset]) => preset === rule);
    const type = withTarget(({ value }) => {
      [this.#typed, this.#error] = [value, ""];
      this.#app.update();
    });

    return html`
      ${this.#inWords(rule)}
      <form class="row" @submit=${onSubmit(() => {})}>
        <select aria-label="Preset" @change=${withTarget((input) => this.#set(input.value, true))}>
          <option hidden .selected=${live(!isPreset)}>Custom</option>
          ${presets.map(([name, preset]) => html`<option value=${preset} .selected=${live(preset === rule)}>${name}</option>`)}
        </select>
        <input aria-label="Rule" .value=${live(this.#typed ?? rule)} maxlength="200" spellcheck="false" autocapitalize="off"
          autocomplete="off" @input=${type} @change=${withTarget(({ value }) => this.#set(value, false))}>
      </form>
      ${caveat(this.#error)}`;
  }

  /** The sentence, and its toggles. @param {string} rule */
  #inWords(rule) {
    const [, born, survives, sides] = rule.match(/^B(.*)\/S(.*?)(V?)$/) ?? [];
    if (born === undefined) return html`<p id="rule-sentence">Each way of filling 3 × 3 cells has its own fate</p>`;
    const all = [...(sides ? "01234" : "012345678")];
    /** @type {(label: string, counts: Counts, ruleWith: (half: string) => string) => unknown} */
    const toggles = (label, counts, ruleWith) => html`
      <div class="counts" role="group" aria-label=${label}>
        <span>${label}</span>
        ${all.map((count) => {
          const letters = counts.get(count);
          const others = [...counts].filter(([other]) => other !== count).map((pair) => pair.join(""));
          const toggled = ruleWith((letters === "" ? others : [...others, count].sort()).join(""));
          return html`<button aria-label="${label} with ${count}" aria-pressed=${letters ? "mixed" : letters === ""}
            ?disabled=${toggled.startsWith("B0")} @click=${() => this.#set(toggled, true)}>${count}${letters ? "*" : ""}</button>`;
        })}
      </div>`;
    return html`
      <p id="rule-sentence">${sentence(countsIn(born), countsIn(survives))}</p>
      ${toggles("Born", countsIn(born), (half) => `B${half}/S${survives}${sides}`)}
      ${toggles("Survives", countsIn(survives), (half) => `B${born}/S${half}${sides}`)}
      ${sides ? html`<p class="note">Only the four neighbours at a cell's sides count.</p>` : nothing}
      ${/[a-z]/.test(rule) ? html`<p class="note">* Only in some shapes, which the rule's letters name.</p>` : nothing}`;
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
