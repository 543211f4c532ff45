// How a lesson and a step are shown in a list: their names, and a small picture of the step's cells.
import { html, icon } from "../../shell/dom.js";
import { KINDS } from "../kinds/kinds.js";

/** @import { EditedStep } from "./requests.js" */

const LEAST_SIDE = 5;
const MOST_SIDE_WITH_GAPS = 16;

/** @type {WeakMap<EditedStep, unknown>} */
const pictures = new WeakMap();

/** @param {{title: string}} lesson */
export const lessonName = ({ title }) => title.trim() || "Untitled lesson";

/** @param {EditedStep} step */
export const stepName = ({ title, text }) => title?.trim() || text?.trim().slice(0, 200) || "Untitled step";

/** @param {number} count */
export const stepCount = (count) => `${count || "No"} ${count === 1 ? "step" : "steps"}`;

/** A step with no cells shows the icon of its kind. @param {EditedStep} step */
export function stepPicture(step) {
  if (!pictures.has(step))
    pictures.set(step, step.cells && /[A-X]/.test(step.cells) ? drawn(step.cells) : icon(KINDS[step.kind].icon));
  return html`<span class="step-picture">${pictures.get(step)}</span>`;
}

/** @param {string} cells */
function drawn(cells) {
  const rows = cells.replace(/[p-y]/g, "").trim().split(/\s+/);
  const [width, height] = [rows.reduce((most, row) => Math.max(most, row.length), 0), rows.length];
  const side = Math.max(width, height, LEAST_SIDE);
  // The cells of a large board are drawn oversized, or they would be too faint to see.
  const size = side <= MOST_SIDE_WITH_GAPS ? 0.86 : Math.max(1, side / 40);
  const squares = rows.flatMap((row, y) =>
    [...row.matchAll(/[A-X]/g)].map(({ index }) => `M${index} ${y}h${size}v${size}h-${size}z`),
  );
  const corner = [width, height].map((length) => (length - 1 + size - side) / 2);
  return html`<svg viewBox="${corner.join(" ")} ${side} ${side}" aria-hidden="true"><path d=${squares.join("")}></path></svg>`;
}
