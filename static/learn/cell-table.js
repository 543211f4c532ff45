// A small board as a table, for the dialogs.
import { html } from "../shell/dom.js";

/**
 * @template Value
 * @param {string} label
 * @param {Value[][]} rows
 * @param {(value: Value, x: number, y: number) => {classes: string, contents: unknown}} cell
 */
export function cellTable(label, rows, cell) {
  const size = Math.max(rows.length, rows[0].length);
  const cellSize = size > 24 ? "tiny" : size > 12 ? "small" : size > 7 ? "medium" : "large";
  /** @type {(value: Value, x: number, y: number) => unknown} */
  const square = (value, x, y) => {
    const { classes, contents } = cell(value, x, y);
    return html`<td class=${classes}>${contents}</td>`;
  };
  return html`
    <table class="cells ${cellSize}" aria-label=${label} .style=${`--cells-a-side: ${size}`}>
      ${rows.map((row, y) => html`<tr>${row.map((value, x) => square(value, x, y))}</tr>`)}
    </table>`;
}
