// The Experiment dialog: choose what to vary, run many soups, and see how they went. It is loaded when first opened.

import { choice } from "../drawers/choice.js";
import { save } from "../drawers/files.js";
import { openSoup } from "../input/open-pattern.js";
import { messageOf } from "../net/api.js";
import { renderDialog } from "../shell/dialog.js";
import { caveat, element, html, icon, iconButton, live, nothing, onSubmit, withTarget } from "../shell/dom.js";
import { windowSize } from "../shell/layout.js";
import { observe, signal, watch } from "../signals.js";
import { formatCount, inTurn, readNumber, say, sayCount, sayIn } from "../words.js";
import { chart, MEASURES, meansOf, pngOf } from "./chart.js";
import { conditionsFrom, VARIABLES } from "./plan.js";
import { tally } from "./tally.js";

/** @import { Signal } from "../signals.js" */
/** @import { Condition, Experiment, FoundThing, Trial } from "../net/protocol.js" */
/** @import { Dot, Measure } from "./chart.js" */
/** @import { Variable } from "./plan.js" */

/** @typedef {{varied: Variable, values: (number | string)[], asked: Experiment, trials: Trial[], limit: number}} Results */

const TRIALS = [5, 10, 20, 50, 100, 200];
const REACH_PIXELS = 24;

