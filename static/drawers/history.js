// The History drawer: the population chart, and going to a generation.

import { clamped } from "../board/rects.js";
import { focusBoard } from "../input/focus.js";
import { sleep } from "../net/api.js";
import { caveat, element, formatCount, html, nothing, onSubmit } from "../shell/dom.js";
import { derived, signal } from "../signals.js";

/** @typedef {Pick<import("../app.js").App, "api" | "status" | "submit">} Needs */

const REFRESH_MS = 300;
const CHART_HEIGHT = 190;
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
/** @param {number} value */
const tick = (value) => (value < 1e15 ? short.format(value) : value.toExponential(0));

export class HistoryDrawer {
  #app;
  #problem = signal("");
  /** @type {import("uplot") | null} */
  #chart = null;
  /** Identifies the running poll loop, which ends when this changes. @type {object | null} */
  #polling = null;

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    if (!isOpen) {
      this.#chart?.destroy();
      [this.#chart, this.#polling, this.#problem.value] = [null, null, ""];
    } else if (!this.#polling) this.#pollChart();
  }

  template() {
    const [start, earliest] = [0, 1].map((at) => derived(() => this.#app.status?.timeline[at]));
    return html`
      <div class="scroll">
        <section>
          <h3>Population</h3>
          <div id="chart" role="img" aria-label="Population by generation"></div>
          <p class="note">Click the chart to go to that generation.</p>
          ${earliest && earliest !== start ? html`<p class="note">Generations before ${formatCount(earliest)} are forgotten. Reset still has the start.</p>` : nothing}
        </section>
        <section>
          <h3><label for="go-to">Go to generation…</label></h3>
          <form id="go-to-form" class="row" @input=${() => this.#setProblem("")} @submit=${onSubmit((field) => this.#goTo(field("generation")))}>
            <input id="go-to" name="generation" placeholder="1000, or 10^12" maxlength="200" autocomplete="off" required>
            <button class="outlined">Go</button>
          </form>
          ${caveat(this.#problem.value)}
        </section>
      </div>`;
  }

  /** @param {string} generation */
  async #goTo(generation) {
    const { error } = await this.#app.submit({ type: "goto", generation });
    this.#setProblem(error ?? "");
    if (!error && document.activeElement?.closest("#go-to-form")) focusBoard(); // Shortcut keys do not work in a field.
  }

  /** @param {string} problem */
  #setProblem(problem) {
    this.#problem.value = problem;
  }

  async #pollChart() {
    const app = this.#app;
    const polling = {};
    this.#polling = polling;
    replaceInvalidLanguage();
    const { default: UPlot } = await import("../vendor/uplot/dist/uPlot.esm.js");
    let charted;
    while (this.#polling === polling) {
      const revision = app.status?.revision;
      const samples = revision === charted ? null : await app.api.request("populations").catch(() => null);
      if (this.#polling !== polling) return;
      this.#chart ??= this.#newChart(UPlot);
      this.#chart.setSize({ width: element("chart").clientWidth, height: CHART_HEIGHT });
      if (samples) {
        this.#chart.setData([samples.map((sample) => Number(sample[0])), samples.map((sample) => Number(sample[1]))]);
        charted = revision;
      }
      await sleep(REFRESH_MS);
    }
  }

  /** @param {typeof import("uplot")} UPlot */
  #newChart(UPlot) {
    /** @param {string} name */
    const colour = (name) => () => getComputedStyle(document.body).getPropertyValue(`--${name}`);
    /** @type {import("uplot").Axis} */
    const axis = {
      stroke: colour("quiet"),
      font: "11px system-ui, sans-serif",
      grid: { stroke: colour("line"), width: 1 },
      ticks: { show: false },
      values: (_chart, ticks) => ticks.map((value) => (Number.isInteger(value) ? tick(value) : "")),
      incrs: Array.from({ length: 101 }, (_, power) => [1, 2, 5].map((digit) => Number(`${digit}e${power}`))).flat(),
    };
    /** @param {import("uplot")} chart */
    const markGeneration = ({ ctx, bbox, valToPos }) => {
      ctx.fillStyle = colour("text")();
      ctx.fillRect(valToPos(Number(this.#app.status?.generation), "x", true) - 1, bbox.top, 2, bbox.height);
    };
    const chart = new UPlot(
      {
        width: 300,
        height: CHART_HEIGHT,
        legend: { show: false },
        cursor: { y: false, drag: { x: false, click: () => {} } },
        scales: {
          x: { time: false, range: (_chart, first, last) => [first, Math.max(last, first + 10, first * (1 + 1e-12))] },
          y: { range: (_chart, _least, most) => [0, Math.max(1.1 * most, 5)] },
        },
        axes: [
          { ...axis, size: 24 },
          { ...axis, size: 40 },
        ],
        series: [{}, { stroke: colour("accent"), fill: colour("tint"), width: 1.5, points: { show: false } }],
        hooks: { draw: [markGeneration] },
      },
      [[], []],
      element("chart"),
    );
    chart.over.addEventListener("click", ({ clientX }) => {
      const clicked = BigInt(Math.round(chart.posToVal(clientX - chart.over.getBoundingClientRect().left, "x")));
      const [, earliest, end] = (this.#app.status?.timeline ?? []).map(BigInt);
      this.#goTo(String(clamped(clicked, earliest, end)));
    });
    return chart;
  }
}

/** uPlot fails to load if the browser's language is not a valid tag, such as "C" or "en-US@posix". */
function replaceInvalidLanguage() {
  try {
    Intl.getCanonicalLocales(navigator.language);
  } catch {
    Object.defineProperty(navigator, "language", { value: "en", configurable: true });
  }
}
