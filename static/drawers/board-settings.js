// The Board drawer: rule, edges, size, and the density of Random.
import { prefer } from "../preferences.js";
import { html, live, withTarget } from "../shell/dom.js";
import { formatNumber, say } from "../words.js";
import { RuleEditor } from "./rule-editor.js";
import { ShapeEditor } from "./shape-editor.js";

export class BoardSettingsDrawer {
  #app;
  #rule;
  #shape;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#rule = new RuleEditor(app);
    this.#shape = new ShapeEditor(app);
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    this.#rule.sync(isOpen);
    this.#shape.sync(isOpen);
  }

  template() {
    const app = this.#app;
    const { status, state } = app;
    if (!status) return html`<p class="empty">${say("Waiting for the board…")}</p>`;
    return html`
      <div class="scroll">
        <section><h3>${say("Rule")}</h3>${this.#rule.template(status.rule)}</section>
        <section><h3>${say("Edges and size")}</h3>${this.#shape.template(status)}</section>
        <section>
          <h3><label for="density">${say("Density of Random")}</label></h3>
          <div class="row">
            <input id="density" type="range" min="1" max="100" .value=${live(String(state.density))}
              @input=${withTarget((input) => prefer(app, { density: input.valueAsNumber }))}>
            <span class="figure">${formatNumber(state.density / 100, { style: "percent" })}</span>
          </div>
        </section>
      </div>`;
  }
}