export class ExperimentDialog {
  #app;
  #form = observe({
    varied: /** @type {Variable} */ ("density"),
    measure: /** @type {Measure} */ ("settled_at"),
    edges: /** @type {Condition["edges"]} */ ("wrap"),
    trials: "20",
    seed: "1",
  });
  /** What has been typed for each variable: as the list to go through, and as the one value to keep. */
  #typed = { ...structuredClone(VARIABLES), rule: observe({ ...VARIABLES.rule }) };
  /** @type {Signal<Results | null>} */
  #results = signal(null);
  /** The experiment that is running, which stops when this changes. @type {Signal<Experiment | null>} */
  #running = signal(null);
  /** @type {Signal<Trial | null>} */
  #chosen = signal(null);
  #problem = signal("");
  /** @type {Dot[]} */
  #dots = [];

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    watch(() => {
      const contents = app.state.dialog === "experiment" ? this.#contents() : nothing;
      renderDialog(app, "experiment", say("Experiment"), contents);
    });
  }

  #contents() {
    const [form, results, isRunning] = [this.#form, this.#results.value, Boolean(this.#running.value)];
    const names = /** @type {Record<Variable, string>} */ (
      Object.fromEntries(Object.entries(VARIABLES).map(([id, { name }]) => [id, name]))
    );
    /** @type {(key: "trials" | "seed" | "edges") => (event: Event) => void} */
    const set = (key) => withTarget(({ value }) => Object.assign(form, { [key]: value }));
    const fields = Object.entries(this.#typed).map(([id, typed]) => {
      const key = id === form.varied ? "several" : "one";
      return html`
        <label class=${key}>${typed.name}${id === "density" ? " (%)" : ""}
          <input .value=${live(typed[key])} autocomplete="off" autocapitalize="off" spellcheck="false"
            @input=${withTarget(({ value }) => Object.assign(typed, { [key]: value }))}></label>`;
    });
    const { one } = this.#typed.rule;
    const rule = this.#app.settings.presets.find(({ id }) => id === one)?.name ?? one;
    const cancel = () => Object.assign(this.#running, { value: null });
    return html`
      <form @submit=${onSubmit(() => this.#run())}>
        <div class="asking">
          ${choice(say("What to vary"), names, form.varied, (varied) => Object.assign(form, { varied }))}
          <select aria-label=${say("Trials")} @change=${set("trials")}>
            ${TRIALS.map((count) => html`<option value=${count} .selected=${String(count) === form.trials}>${sayCount("{count} trial each", "{count} trials each", count)}</option>`)}
          </select>
          <button class="primary" ?hidden=${isRunning}>${icon("play")}${say("Run")}</button>
          <button type="button" class="outlined" ?hidden=${!isRunning} @click=${cancel}>${say("Cancel")}</button>
        </div>
        <details class="fold">
          <summary>${icon("chevron-right")}${say("Settings")}
            <span class="credit">${form.varied === "rule" ? "" : say("Rule: {rule}", { rule })}</span></summary>
          <div class="settings">
            ${fields}
            <label>${say("Edges")} <select @change=${set("edges")}>
              <option value="wrap" .selected=${form.edges === "wrap"}>${say("Wrap round")}</option>
              <option value="dead" .selected=${form.edges === "dead"}>${sayIn("edges", "Dead")}</option>
            </select></label>
            <label title=${say("The same seed gives the same soups, and another gives new ones")}>${say("Seed")}
              <input inputmode="numeric" .value=${live(form.seed)} @input=${set("seed")}></label>
          </div>
        </details>
      </form>
      ${caveat(this.#problem.value)}
      ${results ? this.#resultsView(results) : html`<div class="unrun"><h3>${VARIABLES[form.varied].question}</h3><p class="note">${say("Each trial fills a board at random, and runs it until it settles. Make a guess, and then press Run.")}</p></div>`}`;
  }

  /** @param {Results} results */
  #resultsView(results) {
    const [form, { trials, asked, values, varied }] = [this.#form, results];
    windowSize.depend();
    const width = Math.min(900, innerWidth - 16) - 48;
    const height = Math.max(220, Math.min(340, innerHeight - 330));
    const { picture, dots } = chart(results, form.measure, { width, height, chosen: this.#chosen.value });
    this.#dots = dots;
    const total = asked.trials * values.length;
    const means = meansOf(results, form.measure).map(
      (mean, at) => `${values[at]}: ${mean?.toFixed(0) ?? say("no mean")}`,
    );
    const measures = { settled_at: say("How long they lasted"), population: say("What was left") };
    const savePicture = async () => {
      const png = await pngOf(/** @type {SVGSVGElement} */ (element("trials").querySelector("svg")));
      save(new File([png], `experiment-${varied}.png`, { type: "image/png" }));
    };
    return html`
      <div class="asking">
        <h3>${VARIABLES[varied].question}</h3>
        ${choice(say("What to measure"), measures, form.measure, (measure) => Object.assign(form, { measure }))}
      </div>
      <div id="trials" tabindex="0" role="application"
        aria-label=${say("{measure}. The means are {means}. Arrow keys choose a trial, and Enter opens its soup.", { measure: MEASURES[form.measure], means: means.join("; ") })}
        @pointermove=${(/** @type {PointerEvent} */ event) => this.#pointAt(event)} @pointerleave=${() => Object.assign(this.#chosen, { value: null })}
        @click=${(/** @type {MouseEvent} */ event) => this.#open(this.#pointAt(event))}
        @keydown=${(/** @type {KeyboardEvent} */ event) => this.#onKey(event)}>${picture}</div>
      <div class="asking">
        <p id="trial-status" class="note" role=${this.#running.value ? nothing : "status"}>${this.#status(results, total)}</p>
        ${this.#running.value ? html`<progress aria-label=${say("Progress")} value=${trials.length / total}></progress>` : nothing}
        <span class="row">
          ${iconButton("outlined", "download", say("Data"), () => this.#saveData(results))}
          ${iconButton("outlined", "download", say("Chart"), savePicture)}
        </span>
      </div>
      ${tally(trials, (trial, thing) => this.#open(trial, thing))}`;
  }

  /** @type {(results: Results, total: number) => string} */
  #status({ trials, limit }, total) {
    const chosen = this.#chosen.value;
    if (typeof chosen?.settled_at === "number")
      return say("This soup settled at generation {settled_at}. Live cells left: {population}.", {
        settled_at: formatCount(chosen.settled_at),
        population: formatCount(chosen.population ?? 0),
      });
    if (chosen) return say("This soup did not settle within {limit} generations.", { limit: formatCount(limit) });
    const unsettled = trials.filter((trial) => trial.settled_at === null).length;
    return inTurn(
      sayCount("{done} of {count} trial.", "{done} of {count} trials.", total, { done: trials.length }),
      unsettled
        ? sayCount(
            "{count} did not settle, so its column has no mean.",
            "{count} did not settle, so their columns have no mean.",
            unsettled,
          )
        : say("Press a dot to open its soup."),
    );
  }

  async #run() {
    const { varied, edges, trials, seed } = this.#form;
    const [density, size, rule] = Object.entries(this.#typed).map(
      ([id, typed]) => typed[id === varied ? "several" : "one"],
    );
    /** @type {Experiment | null} */
    let asked = null;
    try {
      if (!/^\d{1,15}$/.test(String(readNumber(seed))))
        throw new Error(say("A seed is a whole number, of at most 15 digits."));
      const { conditions, values } = conditionsFrom(varied, { density, size, rule }, edges);
      asked = { conditions, trials: Number(trials), seed: readNumber(seed) };
      [this.#running.value, this.#problem.value, this.#chosen.value] = [asked, "", null];
      for (let done = /** @type {Trial[]} */ ([]); done.length < asked.trials * values.length; ) {
        const batch = await this.#app.api.request("experiment", { ...asked, done: done.length });
        if (this.#running.value !== asked) return;
        done = [...done, ...batch.trials];
        this.#results.value = { varied, values, asked, trials: done, limit: batch.limit };
      }
    } catch (error) {
      if (this.#running.value === asked) this.#problem.value = messageOf(error);
    }
    if (this.#running.value === asked) this.#running.value = null;
  }

  /** Choose the dot that is nearest to the pointer, if one is near. @param {MouseEvent} event */
  #pointAt({ clientX, clientY }) {
    const { left, top } = element("trials").getBoundingClientRect();
    let [nearest, least] = [/** @type {Trial | null} */ (null), REACH_PIXELS];
    for (const { trial, x, y } of this.#dots) {
      const distance = Math.hypot(left + x - clientX, top + y - clientY);
      if (distance < least) [nearest, least] = [trial, distance];
    }
    this.#chosen.value = nearest;
    return nearest;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const sorted = [...this.#dots].sort((one, other) => one.trial.condition - other.trial.condition || other.y - one.y);
    const column = this.#results.value?.asked.trials ?? 1;
    const by = { ArrowUp: 1, ArrowDown: -1, ArrowRight: column, ArrowLeft: -column }[event.key];
    if (event.key === "Enter") this.#open(this.#chosen.value);
    if (!by) return;
    event.preventDefault();
    const at = sorted.findIndex(({ trial }) => trial === this.#chosen.value);
    this.#chosen.value = sorted[at < 0 ? 0 : Math.min(Math.max(at + by, 0), sorted.length - 1)].trial;
  }

  /**
   * @param {Trial | null} trial
   * @param {FoundThing} [thing] An object to point at.
   */
  #open(trial, thing) {
    const [app, condition] = [this.#app, trial && this.#results.value?.asked.conditions[trial.condition]];
    if (!trial || !condition) return;
    const [x, y] = thing?.cells[0] ?? [0, 0];
    const words = say("{name}: here at generation {generation}", {
      name: thing?.name,
      generation: trial.settled_at ?? 0,
    });
    /** @type {import("../net/protocol.js").Soup} */
    const soup = { condition, seed: trial.seed };
    const { size } = condition;
    if (thing)
      soup.label = [(x + size) % size, (Math.min(y, ...thing.cells.map((cell) => cell[1])) - 2 + size) % size, words];
    // A lesson's board, and one that this page may not change, are left as they are.
    if (!app.may("edit") || app.state.run)
      return void open(`/new?${new URLSearchParams({ soup: JSON.stringify(soup) })}`);
    app.update({ dialog: null });
    const back = { label: say("Back to the experiment"), run: () => app.update({ dialog: "experiment" }) };
    openSoup(app, soup, () =>
      app.messages.showFor("soup", { text: say("This is that soup. Press Play."), action: back }),
    );
  }

  /** The server has accepted each rule, so its text is a name or a spelling, and no formula. @param {Results} results */
  #saveData({ asked, trials, varied }) {
    const rows = [...trials]
      .sort((one, other) => one.condition - other.condition)
      .map(({ condition, seed, settled_at, population, period }) => {
        const { density, size, rule, edges } = asked.conditions[condition];
        return [
          seed,
          density,
          settled_at,
          population,
          period,
          size,
          `"${rule.replace(/"/g, "").replace(/^[-+=@\s]+/, "")}"`,
          edges,
        ].join();
      });
    const text = ["seed,density,settled_at,population,period,size,rule,edges", ...rows, ""].join("\r\n");
    save(new File([text], `experiment-${varied}.csv`, { type: "text/csv" }));
  }
}
