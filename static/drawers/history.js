// The History drawer: the population chart, running until the board settles, and going to a generation.

import { clamped } from "../board/rects.js";
import { focusBoard } from "../input/focus.js";
import { messageOf, sleep } from "../net/api.js";
import { renderDialog } from "../shell/dialog.js";
import { caveat, html, iconButton, nothing, onSubmit } from "../shell/dom.js";
import { derived, signal } from "../signals.js";
import { formatCount, formatNumber, say } from "../words.js";
import { download, save } from "./files.js";

/** @typedef {Pick<import("../app.js").App, "api" | "messages" | "send" | "state" | "status" | "submit" | "update">} Needs */

const REFRESH_MS = 300;
const PICTURE = { width: 1000, height: 560 };
/** @param {number} value */
const tick = (value) =>
  value < 1e15 ? formatNumber(value, { notation: "compact", maximumSignificantDigits: 3 }) : value.toExponential(0);
/** @param {string} name */
const colour = (name) => () => getComputedStyle(document.body).getPropertyValue(`--${name}`);

export class HistoryDrawer {
  #app;
  #problem = signal("");
  #isSearching = signal(false);
  /** The chart's element, which moves between the drawer and the large dialog. */
  #holder = document.createElement("div");
  /** @type {import("uplot") | null} */
  #chart = null;
  /** Identifies the running poll loop, which ends when this changes. @type {object | null} */
  #polling = null;

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
    this.#holder.id = "chart";
    this.#holder.setAttribute("role", "img");
    this.#holder.setAttribute("aria-label", say("Population by generation"));
    new ResizeObserver(() => this.#fit()).observe(this.#holder);
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    if (!isOpen) {
      this.#chart?.destroy();
      [this.#chart, this.#polling, this.#problem.value] = [null, null, ""];
    } else if (!this.#polling) this.#pollChart();
  }

  template() {
    const app = this.#app;
    const [start, earliest] = [0, 1].map((at) => derived(() => this.#app.status?.timeline[at]));
    return html`
      <div class="scroll">
        <section>
          <button class="outlined" ?disabled=${this.#isSearching.value || !app.state.connected} @click=${() => this.#runUntilSettled()}>
            ${say("Run until it settles")}
          </button>
          <h3>${say("Population")}</h3>
          ${this.#isLarge ? html`<div class="chart-place"></div>` : this.#holder}
          <p class="note">${say("Click the chart to go to that generation.")}</p>
          <div class="chart-tools">
            ${iconButton("outlined", "scan", say("Enlarge"), () => app.update({ dialog: "population-chart" }))}${this.#downloads()}
          </div>
          ${earliest && earliest !== start ? html`<p class="note">${say("Generations before {earliest} are forgotten. Reset still has the start.", { earliest: formatCount(earliest) })}</p>` : nothing}
        </section>
        <section>
          <h3><label for="go-to">${say("Go to generation…")}</label></h3>
          <form id="go-to-form" class="row" @input=${() => this.#setProblem("")} @submit=${onSubmit((field) => this.#goTo(field("generation")))}>
            <input id="go-to" name="generation" placeholder=${say("1000, or 10^12")} maxlength="200" autocomplete="off" required>
            <button class="outlined">${say("Go")}</button>
          </form>
          ${caveat(this.#problem.value)}
        </section>
      </div>`;
  }

  renderLarge() {
    const contents = html`${this.#holder}<div class="chart-tools">${this.#downloads()}</div>`;
    renderDialog(this.#app, "population-chart", say("Population"), this.#isLarge ? contents : nothing);
  }

  get #isLarge() {
    return this.#app.state.dialog === "population-chart";
  }

  #downloads() {
    const { api, messages } = this.#app;
    const saveData = () =>
      messages.warnOfFailure(
        messages.during({ text: say("Counting…"), afterMs: 400 }, download(api.fetch("populations.csv"))),
      );
    return [
      iconButton("outlined", "download", say("Data"), saveData),
      iconButton("outlined", "download", say("Chart"), () => this.#savePicture()),
    ];
  }

  /** The picture is drawn afresh, so that it is large whatever the screen, and has no mark for the present. */
  async #savePicture() {
    if (!this.#chart) return;
    const { default: UPlot } = await import("../vendor/uplot/dist/uPlot.esm.js");
    const chart = new UPlot({ ...chartOptions(), ...PICTURE }, this.#chart.data, document.createElement("div"));
    await sleep(0); // uPlot draws in a microtask.
    const { ctx } = chart;
    [ctx.globalCompositeOperation, ctx.fillStyle] = ["destination-over", colour("island")()];
    ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
    ctx.canvas.toBlob((png) => png && save(new File([png], "population.png", { type: "image/png" })));
    chart.destroy();
  }

  async #runUntilSettled() {
    const app = this.#app;
    this.#isSearching.value = true;
    try {
      const looking = { text: say("Looking ahead…"), afterMs: 400 };
      const { generation, drawing, ending } = await app.messages.during(looking, app.api.request("settling"));
      const wasThere = BigInt(app.status?.generation ?? 0) >= BigInt(generation);
      const isSent = await app.send({ type: "playuntil", generation, drawing });
      if (isSent && wasThere && !app.status?.ending && !app.status?.seek) app.messages.confirm(ending);
    } catch (error) {
      app.messages.warn(messageOf(error));
    }
    this.#isSearching.value = false;
  }

  #fit() {
    const { clientWidth: width, clientHeight: height } = this.#holder;
    if (width) this.#chart?.setSize({ width, height });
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
      this.#fit();
      if (samples) {
        this.#chart.setData([samples.map((sample) => Number(sample[0])), samples.map((sample) => Number(sample[1]))]);
        charted = revision;
      }
      await sleep(REFRESH_MS);
    }
  }

  /** @param {typeof import("uplot")} UPlot */
  #newChart(UPlot) {
    /** @param {import("uplot")} chart */
    const markGeneration = ({ ctx, bbox, valToPos }) => {
      ctx.fillStyle = colour("text")();
      ctx.fillRect(valToPos(Number(this.#app.status?.generation), "x", true) - 1, bbox.top, 2, bbox.height);
    };
    const chart = new UPlot({ ...chartOptions(), hooks: { draw: [markGeneration] } }, [[], []], this.#holder);
    chart.over.addEventListener("click", ({ clientX }) => {
      const clicked = BigInt(Math.round(chart.posToVal(clientX - chart.over.getBoundingClientRect().left, "x")));
      const [, earliest, end] = (this.#app.status?.timeline ?? []).map(BigInt);
      this.#goTo(String(clamped(clicked, earliest, end)));
    });
    return chart;
  }
}

/** @returns {import("uplot").Options} */
function chartOptions() {
  /** @type {import("uplot").Axis} */
  const axis = {
    stroke: colour("quiet"),
    font: "11px system-ui, sans-serif",
    labelFont: "12px system-ui, sans-serif",
    labelSize: 16,
    grid: { stroke: colour("line"), width: 1 },
    ticks: { show: false },
    values: (_chart, ticks) => ticks.map((value) => (Number.isInteger(value) ? tick(value) : "")),
    incrs: Array.from({ length: 101 }, (_, power) => [1, 2, 5].map((digit) => Number(`${digit}e${power}`))).flat(),
  };
  return {
    width: 300,
    height: 190,
    legend: { show: false },
    cursor: { y: false, drag: { x: false, click: () => {} } },
    scales: {
      x: { time: false, range: (_chart, first, last) => [first, Math.max(last, first + 10, first * (1 + 1e-12))] },
      y: { range: (_chart, _least, most) => [0, Math.max(1.1 * most, 5)] },
    },
    axes: [
      { ...axis, size: 24, label: say("Generation") },
      { ...axis, size: 40, label: say("Live cells") },
    ],
    series: [{}, { stroke: colour("accent"), fill: colour("tint"), width: 1.5, points: { show: false } }],
  };
}

/** uPlot fails to load if the browser's language is not a valid tag, such as "C" or "en-US@posix". */
function replaceInvalidLanguage() {
  try {
    Intl.getCanonicalLocales(navigator.language);
  } catch {
    Object.defineProperty(navigator, "language", { value: "en", configurable: true });
  }
}
