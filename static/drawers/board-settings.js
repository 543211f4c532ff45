// The Board drawer: rule, edges, size, and the density of Random.
import { prefer } from "../preferences.js";
import { html, icon, live, nothing, onSubmit, repeat, withTarget } from "../shell/dom.js";
import { choice } from "./choice.js";
import { ruleEditor } from "./rule-editor.js";

/** @import { Reshape, SetRule, Status } from "../net/protocol.js" */

/**
 * @typedef {Status["edges"]} Edges
 * @typedef {"rule" | "shape"} Section
 */

const DEFAULT_SIZE = [96, 54];
const MARGIN = 16;
const EDGE_NOTES = {
  dead: "Nothing lives beyond the edges.",
  wrap: "What leaves one side comes back on the other.",
  infinite: "There are no edges: a glider can fly for ever.",
};

export class BoardSettingsDrawer {
  #app;
  /** @type {number | undefined} */
  #placement;
  /** @type {{section: Section, text: string, anyway?: () => void} | null} */
  #problem = null;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    const placement = this.#app.status?.placement;
    if (!isOpen || placement !== this.#placement) [this.#placement, this.#problem] = [placement, null];
  }

  /** The fields are keyed by placement, so that a new board discards half-typed values. */
  template() {
    return repeat([this.#placement], String, () => this.#sections());
  }

  #sections() {
    const app = this.#app;
    const { status, state, settings } = app;
    if (!status) return html`<p class="empty">Waiting for the board…</p>`;
    const { edges, size } = status;
    /** @type {(name: string, label: string, value: number) => unknown} */
    const side = (name, label, value) =>
      html`<input name=${name} aria-label=${label} type="number" min="1" max=${settings.maxSide} required .value=${String(value)}>`;
    const resize = onSubmit((field) => this.#reshape(edges, [Number(field("width")), Number(field("height"))]));

    return html`
      <div class="scroll">
        <section>
          <h3>Rule</h3>
          ${ruleEditor(status.rule, settings.presets, (rule, isCanonical) => this.#submit("rule", { type: "rule", rule }, isCanonical ? { rule } : {}))}
          ${this.#problemIn("rule")}
        </section>
        <section>
          <h3>Edges and size</h3>
          ${choice("Edges", { dead: "Dead", wrap: "Wrap", infinite: "Infinite" }, edges, (chosen) => this.#reshape(chosen, size ?? this.#sizeForPlane()))}
          <p class="note">${EDGE_NOTES[edges]}</p>
          ${
            size
              ? html`<form class="row" @submit=${resize}>
            ${side("width", "Width", size[0])} × ${side("height", "Height", size[1])}
            <button class="outlined">Resize</button>
          </form>`
              : nothing
          }
          ${this.#problemIn("shape")}
        </section>
        <section>
          <h3><label for="density">Density of Random</label></h3>
          <div class="row">
            <input id="density" type="range" min="1" max="100" .value=${live(String(state.density))}
              @input=${withTarget((input) => prefer(app, { density: input.valueAsNumber }))}>
            <span class="figure">${state.density}%</span>
          </div>
        </section>
      </div>`;
  }

  /** @param {Section} section */
  #problemIn(section) {
    if (this.#problem?.section !== section) return nothing;
    const { text, anyway } = this.#problem;
    return html`
      <div class="caveat" role="alert">
        ${icon("triangle-alert")}<span>${text}</span>
        ${anyway ? html`<button class="outlined" @click=${anyway}>Cut them off</button>` : nothing}
      </div>`;
  }

  /**
   * @param {Section} section
   * @param {SetRule | Reshape} command
   * @param {Partial<Status>} [expected]
   */
  async #submit(section, command, expected) {
    const { error, would_cut } = await this.#app.submit(command, expected);
    const anyway =
      would_cut && command.type === "reshape"
        ? () => this.#submit(section, { ...command, cut: true }, expected)
        : undefined;
    this.#problem = error ? { section, text: error, anyway } : null;
    this.#app.update();
  }

  /**
   * @param {Edges} edges
   * @param {[number, number]} size
   */
  #reshape(edges, size) {
    this.#submit("shape", { type: "reshape", edges, size }, { edges });
  }

  /** A size that holds the pattern on the plane, up to the largest allowed. @returns {[number, number]} */
  #sizeForPlane() {
    const { status, settings } = this.#app;
    const [width, height] = DEFAULT_SIZE.map((usual, axis) => {
      const needed = Number(status?.bounds?.[2 + axis] ?? 0);
      return needed <= usual ? usual : Math.min(needed + 2 * MARGIN, settings.maxSide);
    });
    return [width, height];
  }
}
