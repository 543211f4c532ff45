// Edits the rule in three ways: as a sentence with toggles, from a list, and as text.

import { caveat, element, html, icon, live, nothing, onSubmit, withTarget } from "../shell/dom.js";
import { helpToBegin, offerOf, rulePicker } from "./rule-picker.js";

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

/** The parts of a rule of birth and survival, in its shortest spelling. @param {string} rule */
const partsOf = (rule) =>
  (
    rule.match(/^B(?<born>.*)\/S(?<survives>[\da-z-]*)(?<sides>V?)$/) ??
    rule.match(/^(?<survives>[^/M]*)\/(?<born>[^/]*)\/(?<states>\d+)(?<sides>V?)$/)
  )?.groups;

export class RuleEditor {
  #app;
  /** The board and its rule when the text was typed. */
  #typedFor = "";
  /** Text that has not been accepted. It goes, with its error, when the rule or the board changes. @type {string | null} */
  #typed = null;
  #error = "";
  /** A rule that waits for the user to agree that it merges states. @type {string | null} */
  #wanted = null;
  #isPicking = false;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    if (!isOpen || this.#key !== this.#typedFor) [this.#typed, this.#error, this.#wanted] = [null, "", null];
    this.#typedFor = this.#key;
    this.#isPicking &&= isOpen;
  }

  /** Differs whenever an error, or the count in a warning, may no longer hold. */
  get #key() {
    const { status } = this.#app;
    return `${status?.placement} ${status?.rule} ${this.#wanted && [status?.drawing, status?.generation]}`;
  }

  /** @param {string} rule In canonical form, such as B3/S23. */
  template(rule) {
    const app = this.#app;
    const type = withTarget(({ value }) => {
      [this.#typed, this.#error, this.#wanted] = [value, "", null];
      this.#typedFor = this.#key;
      app.update();
    });
    const flip = () => {
      this.#isPicking = !this.#isPicking;
      app.update();
    };
    /** @param {string} chosen */
    const choose = async (chosen) => {
      element("rule-picker").focus();
      flip();
      await this.#set(chosen, false);
      if (app.status?.rule === chosen && rule !== chosen) await helpToBegin(app, chosen);
    };

    return html`
      ${rulePicker(app, rule, this.#isPicking, { flip, choose })}
      ${this.#isPicking ? nothing : this.#inWords(rule)}
      <form class="row" @submit=${onSubmit(() => {})}>
        <input aria-label="Rule" .value=${live(this.#typed ?? rule)} maxlength="200" spellcheck="false" autocapitalize="off"
          autocomplete="off" @input=${type} @change=${withTarget(({ value }) => this.#set(value, false))}>
      </form>
      ${this.#error ? html`<div id="rule-problem">${this.#wanted ? this.#mergeWarning(this.#wanted) : caveat(this.#error)}</div>` : nothing}`;
  }

  /** @param {string} rule */
  #mergeWarning(rule) {
    const cancel = () => {
      [this.#typed, this.#error, this.#wanted] = [null, "", null];
      this.#app.update();
    };
    return html`
      <div class="caveat" role="alert">
        ${icon("triangle-alert")}<span>${this.#error} They would stay, but all in one state.</span>
        <button class="outlined" @click=${() => this.#set(rule, false, true)}>Change it anyway</button>
        <button @click=${cancel}>Leave it as it is</button>
      </div>`;
  }

  /** The sentence, and its toggles. @param {string} rule */
  #inWords(rule) {
    const parts = partsOf(rule);
    if (!parts) {
      const text = offerOf(this.#app, rule)?.text;
      const kind = /^MAP.{86}/.test(rule) ? "Each way of filling 3 × 3 cells has its own fate" : "A rule from a file";
      const history =
        /^(Life|B\d.*\/S.*|MAP.{86})(History|Super)$/.test(rule) &&
        "Cells leave trails, and boundary cells kill their neighbours";
      return html`<p id="rule-sentence">${text || history || kind}</p>`;
    }
    const { born, survives, sides, states } = parts;
    /** @type {(born: string, survives: string) => string} */
    const spelt = (born, survives) =>
      states ? `${survives}/${born}/${states}${sides}` : `B${born}/S${survives}${sides}`;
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
            ?disabled=${partsOf(toggled)?.born.startsWith("0")} @click=${() => this.#set(toggled, true)}>${count}${letters ? "*" : ""}</button>`;
        })}
      </div>`;
    return html`
      <p id="rule-sentence">${sentence(countsIn(born), countsIn(survives))}</p>
      ${toggles("Born", countsIn(born), (half) => spelt(half, survives))}
      ${toggles("Survives", countsIn(survives), (half) => spelt(born, half))}
      ${states ? html`<p class="note">A cell that dies takes ${Number(states) - 2} more ${states === "3" ? "generation" : "generations"} to fade. Until then it is no one's neighbour, and nothing is born there.</p>` : nothing}
      ${sides ? html`<p class="note">Only the four neighbours at a cell's sides count.</p>` : nothing}
      ${/[a-z]/.test(rule) ? html`<p class="note">* Only in some shapes, which the rule's letters name.</p>` : nothing}`;
  }

  /**
   * @param {string} rule
   * @param {boolean} isCanonical
   */
  async #set(rule, isCanonical, merge = false) {
    const app = this.#app;
    const { error, would_lose } = await app.submit({ type: "rule", rule, merge }, isCanonical ? { rule } : {});
    if (would_lose && app.status?.playing) await app.send({ type: "pause" }, { playing: false });
    [this.#typed, this.#error] = error ? [rule, error] : [null, ""];
    this.#wanted = would_lose ? rule : null;
    this.#typedFor = this.#key;
    app.update();
    if (error) element("rule-problem")?.scrollIntoView({ block: "nearest" });
  }
}
