// The "In place, step by step" dialog: replays the server's trace of `game_of_life` beside the naive update.
import { roomRequest } from "../net/api.js";
import { rectStrings } from "../net/frame.js";
import { renderDialog } from "../shell/dialog.js";
import { element, html, icon, live, messageOf, nothing, withTarget } from "../shell/dom.js";
import { cellTable } from "./cell-table.js";

/** @import { NaiveUpdate, Trace, TraceStep } from "../net/protocol.js" */

const STEP_MS = 280;
const MARKS = ["dead", "alive", "dead, comes alive", "alive, dies"];
/** @type {Record<string, number>} */
const KEYS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

export class InPlaceDialog {
  #app;
  /** @type {Trace | null} */
  #trace = null;
  #at = 0;
  #timer = 0;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    element("walk").addEventListener("keydown", (event) => {
      if (!KEYS[event.key] || (event.key.startsWith("Arrow") && /** @type {Element} */ (event.target).matches("pre")))
        return;
      event.preventDefault();
      this.#goTo(this.#at + KEYS[event.key]);
    });
  }

  async open() {
    const app = this.#app;
    const { selection } = app.editor;
    try {
      this.#trace = await roomRequest(app, `walk?${new URLSearchParams(selection ? rectStrings(selection) : {})}`);
      this.#at = 0;
      app.update({ dialog: "walk" });
    } catch (error) {
      app.messages.warn(messageOf(error));
    }
  }

  sync() {
    if (this.#app.state.dialog !== "walk") this.#stop();
  }

  render() {
    const trace = this.#app.state.dialog === "walk" && this.#trace;
    renderDialog(this.#app, "walk", "In place, step by step", trace ? this.#contents(trace) : nothing);
    const line = element("walk").querySelector("[aria-current]");
    if (line instanceof HTMLElement)
      line.parentElement?.scrollTo({ top: line.offsetTop - line.parentElement.clientHeight / 3 });
  }

  /** @param {Trace} trace */
  #contents({ note, rows, source, steps, naive }) {
    const [step, width] = [steps[this.#at], rows[0].length];
    const marks = rows.map((row) => [...row]);
    let scanned = -1; // The last cell whose neighbours have been counted, in reading order.
    for (const { cell, value = null, neighbours = null } of steps.slice(0, this.#at + 1)) {
      if (cell && value !== null) marks[cell[1]][cell[0]] = value;
      if (cell && neighbours !== null) scanned = cell[1] * width + cell[0];
    }
    const wrong = naive.wrong.filter(([x, y]) => y * width + x <= scanned);
    /** @type {(x: number, y: number) => string} */
    const place = (x, y) => {
      const distance = step.cell ? Math.max(Math.abs(x - step.cell[0]), Math.abs(y - step.cell[1])) : 2;
      return distance === 0 ? "here" : distance === 1 && !step.is_settling ? "near" : "";
    };
    const marked = cellTable("The board, with marks", marks, (value, x, y) => ({
      classes: `mark-${value} ${place(x, y)}`,
      contents: value,
    }));
    const overwritten = cellTable("The board, overwritten", rows, (old, x, y) => {
      const value = y * width + x <= scanned ? naive.rows[y][x] : old;
      const isWrong = wrong.some((cell) => cell[0] === x && cell[1] === y);
      return {
        classes: `mark-${value} ${step.is_settling ? "" : place(x, y)} ${isWrong ? "wrong" : ""}`,
        contents: value,
      };
    });
    const lines = source.map((text, at) => {
      const [indent, code] = [text.slice(0, text.length - text.trimStart().length), text.trimStart()];
      return html`<span aria-current=${at === step.line ? "step" : nothing}><span class="indent">${indent}</span><span>${code || " "}</span></span>`;
    });
    return html`
      <div class="boards">
        <figure><figcaption>With marks</figcaption>${marked}<p id="walk-step" role=${this.#timer ? nothing : "status"}>${this.#describe(step, this.#at === steps.length - 1)}</p></figure>
        <figure><figcaption>Just overwriting</figcaption>${overwritten}<p id="walk-naive">${describeNaive(naive, steps, wrong[0])}</p></figure>
      </div>
      <pre tabindex="0" aria-label="The source of game_of_life">${lines}</pre>
      <p class="legend">${MARKS.map((text, value) => html`<span><b class="mark-${value}">${value}</b>${text}</span>`)}</p>
      ${note ? html`<p class="note">${note}</p>` : nothing}
      ${this.#controls(steps)}`;
  }

  /**
   * @param {TraceStep} step
   * @param {boolean} isLast
   */
  #describe({ cell, neighbours = null, value = null, is_settling }, isLast) {
    if (isLast) return "Done: this is the next generation.";
    const pass = is_settling ? "Second pass" : "First pass";
    if (!cell || value === null) return `${pass}: ${is_settling ? "settle the marks" : "mark what will change"}.`;
    const count = neighbours === null ? "" : ` ${neighbours} live ${neighbours === 1 ? "neighbour" : "neighbours"}.`;
    return `${pass}, row ${cell[1]}, column ${cell[0]}.${count} It holds ${value}.`;
  }

  /** @param {TraceStep[]} steps */
  #controls(steps) {
    const at = this.#at;
    const isHere = (/** @type {TraceStep} */ step) => String(step.cell) === String(steps[at].cell);
    const next = steps.findIndex((step, index) => index > at && step.cell && !isHere(step));
    const after = steps.findIndex((step, index) => index > next && String(step.cell) !== String(steps[next]?.cell));
    const endOfNextCell = next < 0 || after < 0 ? steps.length - 1 : after - 1;
    return html`
      <div class="row player">
        <button class="square outlined" aria-label="Previous line" title="Previous line (←)" @click=${() => this.#goTo(at - 1)}>${icon("step-back")}</button>
        <button class="primary" @click=${() => this.#playOrPause()}>${icon(this.#timer ? "pause" : "play")}${this.#timer ? "Stop" : "Run"}</button>
        <button class="square outlined" aria-label="Next line" title="Next line (→)" @click=${() => this.#goTo(at + 1)}>${icon("step-forward")}</button>
        <button class="outlined" @click=${() => this.#goTo(endOfNextCell)}>Next cell</button>
        <input type="range" aria-label="Progress" min="0" max=${steps.length - 1} .value=${live(String(at))}
          @input=${withTarget((input) => this.#goTo(input.valueAsNumber))}>
      </div>`;
  }

  #playOrPause() {
    const last = (this.#trace?.steps.length ?? 0) - 1;
    if (this.#timer) return this.#goTo(this.#at);
    this.#at %= last;
    this.#timer = setInterval(() => {
      if (++this.#at >= last) this.#stop();
      this.#app.update();
    }, STEP_MS);
    return this.#app.update();
  }

  /** @param {number} at */
  #goTo(at) {
    this.#stop();
    this.#at = Math.max(0, Math.min(at, (this.#trace?.steps.length ?? 0) - 1));
    this.#app.update();
  }

  #stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }
}

/**
 * @param {NaiveUpdate} naive
 * @param {TraceStep[]} steps
 * @param {number[] | undefined} first The first wrong cell, if the scan has reached it.
 */
function describeNaive({ counts, wrong }, steps, first) {
  if (!first) return wrong.length ? "Right so far." : "On this board, it happens to come out right.";
  const right = steps.find(
    (step) => String(step.cell) === String(first) && typeof step.neighbours === "number",
  )?.neighbours;
  const [x, y] = first;
  return `First wrong at row ${y}, column ${x}. It counts ${counts[y][x]}, not ${right}, because some neighbours have already changed.`;
}
