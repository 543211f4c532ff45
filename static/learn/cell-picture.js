// Draws a board as SVG, where a table of cells would be too large or too slow.
import { html, svg } from "../shell/dom.js";

const MOST_SIDE_WITH_GRID = 80;

/**
 * @param {string} className
 * @param {number[][]} cells
 */
export const squares = (className, cells) =>
  svg`<path class=${className} d=${cells.map(([x, y]) => `M${x + 0.05} ${y + 0.05}h.9v.9h-.9z`).join("")}></path>`;

/**
 * @param {string} label
 * @param {number[]} box
 * @param {unknown} contents
 */
export function cellPicture(label, [x, y, width, height], contents) {
  const lines = (/** @type {number} */ count) =>
    Array.from({ length: Math.max(width, height) > MOST_SIDE_WITH_GRID ? 0 : count + 1 }, (_, at) => at);
  const grid = [
    ...lines(width).map((at) => `M${x + at} ${y}v${height}`),
    ...lines(height).map((at) => `M${x} ${y + at}h${width}`),
  ];
  return html`<svg class="cell-picture" role="img" aria-label=${label} aria-hidden=${!label} viewBox="${x - 0.02} ${y - 0.02} ${width + 0.04} ${height + 0.04}"><path class="grid" d=${grid.join("")}></path>${contents}</svg>`;
}

/**
 * A square picture with these cells in its middle.
 * @param {number[][]} cells
 * @param {unknown} contents
 */
export function objectPicture(cells, contents) {
  const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left + 1, Math.max(...ys) - top + 1];
  const side = Math.max(width, height, 4) + 2;
  return cellPicture("", [left - ((side - width) >> 1), top - ((side - height) >> 1), side, side], contents);
}
