// "In place, step by step": replays the server's trace of `game_of_life` beside the naive update.
import { rectStrings } from "../board/rects.js";
import { cellTable } from "../learn/cell-table.js";
import { messageOf } from "../net/api.js";
import { caveat, html, nothing } from "../shell/dom.js";
import { signal } from "../signals.js";
import { inTurn, say, sayCount } from "../words.js";
import { Walk } from "./walk.js";

/** @import { Signal } from "../signals.js" */
/** @import { NaiveUpdate, Trace, TraceStep } from "../net/protocol.js" */
/** @typedef {Pick<import("../app.js").App, "api" | "editor">} Needs */

const MARKS = [say("dead"), say("alive"), say("dead, comes alive"), say("alive, dies")];

/**
 * The trace on the selection or a small pattern, or else on the exercise's own example.
 * @param {Needs} app
 */
export function boardToWalk(app) {
  const { selection } = app.editor;
  return app.api.request(`walk?${new URLSearchParams(selection ? rectStrings(selection) : {})}`);
}

export class InPlace {
  /** @type {Signal<{trace: Trace, walk: Walk} | null>} */
  #shown = signal(null);
  #problem = signal("");

  /** @param {Needs} app */
  constructor(app) {
    boardToWalk(app).then(
      (trace) => {
        this.#shown.value = { trace, walk: new Walk(trace.steps.length) };
      },
      (error) => {
        this.#problem.value = messageOf(error);
      },
    );
  }

  get walk() {
    return this.#shown.value?.walk;
  }

  template() {
    const [shown, problem] = [this.#shown.value, this.#problem.value];
    if (shown) return contents(shown.trace, shown.walk);
    return problem ? caveat(problem) : html`<p class="empty">${say("Loading…")}</p>`;
  }
}

/**
 * @param {Trace} trace
 * @param {Walk} walk
 */
function contents({ note, rows, source, counting_source, steps, naive }, walk) {
  const [step, width] = [steps[walk.at], rows[0].length];
  const marks = rows.map((row) => [...row]);
  let scanned = -1; // The last cell whose neighbours have been counted, in reading order.
  for (const { cell, value = null, neighbours = null } of steps.slice(0, walk.at + 1)) {
    if (cell && value !== null) marks[cell[1]][cell[0]] = value;
    if (cell && neighbours !== null) scanned = cell[1] * width + cell[0];
  }
  const wrong = naive.wrong.filter(([x, y]) => y * width + x <= scanned);
  /** @type {(x: number, y: number) => string} */
  const place = (x, y) => {
    const distance = step.cell ? Math.max(Math.abs(x - step.cell[0]), Math.abs(y - step.cell[1])) : 2;
    return distance === 0 ? "here" : distance === 1 && !step.is_settling ? "near" : "";
  };
  const marked = cellTable(say("The board, with marks"), marks, (value, x, y) => ({
    classes: `mark-${value} ${place(x, y)}`,
    contents: value,
  }));
  const overwritten = cellTable(say("The board, overwritten"), rows, (old, x, y) => {
    const value = y * width + x <= scanned ? naive.rows[y][x] : old;
    const isWrong = wrong.some((cell) => cell[0] === x && cell[1] === y);
    return {
      classes: `mark-${value} ${step.is_settling ? "" : place(x, y)} ${isWrong ? "wrong" : ""}`,
      contents: value,
    };
  });
  const figures = html`
    <figure><figcaption>${say("With marks")}</figcaption>${marked}<p id="walk-step" role=${walk.statusRole}>${describe(step, walk.isAtEnd)}</p></figure>
    <figure><figcaption>${say("Just overwriting")}</figcaption>${overwritten}<p id="walk-naive">${describeNaive(naive, steps, wrong[0])}</p></figure>
    ${neighbourCount(step, marks)}
    <p class="legend">${MARKS.map((text, value) => html`<span><b class="mark-${value}">${value}</b>${text}</span>`)}</p>
    ${note ? html`<p class="note">${note}</p>` : nothing}`;
  const listing = [...source, "", ...counting_source];
  return walk.template(
    { figures, source: listing, line: step.line, calledFrom: step.is_counting ? source.length + 1 : undefined },
    { label: say("Next cell"), to: endOfNextCell(steps, walk.at) },
  );
}

/**
 * What the cell's neighbours hold now, and below that what `% 2` makes of it: their states before any was marked.
 * @param {TraceStep} step
 * @param {number[][]} marks
 */
function neighbourCount({ cell, neighbours = null }, marks) {
  const isCounted = cell && neighbours !== null;
  /** @type {(x: number, y: number) => boolean} */
  const isNear = (x, y) => (isCounted ? Math.max(Math.abs(x - cell[0]), Math.abs(y - cell[1])) === 1 : false);
  const values = marks.flatMap((row, y) => row.filter((_, x) => isNear(x, y)));
  /** @param {number} value */
  const square = (value) => html`<b class="mark-${value}">${value}</b>`;
  return html`
    <dl id="walk-count">
      <dt>${say("Neighbours")}</dt><dd>${values.map(square)}</dd>
      <dt><code>% 2</code></dt><dd>${values.map((value) => square(value % 2))}${isCounted ? html`<strong>= ${neighbours}</strong>` : nothing}</dd>
    </dl>`;
}

/**
 * @param {TraceStep} step
 * @param {boolean} isLast
 */
function describe({ cell, neighbours = null, value = null, is_settling }, isLast) {
  if (isLast) return say("Done: this is the next generation.");
  if (!cell || value === null)
    return is_settling ? say("Second pass: settle the marks.") : say("First pass: mark what will change.");
  const [column, row] = cell;
  return inTurn(
    is_settling
      ? say("Second pass, row {row}, column {column}.", { row, column })
      : say("First pass, row {row}, column {column}.", { row, column }),
    neighbours !== null && sayCount("{count} live neighbour.", "{count} live neighbours.", neighbours),
    say("It holds {value}.", { value }),
  );
}

/**
 * @param {TraceStep[]} steps
 * @param {number} at
 */
function endOfNextCell(steps, at) {
  const isHere = (/** @type {TraceStep} */ step) => String(step.cell) === String(steps[at].cell);
  const next = steps.findIndex((step, index) => index > at && step.cell && !isHere(step));
  const after = steps.findIndex((step, index) => index > next && String(step.cell) !== String(steps[next]?.cell));
  return next < 0 || after < 0 ? steps.length - 1 : after - 1;
}

/**
 * @param {NaiveUpdate} naive
 * @param {TraceStep[]} steps
 * @param {number[] | undefined} first The first wrong cell, if the scan has reached it.
 */
function describeNaive({ counts, wrong }, steps, first) {
  if (!first) return wrong.length ? say("Right so far.") : say("On this board, it happens to come out right.");
  const right = steps.find(
    (step) => String(step.cell) === String(first) && typeof step.neighbours === "number",
  )?.neighbours;
  const [x, y] = first;
  return say(
    "First wrong at row {y}, column {x}. It counts {counted}, not {right}, because some neighbours have already changed.",
    { x, y, counted: counts[y][x], right },
  );
}
