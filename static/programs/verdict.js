// How the verdict on a program is shown.
import { cellTable } from "../learn/cell-table.js";
import { html, icon, nothing } from "../shell/dom.js";
import { inTurn, say, sayCount } from "../words.js";

/** @import { Example, Marking, Mistake } from "../net/protocol.js" */
/** @import { Cells } from "./python/python.js" */

const MOST_SIDE_SHOWN = 12;
/** From the best to the worst. */
export const VERDICTS = {
  Right: { word: say("Right"), sign: "check" },
  "Not in place": { word: say("Not in place"), sign: "copy" },
  Wrong: { word: say("Wrong"), sign: "x" },
  Error: { word: say("Error"), sign: "triangle-alert" },
};

/** @param {Marking["verdict"]} verdict */
export const verdictBadge = (verdict) =>
  html`<b class="verdict ${verdict === "Right" ? "hit" : "miss"}">${icon(VERDICTS[verdict].sign)}${VERDICTS[verdict].word}</b>`;

/** @param {Mistake} mistake */
export const mistakeView = ({ name, advice }) => html`<p class="mistake"><strong>${name}</strong>${advice}</p>`;

/** @type {(line: number | null | undefined, text: string) => string} */
export const atLine = (line, text) => (line ? say("Line {line}: {text}", { line, text }) : text);

/** @param {Marking} marking */
export const causeOf = ({ line, summary }) => atLine(line, summary);

/** @param {Cells} rows */
export const isSmall = (rows) => [rows, ...rows].every(({ length }) => length <= MOST_SIDE_SHOWN);

/** @param {import("./marking.js").Marked} marked */
export function verdictView({ marking, printed }) {
  const { verdict, example, mistakes = [], memory = [], notes = [], remarks = [] } = marking;
  const sizes = memory.map(
    ({ side, extra_bytes }) =>
      html`<div><dt>${say("On {side} × {side} cells", { side })}</dt><dd>${sayCount("{count} byte", "{count} bytes", extra_bytes)}</dd></div>`,
  );
  return html`
    <p class=${verdict === "Error" ? "python-text" : ""}>${causeOf(marking)}</p>
    ${remarks.map((remark) => html`<p class="note">${remark}</p>`)}
    ${mistakes.map(mistakeView)}
    ${example ? exampleView(example, verdict === "Wrong") : nothing}
    ${sizes.length ? html`<h3>${say("Extra memory")}</h3><dl class="memory">${sizes}</dl>` : nothing}
    ${notes.map((note) => html`<p>${note}</p>`)}
    ${printed ? html`<h3>${example ? say("Printed on that board") : say("Printed on one small board")}</h3><pre class="printed python-text" tabindex="0">${printed}</pre>` : nothing}`;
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
  const heading = hasFinished ? say("The smallest board that it fails on") : say("It was working on this board");
  if (!isSmall(before))
    return html`<p>${inTurn(say("{heading}: one of {rows} rows of {columns}.", { heading, rows: before.length, columns: before[0].length }), reason)}</p>`;
  /** @type {(label: string, rows: Cells, right?: Cells) => unknown} */
  const figure = (label, rows, right) =>
    html`<figure><figcaption>${label}</figcaption>${numberedBoard(label, rows, right)}</figure>`;
  const after = [figure(say("Expected"), expected), got && isSmall(got) ? figure(say("Got"), got, expected) : nothing];
  return html`
    <h3>${heading}</h3>
    <div class="example">${hasFinished ? [figure(say("Before"), before), after] : numberedBoard(say("Before"), before)}</div>
    ${reason ? html`<p>${reason}</p>` : nothing}`;
}
