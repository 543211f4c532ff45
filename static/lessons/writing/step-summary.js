// How a lesson and a step are shown in a list: their names, and a small picture of their cells.
import { html, icon } from "../../shell/dom.js";
import { say, sayCount } from "../../words.js";
import { KINDS } from "../kinds/kinds.js";

/** @import { Cover } from "../../net/protocol.js" */
/** @import { EditedStep } from "./requests.js" */

const LEAST_SIDE = 5;
const MOST_SIDE_WITH_GAPS = 16;

/** @type {WeakMap<EditedStep | Cover, unknown>} */
const pictures = new WeakMap();

/** @param {{title: string}} lesson */
export const lessonName = ({ title }) => title.trim() || say("Untitled lesson");

/** @param {EditedStep} step */
export const stepName = ({ title, text }) => title?.trim() || text?.trim().slice(0, 200) || say("Untitled step");

/** @param {number} count */
const stepCount = (count) =>
  count ? sayCount("{count}\u00a0step", "{count}\u00a0steps", count) : say("No\u00a0steps");

/** Such as "Ages 14+ · 45 min · 14 steps". @type {(cover: Cover, steps: number) => string} */
export const lessonFacts = ({ ages, minutes }, steps) =>
  [
    ages?.trim() && say("Ages {ages}", { ages: ages.trim() }),
    minutes && say("{minutes}\u00a0min", { minutes }),
    stepCount(steps),
  ]
    .filter(Boolean)
    .join(" · ");

/** @type {(cells: string | undefined) => boolean} */
export const hasLiveCell = (cells) => /[A-X]/.test(cells ?? "");

/** A step with no cells shows the icon of its kind. @param {EditedStep} step */
export const stepPicture = (step) => picture(step, step.cells, KINDS[step.kind].icon);

/** @param {Cover} cover */
export const coverPicture = (cover) => picture(cover, cover.picture, "book-open");

/**
 * @param {EditedStep | Cover} owner The picture is drawn once for each.
 * @param {string | undefined} cells
 * @param {string} blankIcon
 */
function picture(owner, cells, blankIcon) {
  if (!pictures.has(owner)) pictures.set(owner, cells && hasLiveCell(cells) ? drawn(cells) : icon(blankIcon));
  return html`<span class="step-picture">${pictures.get(owner)}</span>`;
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
