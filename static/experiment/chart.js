// An experiment's chart: a dot for each trial, and a line through the means. Its colours and fonts are attributes, so the
// same SVG can be saved as a picture.

import { currentScheme } from "../board/state-colours.js";
import { html, nothing, svg } from "../shell/dom.js";
import { formatCount, formatNumber, say } from "../words.js";
import { VARIABLES } from "./plan.js";

/** @import { Trial } from "../net/protocol.js" */
/** @import { Results } from "./dialog.js" */

/** @typedef {keyof typeof MEASURES} Measure */
/** @typedef {{trial: Trial, x: number, y: number}} Dot */

export const MEASURES = { settled_at: say("Generations until it settled"), population: say("Live cells left") };
const [LEFT, RIGHT, TOP, BOTTOM, UNSETTLED_BAND] = [48, 14, 30, 44, 30];
const PICTURE_SCALE = 3;

/**
 * The mean of each condition. It is null for one that has no trials yet, or has one that did not settle.
 * @type {(results: Results, measure: Measure) => (number | null)[]}
 */
export const meansOf = ({ values, trials }, measure) =>
  values.map((_, at) => {
    const all = trials.filter(({ condition }) => condition === at).map((trial) => trial[measure] ?? Number.NaN);
    const mean = all.reduce((sum, value) => sum + value, 0) / all.length;
    return Number.isNaN(mean) ? null : mean;
  });

/**
 * @param {Results} results
 * @param {Measure} measure
 * @param {{width: number, height: number, chosen: Trial | null}} options
 * @returns {{picture: unknown, dots: Dot[]}}
 */
export function chart(results, measure, { width, height, chosen }) {
  const { varied, values, trials, limit } = results;
  currentScheme(); // The colours are read again when this changes.
  const style = getComputedStyle(document.body);
  const [paper, ink, quiet, line, accent, signal] = ["island", "text", "quiet", "line", "accent", "signal"].map(
    (name) => style.getPropertyValue(`--${name}`),
  );
  const hasUnsettled = trials.some((trial) => trial.settled_at === null);
  const [top, bottom, across] = [TOP + (hasUnsettled ? UNSETTLED_BAND : 0), height - BOTTOM, width - LEFT - RIGHT];
  const most = trials.reduce((most, trial) => Math.max(most, trial[measure] ?? 0), 4);
  const unit = 10 ** Math.floor(Math.log10(most / 4));
  const tick = unit * ([1, 2, 5].find((factor) => most / (unit * factor) <= 6) ?? 10);
  const ticks = Array.from({ length: Math.ceil(most / tick) + 1 }, (_, at) => at * tick);
  /** @param {number} value */
  const yOf = (value) => bottom - ((bottom - top) * value) / ticks[ticks.length - 1];
  const places = values.map((value, at) => (varied === "rule" ? at : Number(value)));
  const [span, margin] = [places[places.length - 1] - places[0], across / values.length / 2];
  const xs = places.map(
    (place) => LEFT + (span ? margin + ((across - 2 * margin) * (place - places[0])) / span : margin),
  );
  const room = Math.min(2 * margin, ...xs.slice(1).map((x, at) => x - xs[at]));

  // Each dot is set a little to one side, by its seed, so that equal results do not hide each other.
  const dots = trials.map((trial) => ({
    trial,
    x: xs[trial.condition] + Math.min(0.55 * room, 44) * ((trial.seed % 101) / 100 - 0.5),
    y: trial.settled_at === null ? TOP + 14 : yOf(trial[measure] ?? 0),
  }));
  const means = meansOf(results, measure);
  const joined = means.map((mean, at) =>
    mean === null ? "" : `${varied === "rule" || !at || means[at - 1] === null ? "M" : "L"}${xs[at]} ${yOf(mean)}`,
  );
  const marks = means.map((mean, at) => (mean === null ? "" : `M${xs[at] - 9} ${yOf(mean)}h18`));
  const ring = dots.find(({ trial }) => trial === chosen);
  /** @type {(x: number, y: number, anchor: string, words: unknown, colour?: string, size?: number) => unknown} */
  const text = (x, y, anchor, words, colour = quiet, size = 12) =>
    svg`<text x=${x} y=${y} text-anchor=${anchor} fill=${colour} font-size=${size}>${words}</text>`;
  let labelledAt = -Infinity;
  const labels = values.map((value, at) => {
    if (varied === "rule")
      return text(xs[at], bottom + 16, "middle", value, quiet, Math.min(12, (1.6 * room) / String(value).length));
    if (xs[at] - labelledAt < 24) return nothing;
    labelledAt = xs[at];
    return text(xs[at], bottom + 16, "middle", formatNumber(Number(value), {}));
  });
  const picture = html`
    <svg xmlns="http://www.w3.org/2000/svg" width=${width} height=${height} font-family="system-ui, sans-serif" aria-hidden="true">
      <rect width=${width} height=${height} fill=${paper}></rect>
      <path d=${ticks.map((value) => `M${LEFT} ${yOf(value)}h${across}`).join("")} stroke=${line}></path>
      ${ticks.map((value) => text(LEFT - 6, yOf(value) + 4, "end", formatCount(value)))}${labels}
      ${text(4, 14, "start", MEASURES[measure], ink)}${text(width - RIGHT, 14, "end", `— ${say("mean")}`, signal)}
      ${text(LEFT + across / 2, height - 8, "middle", VARIABLES[varied].axis, ink)}
      ${hasUnsettled ? text(LEFT, TOP + 2, "start", say("Did not settle within {limit} generations:", { limit: formatCount(limit) })) : nothing}
      <g fill=${accent} fill-opacity=".45">
        ${dots.map(({ trial, x, y }) => svg`<circle cx=${x} cy=${y} r="3.5" fill=${trial.settled_at === null ? "none" : nothing} stroke=${trial.settled_at === null ? accent : nothing}></circle>`)}
      </g>
      <path d=${[...joined, ...marks].join("")} fill="none" stroke=${signal} stroke-width="2.5" stroke-linejoin="round"></path>
      ${ring ? svg`<circle class="ring" cx=${ring.x} cy=${ring.y} r="7" fill="none" stroke=${ink} stroke-width="2"></circle>` : nothing}
    </svg>`;
  return { picture, dots };
}

/** @type {(picture: SVGSVGElement) => Promise<Blob>} */
export async function pngOf(picture) {
  const copy = /** @type {SVGSVGElement} */ (picture.cloneNode(true));
  copy.querySelector(".ring")?.remove();
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  const [width, height] = [image.width * PICTURE_SCALE, image.height * PICTURE_SCALE];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob))));
}
