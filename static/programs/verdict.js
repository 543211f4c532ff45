// How the verdict on a program is shown.
import { cellTable } from "../learn/cell-table.js";
import { formatCount, html, icon, nothing } from "../shell/dom.js";

/** @import { Example, Marking, Mistake } from "../net/protocol.js" */
/** @import { Cells } from "./python/python.js" */

const MOST_SIDE_SHOWN = 12;
const SIGNS = { Right: "check", "Not in place": "copy", Wrong: "x", Error: "triangle-alert" };

/** @param {Marking["verdict"]} verdict */
export const verdictBadge = (verdict) =>
  html`<b class="verdict ${verdict === "Right" ? "hit" : "miss"}">${icon(SIGNS[verdict])}${verdict}</b>`;

/** @param {Mistake} mistake */
export const mistakeView = ({ name, advice }) => html`<p class="mistake"><strong>${name}</strong>${advice}</p>`;

/** @type {(line: number | null | undefined, text: string) => string} */
export const atLine = (line, text) => (line ? `Line ${line}: ${text}` : text);

/** @param {Marking} marking */
export const causeOf = ({ line, summary }) => atLine(line, summary);

/** @param {Cells} rows */
export const isSmall = (rows) => [rows, ...rows].every(({ length }) => length <= MOST_SIDE_SHOWN);

/** @param {import("./marking.js").Marked} marked */
export function verdictView({ marking, printed }) {
  const { verdict, example, mistakes = [], memory = [], notes = [], remarks = [] } = marking;
  const sizes = memory.map(
    ({ side, extra_bytes }) =>
      html`<div><dt>On ${side} × ${side} cells</dt><dd>${formatCount(extra_bytes)} bytes</dd></div>`,
  );
  return html`
    <p class=${verdict === "Error" ? "python-text" : ""}>${causeOf(marking)}</p>
    ${remarks.map((remark) => html`<p class="note">${remark}</p>`)}
    ${mistakes.map(mistakeView)}
    ${example ? exampleView(example, verdict === "Wrong") : nothing}
    ${sizes.length ? html`<h3>Extra memory</h3><dl class="memory">${sizes}</dl>` : nothing}
    ${notes.map((note) => html`<p>${note}</p>`)}
    ${printed ? html`<h3>Printed on ${example ? "that" : "one small"} board</h3><pre class="printed python-text" tabindex="0">${printed}</pre>` : nothing}`;
}

/**
 * @param {string} label
 * @param {Cells} rows
 * @param {Cells} [expected] Cells that differ from these are flagged.
 */
export const numberedBoard = (label, rows, expected = rows) =>
  cellTable(label, rows, (value, x, y) => ({
    classes: `mark-${value === 0 || value === 1 ? value : 3} ${value === expected[y]?.[x] ? "" : "here"}`,
    contents: value,
  }));

/**
 * @param {Example} example
 * @param {boolean} hasFinished
 */
function exampleView({ before, expected, got, reason }, hasFinished) {
  const heading = hasFinished ? "The smallest board that it fails on" : "It was working on this board";
  if (!isSmall(before)) return html`<p>${heading}: one of ${before.length} rows of ${before[0].length}. ${reason}</p>`;
  /** @type {(label: string, rows: Cells, right?: Cells) => unknown} */
  const figure = (label, rows, right) =>
    html`<figure><figcaption>${label}</figcaption>${numberedBoard(label, rows, right)}</figure>`;
  const after = [figure("Expected", expected), got && isSmall(got) ? figure("Got", got, expected) : nothing];
  return html`
    <h3>${heading}</h3>
    <div class="example">${hasFinished ? [figure("Before", before), after] : numberedBoard("Before", before)}</div>
    ${reason ? html`<p>${reason}</p>` : nothing}`;
}
